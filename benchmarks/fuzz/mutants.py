"""Strategies that spoil a sound sample: in its structure, in its text, or in its bytes."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from hypothesis import strategies as st

Path = tuple[str | int, ...]

NUMBERS = (-1, 0, 1, 2, 3, 6, 7, 20, 21, 99, 100, 101, 999, 1000, 10_000, 2**15, 2**31, 2**63, 2**64, 10**400)
TEXTS = (
    *("", " ", "\0", "a\0b", "\ud800", "x\udfff", "\uffff", "\u202e", "\n", "a\r\nb", "\x1b", "\u0301" * 200),
    *("Dell'Ombra T’au Niccolò 6\" 🎲 <b>", "%(name)s %s {0} {{ x }}", "=1+1", "../..", "İß", "ﷺ" * 50),
    *("²", "٣", "１２", "½", "-0", "1e999", "nan", "1_0", "0x10", "9" * 5000, "x" * 61, "x " * 3000),
    *("D0", "0D6", "D6-9", "1000D100+1000", "40", "2D6+1", "7+", '0"', "anti x 2+", "melta 9"),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2020-01-01T00:00:00"),
    *map(str, NUMBERS),
)
numbers = st.sampled_from(NUMBERS) | st.integers() | st.floats()
texts = st.sampled_from(TEXTS) | st.text(st.characters(), max_size=12)
anything = st.recursive(
    st.none() | st.booleans() | numbers | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)


def utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def as_json(tree: Any) -> bytes:
    return json.dumps(tree).encode()


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _walk(tree: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, child in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield (*path, key), child
        if isinstance(child, dict | list):
            yield from _walk(child, (*path, key))


def _shape(path: Path) -> Path:
    return tuple(step for step in path if isinstance(step, str))


def _edited(tree: Any, path: Path, values: Sequence[Any]) -> Any:
    """A copy with `values` in place of what is at `path`. An earlier edit may have taken the path."""
    step, *rest = path
    if isinstance(tree, dict) and step in tree:
        values = [_edited(tree[step], tuple(rest), values)] if rest else values
        return tree | {step: values[-1]} if values else {key: tree[key] for key in tree if key != step}
    if isinstance(tree, list) and isinstance(step, int) and step < len(tree):
        values = [_edited(tree[step], tuple(rest), values)] if rest else values
        return [*tree[:step], *values, *tree[step + 1 :]]
    return tree


def either(*strategies: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    """Each as often as the others, which `one_of` does not give when they are nested or repeated."""
    return st.integers(0, len(strategies) - 1).flatmap(lambda number: strategies[number])


def trees(samples: Sequence[Any], words: Sequence[str] = ()) -> st.SearchStrategy[Any]:
    """Edits of JSON data. Each kind of place is as likely as any other, however often it occurs."""
    places: list[dict[Path, list[tuple[Path, Any]]]] = [defaultdict(list) for _sample in samples]
    kin: dict[Path, list[Any]] = defaultdict(list)
    for sample, found in zip(samples, places, strict=True):
        for path, value in _walk(sample):
            found[_shape(path)].append((path, value))
            kin[_shape(path)[-1:]].append(value)
    known = {value for values in kin.values() for value in values if isinstance(value, str)}
    vocabulary = st.sampled_from(sorted({"", *words, *(word for word in known if len(word) < 40)}))
    small = st.integers(-1, 7)
    alike = {str: either(texts, vocabulary), int: either(small, numbers), float: numbers, bool: st.booleans()}

    @st.composite
    def mutant(draw: st.DrawFn) -> Any:
        def pick(among: Sequence[Any]) -> Any:
            return among[draw(st.integers(0, len(among) - 1))]

        number = pick(range(len(samples)))
        tree = samples[number]
        for _edit in range(pick((1, 1, 1, 2, 3))):
            path, value = pick(pick(list(places[number].values())))
            match pick(("alike", "alike", "alike", "kin", "kin", "any", "drop", "repeat")):
                case "alike":
                    values = [draw(alike.get(type(value), anything))]
                case "kin":
                    values = [pick(kin[_shape(path)[-1:]])]
                case "any":
                    values = [draw(anything)]
                case "drop":
                    values = []
                case _:
                    values = [value] * pick((2, 7, 21, 101))
            tree = _edited(tree, path, values)
        return tree

    return mutant()


_SPLINTERS = st.binary(max_size=4) | texts.map(utf8) | st.sampled_from([b"[" * 5000, b"<a>" * 5000, b'"'])


@st.composite
def spliced(draw: st.DrawFn, samples: Sequence[bytes]) -> bytes:
    data = draw(st.sampled_from(samples))
    for _edit in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        new = draw(_SPLINTERS)
        data = data[:start] + new + data[start + draw(st.sampled_from((len(new), 0, 1, 8, len(data)))) :]
    return data


def files(
    samples: Sequence[Any], write: Callable[[Any], bytes] = as_json, words: Sequence[str] = ()
) -> st.SearchStrategy[bytes]:
    """Mostly edits of the structure, since spoilt bytes seldom get past a parser."""
    edited, raw = trees(samples, words).map(write), spliced(list(map(write, samples))) | st.binary()
    return either(*[edited] * 5, raw)


def filled(size: int, before: bytes, piece: bytes, after: bytes = b"") -> bytes:
    """As many of `piece` as fit in `size` bytes."""
    return b"".join((before, piece * ((size - len(before) - len(after)) // len(piece)), after))
