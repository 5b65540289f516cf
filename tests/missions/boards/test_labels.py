"""No label of a map overlaps another, or a marker, or leaves the drawing."""

import re
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import msgspec
import pytest
from django.utils import translation
from shapely import affinity, box

from common.content import read_content
from missions.boards import data, labels
from missions.boards.drawing import draw, draw_canvas
from skirmish.data import Size
from skirmish.services import plan_for
from tests.skirmish.table import choices

MARKERS = data.Objective, data.Crate, data.Ammunition, data.Relic, data.Enemy
MARKER_FILLS = {"#f2b33d": 13, "#a8d5b0": 11, "#ffffff": 15, "#c9a6f0": 17, "#a3271b": 15}
# Helvetica's digits, which are wider than its average letter.
LETTER = 0.556


def transformed(shape, transform):
    for name, arguments in reversed(re.findall(r"(\w+)\(([^)]*)\)", transform)):
        first, *rest = map(float, arguments.split())
        if name == "translate":
            shape = affinity.translate(shape, first, *rest)
        elif name == "rotate":
            shape = affinity.rotate(shape, first, origin=tuple(rest) or (0, 0))
        else:
            shape = affinity.scale(shape, first, first, origin=(0, 0))
    return shape


def written(element, transform=""):
    """The words of each label with its outline, and None with that of each marker."""
    transform += element.get("transform", "")
    if element.tag.endswith("text"):
        x, y, size = (float(element.get(name)) for name in ("x", "y", "font-size"))
        width = len(element.text) * size * LETTER
        left = x if element.get("text-anchor") == "start" else x - width / 2
        yield element.text, transformed(box(left, y - size * 0.85, left + width, y + size * 0.15), transform)
    elif element.tag.endswith("path") and (reach := MARKER_FILLS.get(element.get("fill"))):
        yield None, transformed(box(-reach, -reach, reach, reach), transform)
    for child in element:
        yield from written(child, transform)


def faults(svg):
    root = ElementTree.fromstring(svg)
    paper, found = box(*map(float, root.get("viewBox").split())), list(written(root))
    texts = [(words, shape) for words, shape in found if words]
    markers = [shape for words, shape in found if not words]
    yield from (f"{words} leaves the drawing" for words, shape in texts if not paper.contains(shape))
    for (one, first), (other, second) in combinations(texts, 2):
        if first.intersects(second):
            yield f"{one} overlaps {other}"
    for words, shape in texts:
        under = [marker for marker in markers if marker.intersects(shape)]
        is_mark = words.isdecimal() or words.isupper()
        its_number = len(under) == 1 and is_mark and under[0].centroid.distance(shape.centroid) < 1
        if under and not its_number:
            yield f"{words} overlaps a marker"


def check(board):
    with translation.override("it"):
        for svg in (draw(board, secrets=True), draw(board, secrets=False, columns=2), draw_canvas(board)):
            assert list(faults(svg)) == []


def captions(board):
    """What is written on each piece, by its place."""
    groups = ElementTree.fromstring(draw_canvas(board)).findall(".//{*}g[@data-piece]")
    found = {
        int(group.get("data-piece")): [one.text for one in group.findall(".//{*}text")] for group in groups
    }
    return [found[place] for place in range(len(board.pieces))]


def check_with_every_caption(board):
    check(board)
    bare = [piece for piece, words in zip(board.pieces, captions(board), strict=True) if not words]
    assert [piece for piece in bare if not isinstance(piece, data.Relic)] == []


@pytest.mark.parametrize("folder", ["starter_data", "sample_data"])
def test_the_boards_that_come_with_the_app(folder):
    missions = read_content("missions", folder)["missions"].values()
    boards = [msgspec.convert(mission["board"], data.Board) for mission in missions]
    assert len(boards) >= 3
    for board in boards:
        check_with_every_caption(board)


@pytest.mark.parametrize("size", Size)
def test_the_boards_of_skirmishes(size):
    for seed in range(6):
        check_with_every_caption(plan_for(choices(size=size), seed).board)


def test_pieces_on_one_spot_keep_their_numbers():
    pieces = data.Objective(x=0, y=0), data.Crate(x=0, y=0), data.Building(x=0, y=0), data.Crater(x=0, y=0)
    check(board := data.Board(30, 22, pieces))
    assert captions(board) == [["1"], ["1"], ["1", '↑3"'], ["1"]]


@pytest.mark.parametrize(("width", "depth"), [(30, 22), (120, 12), (12, 120)])
def test_a_crowded_board(width, depth):
    chance, kinds = Random(1), (*MARKERS, data.Building, data.Barricade, data.Crater)
    sliver = data.Zone(side="enemy", points=((0, 0), (1, 0), (0, 1)), secret=True)
    crowd = (chance.choice(kinds)(x=chance.randint(0, width), y=chance.randint(0, depth)) for _ in range(40))
    check(data.Board(width, depth, (sliver, *crowd)))


def test_a_heap_of_pieces_is_given_up_on(monkeypatch):
    tries = []
    is_free = labels.Room._is_free
    monkeypatch.setattr(labels, "_MOST_MISSES", 500)
    monkeypatch.setattr(labels.Room, "_is_free", lambda *asked: tries.append(1) or is_free(*asked))
    drawn = draw_canvas(data.Board(30, 22, (data.Building(x=5, y=5),) * data.MOST_PIECES))
    assert (list(faults(drawn)), len(tries) < 2000) == ([], True)
