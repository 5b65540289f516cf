// Refuses a file that is too large before it is sent.
addEventListener("change", ({ target: input }) => {
  if (!input.dataset.mostBytes) return;
  input.setCustomValidity(input.files[0]?.size > input.dataset.mostBytes ? input.dataset.tooHeavy : "");
  input.reportValidity();
});
