// Enemies in a row: going from one to the next as targets are tapped, and rolling on with no further tap.
const GUARD_MS = 300;
const icon = (name) => Object.assign(document.createElement("i"), { className: `icon i-${name}` });

// A round's picks are kept, so that an undo, a reload or a row that breaks off costs only the taps that change.
const plansKey = (form) => `plans ${location.pathname} ${form.dataset.round}`;
const keptPlans = (form) => JSON.parse(sessionStorage.getItem(plansKey(form))) ?? {};

function keepPlan({ form, name, value }) {
  sessionStorage.setItem(plansKey(form), JSON.stringify({ ...keptPlans(form), [name]: value }));
}

function recallPlans(form) {
  for (const [name, value] of Object.entries(keptPlans(form))) {
    const pick = [...form.querySelectorAll(`[name="${CSS.escape(name)}"]`)].find((one) => one.value === value);
    if (pick) pick.checked = true;
  }
}

function showPlans() {
  const form = document.querySelector(".enemy-row");
  if (form) recallPlans(form);
  for (const panel of form?.querySelectorAll("[data-enemy]") ?? []) {
    const pick = panel.querySelector(".pick :checked")?.parentElement;
    const target = (pick?.closest(".gaps") ?? pick)?.querySelector(".emblem");
    const stops = pick?.querySelector("[value=stop]");
    const verb = pick?.closest(".tab").previousElementSibling.querySelector(".icon");
    const shown = target ? [verb.cloneNode(), target.cloneNode(true)] : pick ? [icon(stops ? "sparkles" : "check")] : [];
    panel.previousElementSibling.querySelector(".planned").replaceChildren(...shown);
  }
  for (const button of form?.querySelectorAll("#declare-row, #roll-row") ?? []) button.disabled = !form.querySelector(".pick :checked");
}

// By a pointer alone, since the arrow keys pick each target that they pass.
addEventListener("click", ({ target, detail }) => {
  const panel = target.closest(".enemy-row .pick")?.closest("[data-enemy]");
  const next = panel?.nextElementSibling;
  if (next && detail && !target.closest(".pick").querySelector("[value=stop]")) setTimeout(() => panel.offsetWidth && next.click(), GUARD_MS);
});
addEventListener("change", ({ target }) => {
  if (target.matches(".enemy-row .pick input")) keepPlan(target);
  showPlans();
});

// The app rolls on by itself once it has been asked to, and pauses wherever a tactic is lit.
let rolling = false;
let askedAt = null;
let timer;

function rollOn() {
  const { revision } = document.getElementById("live").dataset;
  if (askedAt === revision) return;
  clearTimeout(timer);
  document.body.classList.remove("counting");
  rolling &&= Boolean(document.querySelector("[data-volley]"));
  const button = rolling && document.querySelector("#roll-volley[data-wait]");
  if (!button) return;
  askedAt = revision;
  const wait = Math.max(GUARD_MS + 50, button.dataset.wait * 1000);
  timer = setTimeout(() => document.querySelector("#roll-volley[data-wait]")?.click(), wait);
  document.body.style.setProperty("--wait", `${wait}ms`);
  // Reading the layout in between starts the countdown's bar again.
  document.body.classList.toggle("counting", button.offsetWidth > 0 && button.dataset.wait > 0);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button:not([aria-disabled])");
  const stops = button?.matches("#hold, [name=undo], #roll, .ways button");
  if (!stops && !button?.matches("[data-rolls-on], [data-rolls-on] *, #answers .primary")) return;
  rolling = !stops;
  askedAt = stops ? null : document.getElementById("live").dataset.revision;
  clearTimeout(timer);
  document.body.classList.remove("counting");
});

// An open tactic holds the row, on whichever screen it was opened.
addEventListener("toggle", ({ target }) => {
  if (!target.matches("details[name=tactic]") || !document.querySelector("[data-volley]")) return;
  const open = document.querySelector("details[name=tactic][open]");
  document.querySelector(`#holding [value="${open ? 1 : 0}"]`)?.click();
}, true);

document.addEventListener("live:shown", () => {
  showPlans();
  rollOn();
});
showPlans();
