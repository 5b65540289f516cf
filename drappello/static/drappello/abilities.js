// The abilities in a sheet's editor: each one's preview, the presets, and which one is the class's.
import { appendRow, rowsOf } from "./form_rows.js";
import { narrow } from "./narrowing.js";
import { request } from "./request.js";

const TYPING_MS = 200;
const PATIENCE_MS = 10000;

const section = document.getElementById("abilities");
const list = section?.querySelector("[data-rows]");
const kept = () => rowsOf(list).filter((row) => !row.hidden);
const prefixOf = (row) => `${row.querySelector("[data-ability]").dataset.ability}-`;
const field = (row, name) => row.querySelector(`[name="${prefixOf(row)}${name}"]`);
const announce = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
// For each row, the answers that its preview shows or was last asked for.
const previewed = new WeakMap();

function answersIn(row) {
  const controls = [...row.querySelectorAll("[name]:not([type=checkbox])")];
  return new URLSearchParams(controls.map(({ name, value }) => [name.slice(prefixOf(row).length), value])).toString();
}

// True if that changed an answer.
function narrowBy(row, preview) {
  const offered = Object.entries(JSON.parse(preview.querySelector("[type='application/json']").textContent));
  return offered.filter(([name, answers]) => narrow(field(row, name), (answer) => answers.includes(answer), answers[0])).length > 0;
}

async function fetchPreview(row, body) {
  const headers = { "Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": section.closest("form").elements.csrfmiddlewaretoken.value };
  const answer = await request(section.dataset.preview, PATIENCE_MS, { method: "POST", body, headers, redirect: "manual" }).catch(() => null);
  const html = answer?.ok ? await answer.text() : "";
  if (answersIn(row) !== body) return;
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  // With no answer it shows nothing, which is truer than what it showed before.
  if (!html || !narrowBy(row, fresh.content)) {
    row.querySelector("[data-ability-gist]").textContent = fresh.content.querySelector("[data-lines]")?.textContent ?? "";
    row.querySelector("[data-ability-preview]").replaceChildren(fresh.content);
  }
  announce(row);
}

function previewChanged() {
  for (const row of kept()) {
    const body = answersIn(row);
    if (previewed.get(row) === body) continue;
    previewed.set(row, body);
    fetchPreview(row, body);
  }
}

// A class of one's own has exactly one ability: the one last ticked, or else the first.
function markTheClass(touched) {
  if (section.closest("form").elements.class_id?.value !== "own_class") return;
  const boxes = kept().map((row) => field(row, "of_class"));
  const chosen = [touched, ...boxes].find((box) => boxes.includes(box) && box.checked) ?? boxes[0];
  for (const box of boxes) box.checked = box === chosen;
  if (touched.name === "class_id") section.open = true;
}

function writeTitles() {
  for (const row of rowsOf(list)) {
    const title = row.querySelector("[data-ability-title]");
    const name = field(row, "name").value.trim();
    title.textContent = name || title.dataset.abilityTitle;
    title.dataset.inGist = row.hidden ? "" : name;
  }
}

function fill(row, answers, prefix = "") {
  for (const [name, value] of Object.entries(answers)) {
    if (name !== "of_class") field(row, prefix + name).value = value ?? "";
  }
}

// It comes folded, as a finished ability that can be opened and changed.
function addPreset(button) {
  const { effects, ...answers } = JSON.parse(button.dataset.preset);
  const row = appendRow(list);
  fill(row, answers);
  effects.forEach((effect, n) => {
    appendRow(row.querySelector("[data-rows]"));
    fill(row, effect, `effects-${n}-`);
  });
  row.querySelector("details").open = false;
  row.querySelector("summary").focus();
  announce(row);
}

if (section) {
  let typing;
  for (const row of kept()) {
    if (!narrowBy(row, row.querySelector("[data-ability-preview]"))) previewed.set(row, answersIn(row));
  }
  writeTitles();
  // On the way down, so that a draft is kept with the tick where it belongs.
  addEventListener("input", ({ target }) => {
    markTheClass(target);
    writeTitles();
    clearTimeout(typing);
    typing = setTimeout(previewChanged, TYPING_MS);
  }, true);
  section.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-preset]");
    if (button) addPreset(button);
  });
  previewChanged();
}
