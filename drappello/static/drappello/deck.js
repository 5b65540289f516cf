// Enter in the search box searches. Left alone, it would press the form's first button, which saves.
document.getElementById("q")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.target.nextElementSibling.click();
});
