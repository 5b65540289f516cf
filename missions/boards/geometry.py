from collections.abc import Sequence
from itertools import combinations

Point = tuple[float, float]
Edge = tuple[Point, Point]


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _meet(one: Edge, other: Edge) -> bool:
    (a, b), (c, d) = one, other
    apart = any(max(a[n], b[n]) < min(c[n], d[n]) or max(c[n], d[n]) < min(a[n], b[n]) for n in (0, 1))
    return not apart and _turn(a, b, c) * _turn(a, b, d) <= 0 and _turn(c, d, a) * _turn(c, d, b) <= 0


def _edges(points: Sequence[Point]) -> list[Edge]:
    return list(zip(points, [*points[1:], points[0]], strict=True))


def is_simple(points: Sequence[Point]) -> bool:
    """Whether a polygon has an area, and only neighbouring edges touch."""
    edges = _edges(points)
    strangers = ((m, n) for m, n in combinations(range(len(edges)), 2) if 1 < n - m < len(edges) - 1)
    has_area = abs(sum(_turn(points[0], a, b) for a, b in edges)) > 1e-6
    return has_area and not any(_meet(edges[m], edges[n]) for m, n in strangers)


def inner_point(points: Sequence[Point]) -> Point:
    """A point inside a polygon, convex or not: the middle of its widest stretch at half its depth."""
    y = (min(y for _, y in points) + max(y for _, y in points)) / 2
    crossings = sorted(
        ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in _edges(points) if (ay > y) != (by > y)
    )
    stretches = zip(crossings[::2], crossings[1::2], strict=True)
    left, right = max(stretches, key=lambda ends: ends[1] - ends[0], default=(points[0][0],) * 2)
    return (left + right) / 2, y
