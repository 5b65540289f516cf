// Folds, on every page: they open on what must be seen, and a closed one says what is set inside.
const ERRORS = "main .errorlist, main form .notice.error[role=alert]";
const CONTROLS = "input:not([type=hidden], [type=file]), select, textarea";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const asked = (element) => !element.closest("[hidden]");

function unfold(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// An error takes the focus itself when it is no one field's.
function showFirstError() {
  const errors = all(ERRORS).filter(asked);
  errors.forEach(unfold);
  if (!errors.length) return;
  const field = errors[0].parentElement.querySelector(':scope > [aria-invalid="true"], :scope > :is(label, .upload) > [aria-invalid="true"]');
  if (!field) errors[0].tabIndex = -1;
  (field ?? errors[0]).focus({ preventScroll: true });
  errors[0].scrollIntoView({ block: "center" });
}

function showLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  const inner = linked?.querySelector(":scope > details") ?? linked;
  if (!inner?.closest("details:not([open])")) return;
  unfold(inner);
  linked.scrollIntoView();
}

// A field that is blank, or has its `data-usual` answer, goes unsaid.
function inBrief(control, { no }) {
  const label = control.labels[0]?.textContent.trim();
  const { usual = "" } = control.dataset;
  if (!label) return "";
  if (control.type === "checkbox") {
    if (control.checked === (usual === "True")) return "";
    return control.checked ? label : `${label}: ${no}`;
  }
  if (!control.value.trim() || control.value === usual) return "";
  const answer = control.selectedOptions?.[0].text ?? control.value;
  if (control.matches("textarea")) return answer.replaceAll("**", "");
  if (!label.endsWith("?")) return `${label}: ${answer}`;
  return control.matches("select") && isNaN(answer) ? answer : `${label} ${answer}`;
}

function writeGists() {
  for (const gist of all("[data-gist]")) {
    const fold = gist.closest("details");
    const controls = all(CONTROLS, fold).filter((one) => asked(one) && one.matches(gist.dataset.gist || "[name]"));
    const parts = [...all("[data-in-gist]", fold).map((one) => one.dataset.inGist), ...controls.map((one) => inBrief(one, gist.dataset))];
    gist.textContent = parts.filter(Boolean).join(" · ") || gist.dataset.none;
  }
}

addEventListener("draft:restored", ({ target: form, detail: changed }) => {
  for (const field of form.elements) if (changed.includes(field.name)) unfold(field);
});
// The browser cannot point at a field that is folded away.
addEventListener("invalid", ({ target }) => unfold(target), true);
addEventListener("hashchange", showLinked);
// A closed fold alone shows its gist, and a preview can change the answers inside one.
for (const type of ["toggle", "htmx:afterSettle"]) addEventListener(type, writeGists, true);
// By then the page's other scripts have hidden the questions that are not asked.
document.addEventListener("DOMContentLoaded", () => {
  addEventListener("input", writeGists);
  writeGists();
  showLinked();
  showFirstError();
});

// A preview is never a page that the request was sent on to, such as the one for signing in.
addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asked = new URL(detail.requestConfig.path, location.href);
  if (new URL(detail.xhr.responseURL).pathname !== asked.pathname) detail.shouldSwap = false;
});
