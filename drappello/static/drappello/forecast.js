// The arrow keys step through a sample game.
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const link = [...document.querySelectorAll("a[data-key]")].find((one) => one.dataset.key === event.key);
  if (!link || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  link.click();
});
