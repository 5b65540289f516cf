// All that is written lies inside its box and the screen, and none of it is shrunk past reading.
(least) => {
  const page = document.documentElement;
  const found = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["the page scrolls"] : [];
  for (const box of document.querySelectorAll("[data-fit]")) {
    if (!box.checkVisibility()) continue;
    const outer = box.getBoundingClientRect();
    const scale = box.firstElementChild.getBoundingClientRect().width / box.firstElementChild.offsetWidth;
    if (scale < least || outer.bottom > innerHeight) found.push(`${box.className || box.id} is at ${scale}`);
    for (const part of box.querySelectorAll(":is(.who, .chip, p, li, h2, figure, td):not(.visually-hidden)")) {
      const { right, bottom, width } = part.getBoundingClientRect();
      if (width && (right > outer.right + 1 || bottom > outer.bottom + 1)) found.push(part.outerHTML.slice(0, 160));
    }
  }
  return found;
}
