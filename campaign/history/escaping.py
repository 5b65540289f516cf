import re

# `:`, `@` and the dot of `www.` too, or a name could be read as an emoji or a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def text(value: object) -> str:
    """One line of Markdown that reads as the value, whatever is in it."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split())))
