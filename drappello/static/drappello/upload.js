// A file that is too large is refused before it is sent, so the rest of the form keeps what was typed.
const beside = (input, selector) => input.parentElement.querySelector(selector);

addEventListener("change", ({ target: input }) => {
  if (!input.dataset.mostBytes) return;
  const refusal = beside(input, "[data-upload-refused]");
  refusal.hidden = !(input.files[0]?.size > input.dataset.mostBytes);
  refusal.firstElementChild.textContent = input.dataset.tooHeavy;
  if (!refusal.hidden) input.value = "";
});

addEventListener("submit", ({ target: form }) => {
  for (const input of form.querySelectorAll("[data-most-bytes]")) {
    beside(input, "[data-upload-sending]").hidden = !input.files.length;
  }
});

// Back may show the page as it was left.
addEventListener("pageshow", () => {
  for (const sending of document.querySelectorAll("[data-upload-sending]")) sending.hidden = true;
});
