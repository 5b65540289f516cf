"""Escaped SVG elements. The map brings its own paper, so it reads alike in any theme and in print."""

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from missions.boards.labels import box_of

PAPER, INK, FAINT, GRID = "#f7f3e8", "#201d17", "#5a5548", "#ddd6c3"


def tag(name: str, /, *children: str, **attributes: str | float) -> SafeString:
    pairs = (
        (key.replace("_", "-"), value if isinstance(value, str) else f"{round(value, 2):g}")
        for key, value in attributes.items()
    )
    written = format_html_join("", ' {}="{}"', pairs)
    return format_html("<{0}{1}>{2}</{0}>", name, written, format_html_join("", "{}", zip(children)))


def text(words: str, x: float, y: float, size: float = 14, **attributes: str | float) -> SafeString:
    """A text element, centred on x, y unless an anchor is given."""
    attributes = {"fill": INK, "text_anchor": "middle"} | attributes
    return tag("text", words, x=x, y=y + size * 0.35, font_size=size, **attributes)


def badge(words: str, x: float, y: float, size: float = 14, fill: str = INK) -> SafeString:
    """Text on a patch of paper, to be read over anything."""
    _x, _y, width, height = box_of(words, x, y, size)
    patch = tag("rect", x=x - width / 2, y=y - height / 2, width=width, height=height, rx=4, fill=PAPER)
    return tag("g", patch, text(words, x, y, size, fill=fill))


def document(width: float, height: float, label: str, *children: str) -> SafeString:
    return tag(
        "svg",
        tag("rect", width=width, height=height, rx=8, fill=PAPER),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        role="img",
        aria_label=label,
        font_family="Barlow, Helvetica, Arial, 'Liberation Sans', sans-serif",
    )
