// Keys, the dice keypad, and the tick boxes that stay as they were left.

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

// Or the key that hides a secret throw would be typed into the box.
addEventListener("submit", ({ target }) => target.closest("#tray") && document.activeElement.matches("input") && document.activeElement.blur());

function recallTicks() {
  for (const box of document.querySelectorAll("[data-remember]")) box.checked = localStorage.getItem(box.id) === "true";
}

addEventListener("change", ({ target }) => target.matches("[data-remember]") && localStorage.setItem(target.id, target.checked));

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea") || document.querySelector("dialog[open]");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const keyed = [...document.querySelectorAll("[data-key]")];
  keyed.find((one) => one.dataset.key.toLowerCase() === event.key.toLowerCase() && one.offsetWidth)?.click();
});

let drawer = document.querySelector(".drawer")?.id;
document.addEventListener("live:shown", () => {
  keepOrderInView();
  recallTicks();
  const opened = document.querySelector(".drawer");
  if (opened?.id !== drawer) opened?.focus();
  drawer = opened?.id;
});
keepOrderInView();
recallTicks();
