from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
RUN = "options => axe.run({ resultTypes: ['violations'], ...options }).then(found => found.violations)"


def faults(person):
    """What axe holds serious on the present page, in both themes, and sideways scrolling at 360 px."""
    page, found = person.page, []
    size = page.viewport_size
    # Half way through a fade, no text has its contrast.
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(AXE)
    for theme, viewport in (("light", size), ("dark", {"width": 360, "height": 740})):
        page.set_viewport_size(viewport)
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        only = {"runOnly": ["color-contrast"]} if theme == "light" else {}
        for fault in page.evaluate(RUN, only):
            if fault["impact"] in ("serious", "critical"):
                found.append((page.url, theme, fault["id"], fault["nodes"][0]["html"][:200]))
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append((page.url, "scrolls sideways"))
    page.set_viewport_size(size)
    return found
