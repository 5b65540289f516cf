// Search and pages for a long list of choices in a form. What is ticked is sent, whether or not it shows.
const TO_A_PAGE = 20;

const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{P}]/gu, "");

function watch(list) {
  const part = (name) => list.querySelector(`[data-${name}]`);
  const choices = [...list.querySelectorAll("[data-choice]")];
  let page = 0;

  function show() {
    const words = folded(part("find").value).split(/\s+/);
    const found = choices.filter((choice) => words.every((word) => folded(choice.textContent).includes(word)));
    const pages = Math.ceil(found.length / TO_A_PAGE);
    const shown = new Set(found.slice(page * TO_A_PAGE, (page + 1) * TO_A_PAGE));
    for (const choice of choices) choice.classList.toggle("unlisted", !shown.has(choice));
    part("no-match").hidden = found.length > 0;
    part("pages").hidden = pages < 2;
    part("page").textContent = `${page + 1}/${pages}`;
    part('turn="-1"').disabled = page === 0;
    part('turn="1"').disabled = page >= pages - 1;
  }

  part("find").addEventListener("input", () => {
    page = 0;
    show();
  });
  // Left alone, Enter would send the form.
  part("find").addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  part("pages").addEventListener("click", ({ target }) => {
    page += Number(target.closest("[data-turn]")?.dataset.turn ?? 0);
    show();
  });
  page = Math.floor(Math.max(0, choices.findIndex((choice) => choice.querySelector(":checked"))) / TO_A_PAGE);
  show();
}

for (const find of document.querySelectorAll("[data-find]")) watch(find.closest("[data-choices]"));
