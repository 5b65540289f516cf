"""A long text: Markdown with no raw HTML, no pictures, and links only to the web or to mail."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_SCHEMES = ("http://", "https://", "mailto:")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(_SCHEMES)

    return Parser("commonmark", {"html": False, "breaks": True}).disable(
        ["image", "code", "fence", "backticks"]
    )


def html(account: str) -> SafeString:
    parser = _parser()
    tokens = parser.parse(account)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # It is set under its stage's own heading.
            token.tag = "h4"
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


class Block(NamedTuple):
    """A paragraph, heading or rule, with its place in any list or quotation. Blocks never nest."""

    kind: str
    depth: int
    marker: str
    quoted: bool
    inline: list["Token"]


def blocks(account: str) -> Iterator[Block]:
    kind, marker, depth, quotes = "paragraph", "", 0, 0
    for token in _parser().parse(account):
        name = token.type.removesuffix("_open").removesuffix("_close")
        if name == "blockquote":
            quotes += token.nesting
        elif name == "list_item":
            depth += token.nesting
            marker = "" if token.nesting < 0 else f"{token.info}." if token.info else "-"
        elif name in ("paragraph", "heading"):
            kind = name
        elif name in ("inline", "hr"):
            yield Block("rule" if name == "hr" else kind, depth, marker, quotes > 0, token.children or [])
            marker = ""


def _spans(block: Block) -> Iterator[dict[str, object]]:
    within: Counter[str] = Counter()
    address = ""
    for token in block.inline:
        within[token.tag] += token.nesting
        if token.tag == "a":
            address = str(token.attrs.get("href", ""))
        elif words := "\n" if token.tag == "br" else token.content:
            yield {"text": words, "bold": within["strong"] > 0, "italic": within["em"] > 0, "link": address}


def plain(text: str) -> str:
    """Its words alone, on one line."""
    return " ".join(
        " ".join("".join(str(span["text"]) for span in _spans(block)) for block in blocks(text)).split()
    )


def for_print(text: str) -> list[dict[str, object]]:
    """As the data that `account` in style.typ sets."""
    return [
        block._asdict() | {"marker": block.marker.replace("-", "•"), "inline": list(_spans(block))}
        for block in blocks(text)
    ]
