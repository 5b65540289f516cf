// Each control of the card, the tactics and Undo is 44 px, and a tap reaches it once it is scrolled to.
() => {
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  for (const box of document.querySelectorAll("#live *")) {
    const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowY) && box.checkVisibility();
    const more = box.scrollHeight - box.clientHeight - box.scrollTop > 12;
    if (scrolls && more && !box.dataset.more) found.push(`no sign of more in ${box.className}`);
  }
  const foot = document.querySelector(".dock .turn > .turn-foot")?.getBoundingClientRect();
  if (foot && foot.bottom > innerHeight) found.push("the card's foot is off the screen");
  for (const control of document.querySelectorAll(":is(#card, #tactics) :is(.btn, .tactic, summary, .tabs > label), #undo")) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const reached = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    if (!reached || Math.min(width, height) < 43.5 || control.scrollWidth > control.clientWidth + 1) found.push(control.outerHTML.slice(0, 160));
  }
  document.querySelectorAll(".turn-body, .tab").forEach((box) => (box.scrollTop = 0));
  scrollTo(0, 0);
  return found;
}
