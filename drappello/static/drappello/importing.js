// The preview of an import: ticking everything at once, and ticking a character by choosing its class.
const preview = document.getElementById("preview");

preview.addEventListener("click", ({ target }) => {
  if (!target.dataset.tick) return;
  for (const box of preview.querySelectorAll("[type=checkbox]")) box.checked = target.dataset.tick === "all";
});

preview.addEventListener("change", ({ target }) => {
  if (target.matches("select") && target.value) target.closest(".offer").querySelector("[type=checkbox]").checked = true;
});
