// Marks each `.scroller` that has more to show, for components.css to say so.
function mark(box) {
  const below = box.scrollHeight - box.clientHeight - box.scrollTop > 12;
  const right = box.scrollWidth - box.clientWidth - box.scrollLeft > 12;
  if (below || right) box.dataset.more = below ? "below" : "right";
  else delete box.dataset.more;
}

const markAll = () => document.querySelectorAll(".scroller").forEach(mark);

addEventListener("scroll", ({ target }) => target.matches?.(".scroller") && mark(target), true);
for (const type of ["resize", "change", "toggle"]) addEventListener(type, markAll, true);
document.addEventListener("live:shown", markAll);
document.fonts.addEventListener("loadingdone", markAll);
markAll();
