// The library's forms: rows that come and go, questions that depend on others, and a deck's counters.
import "./abilities.js";
import { addButton, appendRow, fillOptions, removalMark, rowsOf } from "./form_rows.js";
import { narrow } from "./narrowing.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

addEventListener("change", ({ target }) => delete target.dataset.wanted, true);

// The card's preview says which answers make a difference to the card as it stands.
function narrowByPreview() {
  const offered = JSON.parse(document.getElementById("offered")?.textContent ?? "{}");
  const changed = Object.entries(offered)
    .map(([name, answers]) => [document.querySelector(`select[name=${name}]`), answers])
    .filter(([select, answers]) => narrow(select, (answer) => answers.includes(answer)));
  if (changed.length) changed[0][0].dispatchEvent(new Event("input", { bubbles: true }));
  refresh();
}

function refresh() {
  for (const select of all("select[data-needs]")) {
    const needs = JSON.parse(select.dataset.needs);
    const met = ([earlier, answers]) => answers.includes(select.form.elements[earlier].value);
    narrow(select, (answer) => Object.entries(needs[answer] ?? {}).every(met));
  }
  for (const select of all("select[data-settled]")) select.closest(".field").hidden = select.dataset.settled === "true";
  // In document order, so that a question is settled before those that depend on it.
  for (const dependent of all("[data-depends-on]")) {
    const earlier = dependent.closest("form").elements[dependent.dataset.dependsOn];
    const asked = !earlier.closest(".field").hidden && dependent.dataset.when.split(" ").includes(earlier.value) && dependent.dataset.settled !== "true";
    (dependent.closest(".field") ?? dependent).hidden = !asked;
  }
  for (const section of all("[data-needs-a-field]")) section.hidden = !section.querySelector(".field:not([hidden])");
  for (const rows of all("[data-rows]")) {
    const full = rowsOf(rows).filter((row) => !row.hidden).length >= Number(rows.dataset.most);
    for (const button of [addButton(rows), ...all(`[data-adds-to="${rows.dataset.rows}"]`)]) button.disabled = full;
  }
  const counters = all(".copies input");
  for (const counter of counters) counter.closest("li").classList.toggle("left-out", !Number(counter.value));
  for (const total of all("[data-total]")) total.value = counters.reduce((sum, one) => sum + Number(one.value), 0);
}

function addRow(button) {
  appendRow(button.closest("[data-rows]")).querySelector("select, input:not([type=hidden])").focus();
}

function removeRow(button) {
  const row = button.closest("[data-row]");
  removalMark(row).value = "on";
  row.hidden = true;
  refresh();
  addButton(row.closest("[data-rows]")).focus();
}

function step(button) {
  button.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
}

const actions = { "[data-add-row]": addRow, "[data-remove-row]": removeRow, "[data-step]": step };

addEventListener("click", (event) => {
  for (const [selector, action] of Object.entries(actions)) {
    const button = event.target.closest(selector);
    if (!button) continue;
    action(button);
    button.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
// Few sheets have such a save to improve on, so the effect most likely gives one.
addEventListener("input", ({ target }) => {
  if (target.dataset?.usuallySet?.split(" ").includes(target.value)) target.form.elements[target.name.replace(/stat$/, "how")].value = "set";
});
addEventListener("input", refresh);
addEventListener("pageshow", refresh);
addEventListener("draft:rows", ({ target: rows, detail: count }) => {
  for (const row of rowsOf(rows).slice(count)) row.remove();
  while (rowsOf(rows).length < count) appendRow(rows);
});

// A draft's rows replace the page's, which had one for each enemy that was just written for this mission.
function addMadeEnemies(rows) {
  for (const made of new URLSearchParams(location.search).getAll("profile")) {
    const lists = all("[data-row] select", rows);
    if (lists.some(({ value }) => value === made)) continue;
    const list = lists.find((one) => !one.value && !one.closest("[hidden]")) ?? appendRow(rows).querySelector("select");
    list.value = made;
  }
}

addEventListener("draft:restored", ({ target: form }) => {
  // The server writes the mark as "True" when it sends a form back.
  for (const row of all("[data-row]")) row.hidden = ["on", "True"].includes(removalMark(row)?.value);
  for (const select of all("select[data-wanted]")) delete select.dataset.wanted;
  all("[data-rows=waves]").forEach(addMadeEnemies);
  for (const previewed of [form, ...all("[hx-post]")]) previewed.dispatchEvent(new Event("input", { bubbles: true }));
});
const preview = document.getElementById("preview");
if (preview) new MutationObserver(narrowByPreview).observe(preview, { childList: true });
fillOptions();
narrowByPreview();
