// Search and pages for a long list that is all on the page, such as a form's choices. What is ticked is sent, whether or not it shows.
const TO_A_PAGE = 20;

const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{P}]/gu, "");

function watch(list) {
  const part = (name) => list.querySelector(`[data-${name}]`);
  const choices = [...list.querySelectorAll("[data-choice]")];
  const texts = choices.map((choice) => folded(choice.textContent));
  let page = 0;

  function show() {
    const words = folded(part("find").value).split(/\s+/);
    const found = choices.filter((_choice, n) => words.every((word) => texts[n].includes(word)));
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
  const first = (selector) => choices.find((choice) => choice.querySelector(selector));
  page = Math.floor(choices.indexOf(first(".errorlist") ?? first("input:checked") ?? choices[0]) / TO_A_PAGE);
  show();
}

for (const find of document.querySelectorAll("[data-find]")) watch(find.closest("[data-choices]"));
