"""Users' text in the files that they export, where it must stay text."""

import re

# `:`, `@` and the dot of `www.` too, or a name could be read as an emoji or a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
# After a comma too, where a spreadsheet set to another country would begin a cell.
_FORMULA = re.compile(r'(^|(?<=[,;]))(?="*[-=+@－＝＋＠])')


def _escaped(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))


def text(value: object) -> str:
    """One line of Markdown that reads as the value, whatever is in it."""
    return _escaped(" ".join(str(value).split()))


def fragment(words: str) -> str:
    """Part of a line. It keeps the spaces at its ends, and cannot turn a link after it into a picture."""
    return re.sub(r"!$", r"\\!", _escaped(re.sub(r"\s+", " ", words)))


def cell(words: str) -> str:
    """A spreadsheet cell that stays text: a leading apostrophe keeps it from being a formula."""
    return _FORMULA.sub("'", " ".join(words.split()))
