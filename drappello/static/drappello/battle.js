// Keys, the dice keypad, the choices that stay as they were left, and meeting each new card.
import "./row.js";
import "./scrollers.js";
import "./tips.js";
import { allowSound, play } from "./sound.js";

const GUARD_MS = 300;

function keepOrderInView() {
  const now = document.querySelector(".order .now");
  now?.parentElement.scrollTo({ left: now.offsetLeft - now.offsetWidth / 2 });
}

function enterFace(button) {
  const { form } = button;
  const faces = [...(form.elements.faces.value.match(/\d/g) ?? []), button.dataset.face];
  form.elements.faces.value = faces.join(" ");
  // Not by its button, which ignores taps for a moment after it appears.
  if (faces.length === Number(form.dataset.dice)) form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

addEventListener("click", ({ target }) => {
  if (target.closest("[data-face]")) enterFace(target.closest("[data-face]"));
});

// A tactic's explanation covers the card, so any tap outside it puts it away, and so does spending it.
let spent = null;
addEventListener("click", ({ target }) => {
  const open = document.querySelector("#tactics details[open]");
  if (!open || target.closest("#holding")) return;
  if (!open.contains(target) || target.closest("[data-shut]")) open.open = false;
  else if (target.closest("[name=c]")) spent = open;
});

// The second half of a double tap must not land on the button that the explanation was covering.
function putTacticAway() {
  if (!spent) return;
  spent.open = false;
  spent = null;
  const uncovered = [...document.querySelectorAll("#card button:not([type=button], [aria-disabled])")];
  for (const button of uncovered) button.setAttribute("aria-disabled", "true");
  setTimeout(() => uncovered.forEach((button) => button.removeAttribute("aria-disabled")), GUARD_MS);
}

// Or the key that hides a secret throw would be typed into the box.
addEventListener("submit", ({ target }) => target.closest("#tray") && document.activeElement.matches("input") && document.activeElement.blur());

const memory = (box) => (box.type === "radio" ? [box.name, box.id] : [box.id, "true"]);

function recallTicks() {
  for (const box of document.querySelectorAll("[data-remember]")) {
    const [name, value] = memory(box);
    if (localStorage.getItem(name) !== null) box.checked = localStorage.getItem(name) === value;
  }
}

addEventListener("change", ({ target }) => {
  if (target.matches("[data-remember]")) localStorage.setItem(memory(target)[0], target.checked && memory(target)[1]);
});

// A way to roll that was chosen for an attack lasts until the attack is over.
let way = null;
let waysShown = document.querySelector(".ways")?.id;
addEventListener("change", ({ target }) => target.name === "way" && (way = target.id));

function keepWay() {
  const ways = document.querySelector(".ways");
  if (ways?.id === waysShown) return;
  waysShown = ways?.id;
  if (!ways?.hasAttribute("data-goes-on")) way = null;
  else if (way && document.getElementById(way)) document.getElementById(way).checked = true;
}

const chimes = () => document.getElementById("chime")?.checked;
addEventListener("click", () => chimes() && allowSound());

const cardNow = () => ({ key: document.getElementById("card")?.dataset.card, lit: Boolean(document.querySelector("#card.lit")) });
let card = cardNow();

// A new card opens at its top. One that has just come to this seat is brought into view, unless somebody is typing.
function meetCard() {
  const [before, element] = [card, document.getElementById("card")];
  card = cardNow();
  if (!element || card.key === before.key) return;
  for (const body of element.querySelectorAll(".turn-body")) body.scrollTop = 0;
  const called = card.lit && !before.lit;
  const lost = element.getBoundingClientRect().top < 0 && element.contains(document.activeElement);
  if ((called || lost) && !document.activeElement.matches("input:not([type=radio]), textarea")) element.scrollIntoView({ block: "nearest" });
  if (called && chimes()) {
    navigator.vibrate?.(200);
    play("wanted");
  }
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea") || document.querySelector("dialog[open]");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const keyed = [...document.querySelectorAll("[data-key]")];
  keyed.find((one) => one.dataset.key.toLowerCase() === event.key.toLowerCase() && one.offsetWidth)?.click();
});

let drawer = document.querySelector(".drawer")?.id;
const newsShown = () => [...document.querySelectorAll(".phone [data-news]")].map(({ dataset }) => dataset.news);
let news = newsShown();

// What the table must read comes at the top of a phone's page, wherever that was scrolled to.
function showNews() {
  const [before, now] = [news, newsShown()];
  const setUp = before.includes("setting-up") && !now.includes("setting-up");
  if (setUp || now.some((one) => !before.includes(one))) scrollTo(0, 0);
  news = now;
}

document.addEventListener("live:shown", () => {
  showNews();
  keepOrderInView();
  recallTicks();
  keepWay();
  meetCard();
  putTacticAway();
  const opened = document.querySelector(".drawer");
  if (opened?.id !== drawer) opened?.focus();
  drawer = opened?.id;
});
keepOrderInView();
recallTicks();
