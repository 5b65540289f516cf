"""The PDF, measured."""

from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image

from campaign.printing.kits import mission_kit
from characters.services.sheets import set_portrait
from missions.boards.data import Barricade, Board, Building, Crater
from missions.boards.words import entries
from missions.needs.gathering import Needs
from missions.needs.miniatures import Miniatures, Part
from missions.printing.kit.document import print_kit
from missions.printing.kit.paper import PAPERS
from tests.campaign.world import build
from tests.printing.kit.measuring import Measured, fetch_kit
from tests.printing.kit.raid import raid

INCHES = {"a4": (8.268, 11.693), "letter": (8.5, 11)}


def printed(*pieces, units=(), paper="a4", title="Trial"):
    needs = Needs(list(units), terrain=entries(Board(120, 120, pieces)))
    return Measured(print_kit(title, needs, {}, PAPERS[paper], secrets=False))


def masters(world, paper="a4"):
    return fetch_kit(world.client(world.master), world.url("print_kit", raid(world).pk), "master", paper)


@pytest.mark.rule("KIT-1", "KIT-2")
@pytest.mark.parametrize("paper", PAPERS)
def test_an_inch_is_an_inch(world, paper):
    kit = masters(world, paper)
    for number, page in enumerate(kit.pages):
        assert (page.mediabox.width / 72, page.mediabox.height / 72) == pytest.approx(
            INCHES[paper], abs=0.001
        )
        at_the_foot = {one.sides for one in kit.strokes if one.page == number and one.box[3] < 0.9}
        assert {(0, 4), (0, 3.937)} <= at_the_foot
    [mill], [crater] = kit.saying('Building 1: Mill 6" × 4" 5" high'), kit.saying("Crater 1")
    assert (mill.sides, crater.sides) == ((4, 6), (3, 3))
    assert [cut.sides for cut in kit.saying("Objective 1 Pump")] == [(1, 1)]


@pytest.mark.rule("KIT-2")
def test_the_rulers_halves_have_a_mark_at_each_of_twelve_inches():
    kit = printed()
    [first], [second] = kit.saying('1" 2" 3" 4" 5" 6"'), kit.saying('7" 8" 9" 10" 11" 12"')
    for half in (first, second):
        marks = [one.points[0] for one in kit.strokes_on(half) if one.sides == (0, 0.26)]
        assert [round(dist(half.points[0], mark), 3) for mark in marks] == [0, 1, 2, 3, 4, 5, 6]
    assert first.sides[1] > second.sides[1] == 6


def folds(kit, cut):
    """The dashed line's middle, and how far the dotted ones are from it."""
    lines = [one for one in kit.strokes_on(cut) if one.dash]
    middles = [tuple((a + b) / 2 for a, b in zip(*one.points, strict=True)) for one in lines]
    [ridge] = [middle for middle, one in zip(middles, lines, strict=True) if one.dash > 2]
    left, bottom, right, top = cut.box
    assert ridge == pytest.approx(((left + right) / 2, (bottom + top) / 2), abs=0.002)
    assert len({one.sides for one in lines}) == 1
    return ridge, [round(dist(ridge, middle), 3) for middle in middles if middle != ridge]


@pytest.mark.rule("KIT-2")
def test_a_folded_standee_is_upright_on_both_faces_and_stands_on_an_inch(world):
    Image.new("RGB", (60, 90), "red").save(jpeg := BytesIO(), "JPEG")
    set_portrait(world.slot(2).character, jpeg.getvalue())
    kit = masters(world)
    assert len({kit.marks_on(cut)[0].up[0] == 0 for cut in kit.standees}) == 2, "some lie on their side"
    for cut in kit.standees:
        ridge, tabs = folds(kit, cut)
        assert tabs == [1.35, 1.35]
        halves = {}
        for text, at, up, right in kit.marks_on(cut):
            below_the_ridge = sum((r - a) * u for r, a, u in zip(ridge, at, up, strict=True))
            assert below_the_ridge > 0, f"{text} would be upside down"
            assert right == (up[1], -up[0]), f"{text} is mirrored"
            halves.setdefault(up, []).append((text, round(below_the_ridge, 2)))
        front, back = halves.values()
        assert front == back
    [pictured] = kit.saying("<picture>")
    assert pictured in kit.saying(world.slot(2).character.name)


@pytest.mark.rule("KIT-2")
@pytest.mark.parametrize(("width", "depth", "lengths"), [(3, 0.5, [3]), (1, 4, [4]), (24, 0.5, [8, 8, 8])])
def test_a_folded_barricade_covers_its_footprint(width, depth, lengths):
    kit = printed(Barricade(x=30, y=30, width=width, depth=depth))
    walls = kit.saying("Barricade 1")
    assert [wall.sides[1] for wall in walls] == lengths
    for wall in walls:
        assert wall.sides[0] - sum(folds(kit, wall)[1]) == pytest.approx(min(width, depth))


def test_a_barricade_too_deep_to_fold_is_a_footprint_and_a_wall():
    kit = printed(Barricade(x=30, y=30, width=5, depth=4))
    assert [cut.sides for cut in kit.saying("Barricade 1")] == [(4, 5), (2.4, 5)]


@pytest.mark.rule("KIT-1")
@pytest.mark.parametrize("paper", PAPERS)
def test_terrain_larger_than_a_sheet_is_tiled_or_says_that_it_is_not_printed(paper):
    hall, city = Building(x=30, y=30, width=5, depth=18), Building(x=60, y=60, width=40, depth=30)
    kit = printed(hall, city, Crater(x=30, y=30, diameter=12), paper=paper)
    assert [cut.sides for cut in kit.saying('5" × 18" 3" high')] == [(5, 9)] * 2
    assert [cut.sides for cut in kit.saying('12" across')] == [(6, 6)] * 4
    assert kit.saying("Building 2") == kit.saying('40" × 30" 3" high Too large to print') != []


@pytest.mark.rule("KIT-1")
@pytest.mark.parametrize("paper", PAPERS)
def test_each_starter_mission_fits_on_eight_sheets_with_no_piece_over_another(db, paper):
    world = build(open_stage=False, story=True)
    assert (world.campaign.slots.count(), world.campaign.planned_missions.count()) == (6, 8)
    width, height = INCHES[paper]
    for planned in world.campaign.planned_missions.all():
        needs = mission_kit(world.campaign, planned.mission).masters
        kit = Measured(print_kit("Trial", needs, {}, PAPERS[paper], secrets=True))
        assert len(kit.pages) <= 8, planned
        assert len(kit.standees) == sum(unit.models for unit in needs.units)
        for left, bottom, right, top in (cut.box for cut in kit.cuts):
            assert min(left, width - right, height - top, bottom - 0.6) > 0.34
        for one, other in combinations(kit.cuts, 2):
            a, b = one.box, other.box
            overlap = min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1]))
            assert one.page != other.page or overlap < 0.002


def test_peoples_words_stay_text_and_stay_on_their_piece():
    names = ('#panic("x") *a* <b>', "W" * 17, "Niccolò Massimiliano Dell'Ombra di Montefeltro, detto T’au")
    kit = printed(
        Building(x=9, y=9, width=1, depth=3, label="$x$ #y"),
        units=[Miniatures(Part.ENEMY, name, name, number=94) for name in names],
        title="#[ = title",
    )
    assert all(text in kit for text in ("$x$ #y", "#[ = title"))
    assert [kit.saying(name) for name in names] == [[cut] for cut in kit.standees]


def test_a_kit_that_is_typeset_in_parts_is_whole():
    kit = printed(*[Building(x=9, y=9, width=7, depth=10)] * 11)
    assert len(kit.pages) == 12
    assert "Kit · 12 / 12" in kit
    assert len(kit.saying('7" × 10"')) == 11
