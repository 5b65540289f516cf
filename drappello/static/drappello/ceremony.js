// Opens each scene of a stage's end at its top, and points a player to a step that is below the fold.
const scene = () => document.querySelector("[data-scene]")?.dataset.scene;
const next = () => document.querySelector("#theatre [data-next]");
// This much of a step must show for it to be noticed.
const NOTICED_PX = 90;
let shown = scene();

function point() {
  const cue = document.getElementById("more-below");
  const { top, bottom } = next()?.getBoundingClientRect() ?? { top: 0, bottom: 0 };
  if (cue) cue.hidden = Math.min(bottom, top + NOTICED_PX) <= innerHeight + 1;
}

document.addEventListener("live:shown", () => {
  if (scene() !== shown) scrollTo({ top: 0, behavior: "instant" });
  shown = scene();
  point();
});
addEventListener("click", ({ target }) => {
  if (target.closest("#more-below")) next()?.scrollIntoView({ block: "center" });
});
for (const type of ["scroll", "resize", "toggle", "animationend"]) addEventListener(type, point, true);
point();
