// Searches the rules as one types. Those whose name matches come first, and modules that are off come last.
const [box, count, found, chapters] = ["find-rule", "found-count", "found", "chapters"].map((id) => document.getElementById(id));
const WORD = /[\p{L}\p{N}]+(?:-\d+)?/gu;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => plain(text).match(WORD) ?? [];
// Without its ending, so that "cariche" and "caricare" find "carica".
const stemOf = (word) => (/\d/.test(word) ? word : word.replace(/(?<stem>.{4})(?:[aei]re|ing|h?[aeio]|s)$/, "$<stem>"));
const fits = (word, stem) => (/\d$/.test(stem) ? word === stem : word.startsWith(stem));

const rules = [...chapters.querySelectorAll("article")].map((article) => ({
  article,
  off: article.closest("#modules-off"),
  name: wordsOf(`${article.querySelector("h3").textContent} ${article.dataset.words ?? ""}`),
  text: wordsOf(article.textContent),
}));

function score({ name, text, off }, stems) {
  const points = stems.map((stem) => (name.some((word) => fits(word, stem)) ? 3 : Number(text.some((word) => fits(word, stem)))));
  return points.includes(0) ? 0 : points.reduce((sum, one) => sum + one) + (off ? 0 : 100);
}

function highlight(element, stems) {
  for (const node of [...element.childNodes]) {
    if (node.nodeType !== Node.TEXT_NODE) highlight(node, stems);
    else {
      const marked = (part) => (stems.some((stem) => fits(plain(part), stem)) ? Object.assign(document.createElement("mark"), { textContent: part }) : part);
      const whole = document.createElement("span");
      whole.append(...node.data.split(new RegExp(`(${WORD.source})`, "u")).map(marked));
      node.replaceWith(whole);
    }
  }
}

function result({ article, off }, stems) {
  const copy = article.cloneNode(true);
  copy.removeAttribute("id");
  highlight(copy, stems);
  const chapter = article.closest("details").querySelector("summary").firstChild.data.trim();
  copy.prepend(Object.assign(document.createElement("p"), { className: "eyebrow", textContent: off ? `${off.dataset.label} · ${chapter}` : chapter }));
  return copy;
}

function search() {
  const stems = wordsOf(box.value).filter((word) => word.length > 1).map(stemOf);
  const scored = stems.length ? rules.map((rule) => [score(rule, stems), rule]).filter(([points]) => points) : [];
  found.replaceChildren(...scored.sort(([a], [b]) => b - a).map(([, rule]) => result(rule, stems)));
  count.textContent = scored.length ? `${count.dataset.some} ${scored.length}` : count.dataset.none;
  count.hidden = !stems.length;
  chapters.hidden = stems.length > 0;
}

box.addEventListener("input", () => {
  search();
  const reference = document.getElementById("reference");
  if (reference.getBoundingClientRect().top < 0) reference.scrollIntoView();
});

addEventListener("click", ({ target }) => {
  const link = target.closest('.rulebook a[href^="#"]');
  if (link?.id === "to-search") return setTimeout(() => box.focus({ preventScroll: true }));
  if (!link) return;
  box.value = "";
  search();
  // A link to where the address already points fires no hashchange, which is what opens a fold.
  document.getElementById(link.hash.slice(1)).closest("details").open = true;
});

addEventListener("beforeprint", () => chapters.querySelectorAll(".chapter:not(#modules-off *)").forEach((fold) => (fold.open = true)));
search();
