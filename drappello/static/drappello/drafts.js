// Keeps what is typed in a form marked `data-draft` until it is saved, and puts it back when the form is opened again.
// That covers Back, a reload, a change of language and a phone that drops the tab, of which no event gives warning.
const KEPT_MS = 14 * 24 * 3600 * 1000;
const NOT_KEPT = ["csrfmiddlewaretoken", "revision", "seen", "key"];
const PREFIX = `draft ${document.body.dataset.sitting} `;

const form = document.querySelector("form[data-draft]");
const query = new URLSearchParams(location.search);
// An address can pass to another thing, as a character's number does. Such a form says what it is of.
const key = PREFIX + location.pathname + (form?.dataset.draftOf ?? "") + ["template", "copy", "preset", "kind"].map((name) => query.get(name) ?? "").join("");
const stored = (name) => JSON.parse(localStorage.getItem(name));
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const allDrafts = () => Object.keys(localStorage).filter((name) => name.startsWith("draft "));

function answers() {
  const found = {};
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string" && !NOT_KEPT.includes(name)) (found[name] ??= []).push(value);
  }
  return found;
}

// A form was sent, and this is the page that came of it.
function settleSent() {
  const sent = sessionStorage.getItem("sent draft");
  const failed = form?.dataset.draft === "unsaved" || document.querySelector("[data-nothing-saved], [name=password]");
  const back = sent === key && performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  sessionStorage.removeItem("sent draft");
  if (!sent || failed || back) return;
  const draft = localStorage.getItem(sent);
  localStorage.removeItem(sent);
  // An editor that went off on an errand, unsaved, names the address that it will come back to.
  if (draft && query.has("draft")) localStorage.setItem(PREFIX + query.get("draft"), draft);
}

function setField(name, values, opened) {
  for (const field of form.querySelectorAll(`[name="${CSS.escape(name)}"]:not([type=file], button)`)) {
    if (!field.matches("[type=checkbox], [type=radio]")) field.value = values[0] ?? "";
    else if (values.includes(field.value) || opened.includes(field.value)) field.checked = values.includes(field.value);
  }
}

function resize(rows, typed) {
  const count = Number(typed[`${rows.dataset.rows}-TOTAL_FORMS`]);
  rows.dispatchEvent(new CustomEvent("draft:rows", { bubbles: true, detail: count }));
  for (const inner of rows.querySelectorAll("[data-rows]")) resize(inner, typed);
}

// Only what was changed is put back, so that whatever has been saved from elsewhere since still shows.
function restore({ opened, typed }) {
  const names = Object.keys({ ...opened, ...typed });
  const changed = names.filter((name) => !same(opened[name], typed[name]));
  // A list of rows comes back whole or not at all.
  for (const rows of form.querySelectorAll("[data-rows]")) {
    const ofRows = (name) => name.startsWith(`${rows.dataset.rows}-`);
    if (!changed.some(ofRows)) continue;
    resize(rows, typed);
    changed.push(...names.filter(ofRows));
  }
  for (const name of changed) setField(name, typed[name] ?? [], opened[name] ?? []);
  form.dispatchEvent(new CustomEvent("draft:restored", { bubbles: true, detail: changed }));
}

function watch() {
  const draft = stored(key);
  const unsaved = form.dataset.draft === "unsaved";
  const opened = unsaved ? (draft?.opened ?? {}) : answers();

  function keep() {
    if (same(answers(), opened)) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ opened, typed: answers(), at: Date.now() }));
  }

  if (draft && !unsaved) restore(draft);
  if (draft && !unsaved && !same(answers(), opened)) form.before(document.getElementById("restored").content.cloneNode(true));
  keep();
  for (const type of ["input", "change"]) form.addEventListener(type, keep);
  form.addEventListener("submit", () => sessionStorage.setItem("sent draft", key));
}

// Cancel and signing out ask first, through page.js, when there is a draft to lose.
function askIfUnsaved({ target }) {
  const button = target.closest("a[data-discard-draft], [data-forget-drafts] button");
  if (!button) return;
  const losing = button.matches("a") ? stored(key) : allDrafts().length;
  const question = document.getElementById("restored").content.querySelector("[data-confirm]").dataset.confirm;
  if (losing) button.dataset.confirm = question;
  else delete button.dataset.confirm;
}

addEventListener("click", askIfUnsaved, true);
addEventListener("click", (event) => {
  const discarding = event.target.closest("[data-discard-draft]");
  if (!discarding || event.defaultPrevented) return;
  localStorage.removeItem(key);
  if (discarding.matches("button")) location.reload();
});
addEventListener("submit", ({ target }) => {
  if (target.matches("[data-forget-drafts]")) allDrafts().forEach((name) => localStorage.removeItem(name));
});

for (const name of allDrafts()) if (Date.now() - stored(name).at > KEPT_MS) localStorage.removeItem(name);
settleSent();
// By then the page's other scripts have set the form up.
if (form) document.addEventListener("DOMContentLoaded", watch);
