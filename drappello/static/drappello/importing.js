// The preview of an import: ticking everything at once, ticking what is being filled in, and finding an empty cell.
const preview = document.getElementById("preview");

preview.addEventListener("click", ({ target }) => {
  if ("nextCell" in target.dataset) [...preview.querySelectorAll(".gaps input")].find((cell) => !cell.value)?.focus();
  if (!target.dataset.tick) return;
  for (const box of preview.querySelectorAll("[type=checkbox]")) box.checked = target.dataset.tick === "all";
});

preview.addEventListener("input", ({ target }) => {
  if (target.matches("select, .gaps input") && target.value) target.closest(".offer").querySelector("[type=checkbox]").checked = true;
});
