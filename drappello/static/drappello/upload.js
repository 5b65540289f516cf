// A file field names the chosen file. One that is too large is refused before it is sent, so the form keeps what was typed.
const beside = (input, selector) => input.closest(".upload").parentElement.querySelector(selector);

function showName(input) {
  const name = beside(input, "[data-upload-name]");
  input.title = name.textContent = [...input.files].map((file) => file.name).join(", ") || name.dataset.uploadName;
}

addEventListener("change", ({ target: input }) => {
  if (!input.dataset.mostBytes) return;
  const refusal = beside(input, "[data-upload-refused]");
  // What was wrong with the last file says nothing of this one.
  beside(input, ":scope > .errorlist:not([data-upload-refused])")?.remove();
  input.removeAttribute("aria-invalid");
  refusal.hidden = [...input.files].reduce((bytes, file) => bytes + file.size, 0) <= input.dataset.mostBytes;
  refusal.firstElementChild.textContent = input.dataset.tooHeavy;
  if (!refusal.hidden) input.value = "";
  showName(input);
});

addEventListener("submit", ({ target: form }) => {
  for (const input of form.querySelectorAll("[data-most-bytes]")) {
    beside(input, "[data-upload-sending]").hidden = !input.files.length;
  }
});

// Back may show the page as it was left.
addEventListener("pageshow", () => {
  for (const sending of document.querySelectorAll("[data-upload-sending]")) sending.hidden = true;
  document.querySelectorAll("[data-most-bytes]").forEach(showName);
});
