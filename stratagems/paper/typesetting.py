import json
import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from django.utils.functional import Promise
from django.utils.translation import get_language

from stratagems.paper.fonts import FAMILY, NOTATION, fonts, substitutes

STYLE = Path(__file__).with_name("style.typ")


def _as_text(value: object) -> str:
    if isinstance(value, Promise | str):
        return "".join(str(value))  # msgspec takes no subclass of str, such as a SafeString
    raise NotImplementedError(f"{type(value).__name__} cannot be printed")


def _printable(value: Any, table: dict[int, str]) -> Any:
    match value:
        case str():
            kept = value.translate(table)
            # A name that was all emoji must not vanish.
            return "?" if value.strip() and not kept.strip() else kept
        case list() | tuple():
            return [_printable(item, table) for item in value]
        case dict():
            return {key: _printable(item, table) for key, item in value.items()}
    return value


def _drawing(svg: str, table: dict[int, str]) -> bytes:
    return re.sub(r'(<[^<>]* font-family=")[^"]*', rf"\g<1>{FAMILY}", svg.translate(table)).encode()


def typeset(template: Path, data: Mapping[str, object], files: Mapping[str, bytes] | None = None) -> bytes:
    """A PDF in the active language.

    The template imports "style.typ", which gives it `data`: plain values, msgspec structs and lazy
    translations. People's words travel only there, as JSON, so they are never read as markup. It can also
    open `files` (pictures, other typst modules) by name.
    """
    import typst

    files = files or {}
    plain = msgspec.to_builtins(data, enc_hook=_as_text)
    drawings = {name: content.decode() for name, content in files.items() if name.endswith(".svg")}
    table = substitutes(json.dumps(plain, ensure_ascii=False) + "".join(drawings.values()))
    in_text = {code: other for code, other in table.items() if chr(code) not in NOTATION}
    sources = {
        **files,
        **{name: _drawing(svg, table) for name, svg in drawings.items()},
        "main.typ": template.read_bytes(),
        "style.typ": STYLE.read_bytes(),
        "data.json": json.dumps(_printable(plain, in_text)).encode(),
    }
    language = get_language().partition("-")[0]
    # The folder is typst's root, outside which it can read nothing.
    with TemporaryDirectory(prefix="drappello-") as folder:
        for name, content in sources.items():
            Path(folder, name).write_bytes(content)
        return typst.compile(Path(folder, "main.typ"), font_paths=fonts(), sys_inputs={"language": language})
