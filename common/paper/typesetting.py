import json
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import msgspec
from django.utils.functional import Promise
from django.utils.translation import get_language

from common import child_process
from common.icons import SIGNS, SIGNS_FOLDER
from common.paper.fonts import FAMILY, coverage, fonts, in_reading_order

STYLE = Path(__file__).with_name("style.typ")
# typst keeps what it has laid out until so many later documents have had no use for it.
_REMEMBERED_DOCUMENTS = 11
_LIGHT_WEIGHT = 12_000
# What is shrunk to fit is laid out several times. This much of it takes 170 MB at worst.
FITTED_WEIGHT = 24_000

# One document at a time, and in one thread, since freed memory is used again only by the thread that had it.
_press = ThreadPoolExecutor(1, "typst")

Data = Mapping[str, object]
Format = Literal["pdf", "png"]


class Pdf(bytes):
    """A PDF's bytes. `unprintable` has the words in it with letters that no font has."""

    unprintable: tuple[str, ...] = ()


def unprintable_in(content: bytes) -> tuple[str, ...]:
    """The words that a file could not print. Only a PDF has any."""
    return content.unprintable if isinstance(content, Pdf) else ()


def _as_text(value: object) -> str:
    if isinstance(value, Promise | str):
        return "".join(str(value))  # msgspec takes no subclass of str, such as a SafeString
    raise NotImplementedError(f"{type(value).__name__} cannot be printed")


def _printable(value: Any, table: dict[int, str]) -> Any:
    match value:
        case str():
            kept = in_reading_order(value.translate(table))
            # A name that was all emoji must not vanish.
            return "?" if value.strip() and not kept.strip() else kept
        case list() | tuple():
            return [_printable(item, table) for item in value]
        case dict():
            return {key: _printable(item, table) for key, item in value.items()}
    return value


def _drawing(svg: str, table: dict[int, str]) -> bytes:
    return re.sub(
        r'(<[^<>]* font-family=")[^"]*', rf"\g<1>{FAMILY}", in_reading_order(svg.translate(table))
    ).encode()


def _compile(main: Path, language: str, format_: Format, *, of_the_machine: bool) -> bytes:
    import typst

    pdf = typst.compile(
        main,
        font_paths=fonts(of_the_machine=of_the_machine),
        format=format_,
        sys_inputs={"language": language},
    )
    assert isinstance(pdf, bytes)
    for _document in range(_REMEMBERED_DOCUMENTS):
        typst.compile(b"", font_paths=fonts())
    return pdf


def _part(
    template: Path, plain: object, files: Mapping[str, bytes], format_: Format = "pdf"
) -> tuple[bytes, list[str]]:
    """With the words that cannot be printed."""
    drawings = {name: content.decode() for name, content in files.items() if name.endswith(".svg")}
    text = json.dumps(plain, ensure_ascii=False) + "".join(drawings.values())
    table, unprintable, of_the_machine = coverage(text)
    in_text = {code: other for code, other in table.items() if chr(code) not in SIGNS}
    sources = {
        **files,
        **{name: _drawing(svg, table) for name, svg in drawings.items()},
        **{sign.name: sign.read_bytes() for sign in SIGNS_FOLDER.glob("*.svg")},
        "main.typ": template.read_bytes(),
        "style.typ": STYLE.read_bytes(),
        "data.json": json.dumps(_printable(plain, in_text)).encode(),
    }
    # The folder is typst's root, outside which it can read nothing.
    with TemporaryDirectory(prefix="drappello-") as folder:
        for name, content in sources.items():
            Path(folder, name).write_bytes(content)
        language = get_language().partition("-")[0]
        pdf = _press.submit(
            _compile, Path(folder, "main.typ"), language, format_, of_the_machine=of_the_machine
        ).result()
    words = re.findall(r"\w+", text.replace(r"\n", " ")) if unprintable else []
    return pdf, [word for word in words if not unprintable.isdisjoint(word)]


def _joined(template: Path, parts: Sequence[object], files: Mapping[str, bytes]) -> Pdf:
    typeset = [_part(template, plain, files) for plain in parts]
    first, *others = (pdf for pdf, _words in typeset)
    if others:
        from pypdf import PdfWriter

        writer = PdfWriter(clone_from=BytesIO(first))
        for other in others:
            writer.append(BytesIO(other))
        writer.write(written := BytesIO())
        first = written.getvalue()
    whole = Pdf(first)
    whole.unprintable = tuple(dict.fromkeys(word for _pdf, words in typeset for word in words))
    return whole


def weight(data: object) -> int:
    """The size of a template's data. Typesetting takes memory in proportion to it."""
    return len(msgspec.json.encode(data, enc_hook=_as_text))


def typeset_parts(template: Path, parts: Sequence[Data], files: Mapping[str, bytes] | None = None) -> Pdf:
    """One PDF, for a document that is too long to typeset at once. Each part begins a new page."""
    plain = msgspec.to_builtins(parts, enc_hook=_as_text)
    return child_process.run(_joined, template, plain, dict(files or {}), apart=weight(plain) > _LIGHT_WEIGHT)


def typeset(template: Path, data: Data, files: Mapping[str, bytes] | None = None) -> Pdf:
    """A PDF in the active language.

    The template imports "style.typ", which gives it `data`: plain values, msgspec structs and lazy
    translations. People's words travel only there, as JSON, so they are never read as markup. It can also
    open `files` (pictures, other typst modules) by name.
    """
    return typeset_parts(template, [data], files)


def picture(template: Path, data: Data, files: Mapping[str, bytes]) -> bytes:
    """As `typeset`, but its one page comes as a PNG, at two pixels to a point."""
    return _part(template, msgspec.to_builtins(data, enc_hook=_as_text), files, "png")[0]
