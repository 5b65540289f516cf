// The shared screen: shrinks what would not fit, and holds each moment in turn.
import { allowSound, play } from "./sound.js";

// The dice that led to a moment land first. Several moments share the time, so that play is never far ahead.
const DICE_MS = 1200;
const HELD_MS = 4500;
const LEAST_HELD_MS = 2000;
// Slow enough for somebody to read a scene's text aloud.
const LETTER_MS = 70;
const PICTURE_MS = 6000;
const all = (selector) => [...document.querySelectorAll(selector)];
const [held, sound] = [document.getElementById("held"), document.getElementById("sound")];

// Scaling, unlike a smaller font, shrinks all that is in the box. It is laid out wider to match.
function fit(box) {
  const content = box.firstElementChild;
  const fits = (scale) => {
    content.style.width = `${100 / scale}%`;
    return content.offsetHeight * scale <= box.clientHeight && content.scrollWidth <= content.clientWidth + 1;
  };
  let [scale, tooLarge] = fits(1) ? [1, 1] : [0.1, 1];
  while (tooLarge - scale > 0.02) {
    const between = (scale + tooLarge) / 2;
    if (fits(between)) scale = between;
    else tooLarge = between;
  }
  fits(scale);
  const spare = box.dataset.fit === "centre" ? (box.clientHeight - content.offsetHeight * scale) / 2 : 0;
  content.style.transform = `translateY(${spare}px) scale(${scale})`;
}

function layOut() {
  const { left, top, width, height } = document.querySelector(".spotlight, .lobby").getBoundingClientRect();
  Object.assign(held.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  all("[data-fit]").forEach(fit);
}

const moments = () => all("#live [data-moment]");
const inTheMiddle = () => all("#live [data-told]").map(({ dataset }) => dataset.told);
const seen = new Set([...moments().map(({ dataset }) => dataset.moment), ...inTheMiddle()]);
const say = (tune) => sound.getAttribute("aria-pressed") === "true" && play(tune);
let waiting = [];
let shown = null;
let timer = null;

function holdNext() {
  clearTimeout(timer);
  shown = waiting.shift() ?? null;
  held.hidden = !shown;
  held.firstElementChild.replaceChildren(...(shown ? [shown] : []));
  const reading = (shown?.querySelector(".account")?.textContent.length ?? 0) * LETTER_MS + (shown?.querySelector(".illustration") ? PICTURE_MS : 0);
  timer = shown && setTimeout(holdNext, reading + Math.max(LEAST_HELD_MS, shown.dataset.tone === "dice" ? 0 : HELD_MS / (1 + waiting.length)));
  if (shown) say(shown.dataset.tone);
  layOut();
}

function noticeMoments() {
  const now = moments();
  for (const id of inTheMiddle()) seen.add(id);
  // What was undone is no longer told.
  const stands = ({ dataset }) => now.some((one) => one.dataset.moment === dataset.moment);
  const fresh = now.filter(({ dataset }) => !seen.has(dataset.moment));
  for (const { dataset } of fresh) seen.add(dataset.moment);
  waiting = [...waiting.filter(stands), ...fresh.map((one) => one.cloneNode(true))];
  if (shown && !stands(shown)) holdNext();
  else if (waiting.length && !timer) timer = setTimeout(holdNext, ["card", "dice"].includes(waiting[0].dataset.tone) ? 0 : DICE_MS);
}

const latest = () => all("#live [data-tune]").pop();
let told = latest()?.id;
document.addEventListener("live:shown", () => {
  noticeMoments();
  layOut();
  const now = latest();
  if (now && now.id !== told) say(now.dataset.tune);
  told = now?.id;
});

let resting;
addEventListener("pointermove", () => {
  document.body.classList.add("pointing");
  clearTimeout(resting);
  resting = setTimeout(() => document.body.classList.remove("pointing"), HELD_MS);
});
sound.addEventListener("click", () => {
  allowSound();
  sound.setAttribute("aria-pressed", sound.getAttribute("aria-pressed") === "false");
});
addEventListener("resize", layOut);
document.addEventListener("load", layOut, true);
addEventListener("animationend", ({ animationName }) => animationName === "fold-away" && layOut());
document.fonts.addEventListener("loadingdone", layOut);
layOut();
