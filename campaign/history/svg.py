"""Two kinds of chart. They hold only numbers, and need no stylesheet: a page or a PDF can take them as is."""

from collections.abc import Iterator, Mapping
from itertools import count
from math import ceil

from django.utils.safestring import SafeString, mark_safe

WIDTH, HEIGHT = 340, 150
LEFT, RIGHT, TOP, BOTTOM = 34, 328, 14, 128
MOST_LABELS = 10
MOST_DOTS = 40
# A stylesheet overrides the colour.
_MARK = 'class="mark" color="#855000" fill="currentColor"'
_INK = 'stroke="currentColor" fill="none"'


def _step(span: float, most: int, unit: int = 1) -> int:
    """The least round step that covers the span in at most so many."""
    steps: Iterator[int] = (unit * digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= span)


def _text(x: float, y: float, value: int, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{value:d}</text>'


def _y(value: float, top: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * value / top


def _svg(parts: Iterator[str]) -> SafeString:
    return mark_safe(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-size="12" '
        f'fill="currentColor" aria-hidden="true">{"".join(parts)}</svg>'
    )


def _line(values: Mapping[int, int], unit: int) -> Iterator[str]:
    step = _step(max(values.values()), 4, unit)
    top, last = step * max(1, ceil(max(values.values()) / step)), max(1, *values)
    for level in range(0, top + 1, step):
        yield f'<path d="M{LEFT} {_y(level, top):.1f}H{RIGHT}" {_INK} opacity="0.25"/>'
        yield _text(LEFT - 8, _y(level, top) + 4, level, "end")
    for x in range(0, last + 1, _step(last, MOST_LABELS)):
        yield _text(LEFT + (RIGHT - LEFT) * x / last, HEIGHT - 4, x)
    points = [(LEFT + (RIGHT - LEFT) * x / last, _y(value, top)) for x, value in values.items()]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    yield f'<g {_MARK}><polygon points="{LEFT},{BOTTOM} {path} {RIGHT},{BOTTOM}" opacity="0.12"/>'
    yield f'<polyline points="{path}" {_INK} stroke-width="2" stroke-linejoin="round"/>'
    if len(points) <= MOST_DOTS:
        yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3"/>' for x, y in points)
    yield "</g>"


def line(values: Mapping[int, int], unit: int = 1) -> SafeString:
    """A line chart. The keys rise from 0. Grid lines fall on multiples of `unit`."""
    return _svg(_line(values, unit))


def _bars(values: Mapping[int, int], mark: float) -> Iterator[str]:
    top, slot = max(1, mark, *values.values()), WIDTH / len(values)
    for position, (label, value) in enumerate(values.items()):
        middle, y = slot * (position + 0.5), _y(value, top)
        yield (
            f'<rect {_MARK} x="{middle - 18:.1f}" y="{y:.1f}" width="36" height="{BOTTOM - y:.1f}" '
            'fill-opacity="0.3" stroke="currentColor"/>'
        )
        yield _text(middle, min(y, _y(mark, top)) - 4, value)
        yield f'<g font-weight="bold" font-size="14">{_text(middle, HEIGHT - 4, label)}</g>'
    yield f'<path d="M0 {_y(mark, top):.1f}H{WIDTH}" {_INK} stroke-width="1.5" stroke-dasharray="6 4"/>'


def bars(values: Mapping[int, int], mark: float) -> SafeString:
    """A bar chart, with a dashed line across at `mark`."""
    return _svg(_bars(values, mark))
