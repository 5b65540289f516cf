"""What a PDF really draws, in inches from the bottom left of its pages."""

from io import BytesIO
from itertools import pairwise
from math import dist
from typing import NamedTuple

from pypdf import PdfReader

from tests.printing.reading import squeezed


def _at(matrix, x, y):
    a, b, c, d, e, f = matrix
    return (a * x + c * y + e) / 72, (b * x + d * y + f) / 72


class Mark(NamedTuple):
    """A run of text or a picture. `up` is a step towards its top, and `right` one along it."""

    text: str
    at: tuple
    up: tuple
    right: tuple


class Stroke(NamedTuple):
    page: int
    points: list
    dash: float

    @property
    def box(self):
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def sides(self):
        left, bottom, right, top = self.box
        return tuple(sorted((round(right - left, 3), round(top - bottom, 3))))

    def holds(self, point):
        left, bottom, right, top = self.box
        return left - 0.002 < point[0] < right + 0.002 and bottom - 0.002 < point[1] < top + 0.002


def _mark(text, matrix, inner=(1, 0, 0, 1, 0, 0)):
    def place(x, y):
        return _at(matrix, *(72 * n for n in _at(inner, x, y)))

    def towards(x, y):
        return tuple(round((b - a) / dist(at, place(x, y))) for a, b in zip(at, place(x, y), strict=True))

    at = place(0, 0)
    return Mark(text, at, towards(0, 1), towards(1, 0))


class Measured:
    def __init__(self, pdf):
        self.pages = PdfReader(BytesIO(pdf)).pages
        self.strokes, self.cuts, self.marks, self.text = [], [], [], ""
        for number, page in enumerate(self.pages):
            self._read(number, page)

    def _read(self, number, page):
        path, pens, marks = [], [{"dash": 0, "width": 1}], []

        def operate(operator, values, matrix, _text_matrix):
            if operator in (b"m", b"l", b"c"):
                path.append(_at(matrix, *map(float, values[-2:])))
            elif operator == b"re":
                x, y, width, height = map(float, values)
                corners = (x, y), (x + width, y), (x + width, y + height), (x, y + height)
                path.extend(_at(matrix, *corner) for corner in corners)
            elif operator == b"q":
                pens.append(dict(pens[-1]))
            elif operator == b"Q":
                pens.pop()
            elif operator == b"d":
                pens[-1]["dash"] = float(values[0][0]) if values[0] else 0
            elif operator == b"w":
                pens[-1]["width"] = float(values[0])
            elif operator == b"Do" and page["/Resources"]["/XObject"][values[0]]["/Subtype"] == "/Image":
                marks.append(_mark("<picture>", matrix))
            elif operator in (b"S", b"s", b"B", b"b", b"f", b"f*", b"B*", b"n"):
                if operator == b"S":
                    self.strokes.append(stroke := Stroke(number, list(path), pens[-1]["dash"]))
                    square = all(min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 1e-3 for a, b in pairwise(path))
                    if len(path) > 3 and square and pens[-1]["width"] == 0.5:
                        self.cuts.append(stroke)
                path.clear()

        def write(text, matrix, text_matrix, _font, _size):
            if text.strip():
                marks.append(_mark(text.strip(), matrix, text_matrix))

        self.text += squeezed(page.extract_text(visitor_operand_before=operate, visitor_text=write))
        self.marks.append(marks)

    def __contains__(self, text):
        return squeezed(text) in self.text

    def marks_on(self, cut):
        return [mark for mark in self.marks[cut.page] if cut.holds(mark.at)]

    def strokes_on(self, cut):
        return [one for one in self.strokes if one.page == cut.page and all(map(cut.holds, one.points))]

    def words_on(self, cut):
        return squeezed("".join(mark.text for mark in self.marks_on(cut)))

    def saying(self, text):
        """The pieces to cut out that have those words on them."""
        return [cut for cut in self.cuts if squeezed(text) in self.words_on(cut)]

    @property
    def standees(self):
        return [cut for cut in self.cuts if cut.sides == (1, 3.7)]


def fetch_kit(client, url, copy="players", paper="a4"):
    response = client.get(url, {"copy": copy, "paper": paper})
    assert response["Content-Type"] == "application/pdf"
    return Measured(response.content)
