// Keys, the dice keypad, and hiding the master's secrets from whoever looks at the laptop.
const root = document.documentElement;
root.classList.toggle("discreet", sessionStorage.getItem("discreet") === "true");

function keepOrderInView() {
  const now = document.querySelector(".order .now");
  now?.parentElement.scrollTo({ left: now.offsetLeft - now.offsetWidth / 2 });
}

function enterFace(button) {
  const { form } = button;
  const faces = [...(form.elements.faces.value.match(/\d/g) ?? []), button.dataset.face];
  form.elements.faces.value = faces.join(" ");
  if (faces.length === Number(form.dataset.dice)) form.requestSubmit();
}

addEventListener("click", ({ target }) => {
  if (target.closest("[data-face]")) enterFace(target.closest("[data-face]"));
  if (target.closest("[data-discreet]")) sessionStorage.setItem("discreet", root.classList.toggle("discreet"));
});

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select, textarea") || document.querySelector("dialog[open]");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const keyed = [...document.querySelectorAll("[data-key]")];
  keyed.find((one) => one.dataset.key.toLowerCase() === event.key.toLowerCase() && one.offsetWidth)?.click();
});

let drawer = document.querySelector(".drawer")?.id;
document.addEventListener("live:shown", () => {
  keepOrderInView();
  const opened = document.querySelector(".drawer");
  if (opened?.id !== drawer) opened?.focus();
  drawer = opened?.id;
});
keepOrderInView();
