// Enemies in a row: going from one to the next as targets are tapped, and rolling on with no further tap.
const GUARD_MS = 300;
const icon = (name) => Object.assign(document.createElement("i"), { className: `icon i-${name}` });

function showPlans() {
  const form = document.querySelector(".enemy-row");
  for (const panel of form?.querySelectorAll("[data-enemy]") ?? []) {
    const pick = panel.querySelector(".pick :checked")?.parentElement;
    const target = (pick?.closest(".gaps") ?? pick)?.querySelector(".emblem");
    const shown = target ? [icon("arrow-right"), target.cloneNode(true)] : pick ? [icon("check")] : [];
    panel.previousElementSibling.querySelector(".planned").replaceChildren(...shown);
  }
  for (const button of form?.querySelectorAll("#declare-row, #roll-row") ?? []) button.disabled = !form.querySelector(".pick :checked");
}

// By a pointer alone, since the arrow keys pick each target that they pass.
addEventListener("click", ({ target, detail }) => {
  const panel = target.closest(".enemy-row .pick")?.closest("[data-enemy]");
  const next = panel?.nextElementSibling;
  if (next && detail) setTimeout(() => panel.offsetWidth && next.click(), GUARD_MS);
});
addEventListener("change", showPlans);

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
  if (!stops && !button?.matches("[data-rolls-on]")) return;
  rolling = !stops;
  askedAt = stops ? null : document.getElementById("live").dataset.revision;
  clearTimeout(timer);
  document.body.classList.remove("counting");
});

document.addEventListener("live:shown", () => {
  showPlans();
  rollOn();
});
showPlans();
