"""Words between « and » are taken as they are, so that a name may look like a value."""

import re

QUOTED = r"(?<!\\)«(?:[^«»\\]|\\.)*»"
_QUOTED = re.compile(QUOTED)


def is_quoted(text: str) -> bool:
    return bool(_QUOTED.fullmatch(text))


def quoted(text: str) -> str:
    return "«" + re.sub(r"[«»\\]", r"\\\g<0>", text) + "»"


def unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]).strip() if is_quoted(text) else text


def cut_at(marks: str, text: str, most: int = 0) -> list[str]:
    """Splits at any of these marks, outside quotes, `most` times if that is given."""
    cuts = [found.start() for found in re.finditer(f"{QUOTED}|([{marks}])", text) if found[1]][: most or None]
    return [text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]
