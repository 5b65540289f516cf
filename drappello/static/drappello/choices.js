// Search and pages for a long list that is all on the page, such as a form's choices. What is ticked is sent, whether or not it shows.
// `data-choices` may say how many go on a page.
const TO_A_PAGE = 20;

const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{P}]/gu, "");
// For each list that is watched, what shows it again after a live page has redrawn it.
const watched = new WeakMap();

function watch(list) {
  const part = (name) => list.querySelector(`[data-${name}]`);
  const size = Number(list.dataset.choices) || TO_A_PAGE;
  let [choices, texts, query, page] = [[], [], part("find").value, 0];

  function read() {
    choices = [...list.querySelectorAll("[data-choice]")];
    texts = choices.map((choice) => folded(choice.textContent));
  }

  function show() {
    const words = folded(query).split(/\s+/);
    const found = choices.filter((_choice, n) => words.every((word) => texts[n].includes(word)));
    const pages = Math.ceil(found.length / size);
    page = Math.max(0, Math.min(page, pages - 1));
    const shown = new Set(found.slice(page * size, (page + 1) * size));
    for (const choice of choices) choice.classList.toggle("unlisted", !shown.has(choice));
    part("no-match").hidden = found.length > 0;
    part("pages").hidden = pages < 2;
    part("page").textContent = `${page + 1}/${pages}`;
    part('turn="-1"').disabled = page === 0;
    part('turn="1"').disabled = page >= pages - 1;
  }

  list.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-find]")) return;
    [query, page] = [target.value, 0];
    show();
  });
  // Left alone, Enter would send the form.
  list.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("[data-find]") && event.preventDefault());
  list.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-turn]")) return;
    page += Number(target.closest("[data-turn]").dataset.turn);
    show();
  });
  read();
  const first = (selector) => choices.find((choice) => choice.querySelector(selector));
  page = Math.floor(choices.indexOf(first(".errorlist") ?? first("input:checked") ?? choices[0]) / size);
  return () => {
    if (part("find").value !== query) part("find").value = query;
    read();
    show();
  };
}

function showAll() {
  for (const find of document.querySelectorAll("[data-find]")) {
    const list = find.closest("[data-choices]");
    if (!watched.has(list)) watched.set(list, watch(list));
    watched.get(list)();
  }
}

document.addEventListener("live:shown", showAll);
showAll();
