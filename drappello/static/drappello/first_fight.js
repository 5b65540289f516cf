// Points at the button that the step waits for or, while that is out of sight, at whatever opens it.
const GUARD_MS = 400;
const lesson = () => document.getElementById("lesson");

function opener(button) {
  const fold = button.closest("details:not([open])");
  if (fold) return fold.querySelector("summary");
  return button.offsetWidth ? button : button.closest(".tab")?.previousElementSibling;
}

function point() {
  const { awaited } = lesson().dataset;
  const button = awaited && [...document.querySelectorAll("#dock [name=c]")].find((one) => one.value === awaited);
  const target = button && opener(button);
  for (const old of document.querySelectorAll(".awaited")) if (old !== target) old.classList.remove("awaited");
  if (!target) return;
  target.classList.add("awaited");
  target.scrollIntoView({ block: "nearest" });
}

let step = lesson().dataset.step;
let called = Boolean(document.getElementById("call"));
let openedAt = -GUARD_MS;

document.addEventListener("live:shown", () => {
  if (step !== lesson().dataset.step) {
    step = lesson().dataset.step;
    openedAt = performance.now();
    scrollTo(0, 0);
    for (const body of document.querySelectorAll(".turn-body")) body.scrollTop = 0;
  }
  if (!called && document.getElementById("call")) navigator.vibrate?.(200);
  called = Boolean(document.getElementById("call"));
  point();
});

// Three steps in a row wait for the same button, so the second half of a double tap would skip one unread.
addEventListener("submit", (event) => {
  if (event.target.id !== "act" || performance.now() - openedAt > GUARD_MS) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

addEventListener("click", ({ target }) => target.closest("#nudge")?.remove());
for (const type of ["toggle", "change"]) addEventListener(type, point, true);
document.fonts.ready.then(point);
point();
