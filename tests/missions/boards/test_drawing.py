from xml.etree import ElementTree

import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from missions.boards import data
from missions.boards.drawing import draw
from tests.stratagems.library import AWKWARD

STRIP = ((24, 0), (30, 0), (30, 22), (24, 22))
PLACED = (data.Objective, data.Crate, data.Ammunition, data.Enemy, data.Crater, data.Barricade, data.Building)
placed = st.builds(
    lambda kind, x, y, secret: kind(x=x, y=y, secret=secret),
    st.sampled_from((*PLACED, data.Rubble)),
    st.integers(0, 30),
    st.integers(0, 22),
    st.booleans(),
)
zones = st.builds(
    data.Zone, side=st.sampled_from(("party", "enemy")), points=st.just(STRIP), secret=st.booleans()
)


def lines(*pieces, secrets=True):
    drawn = ElementTree.fromstring(draw(data.Board(30, 22, pieces), secrets=secrets))
    return [element.text for element in drawn.findall(".//{*}text")]


@settings(max_examples=25)
@given(st.lists(placed | zones, max_size=10))
def test_the_players_map_does_not_depend_on_secrets(pieces):
    whole = data.Board(30, 22, tuple(pieces))
    public = data.Board(30, 22, tuple(piece for piece in pieces if not piece.secret))
    assert draw(whole, secrets=False) == draw(public, secrets=True)
    assert (draw(whole, secrets=True) == draw(public, secrets=True)) == (whole == public)


def test_master_and_players_call_a_piece_by_the_same_number():
    pieces = data.Crate(x=1, y=1, secret=True), data.Crate(x=5, y=5, label="Rossa")
    assert {"Crate 1: Rossa", "Crate 2 (secret)"} <= set(lines(*pieces))
    assert "Crate 1: Rossa" in lines(*pieces, secrets=False)


@pytest.mark.parametrize(
    ("piece", "expected"),
    [
        (data.Objective(x=24, y=4.5), ['Centre: 6" from the right · 4.5" from the top']),
        (data.Crater(x=5, y=20), ['4" across', 'Centre: 5" from the left · 2" from the bottom']),
        (
            data.Building(x=25, y=17, rotation=90),
            ['4" × 6" · 3" high', 'Corner: 3" from the right · 2" from the bottom'],
        ),
        (data.Rubble(x=1, y=1), ['4" × 3"', 'Centre: 1" from the left · 1" from the top']),
        (
            data.Barricade(x=10, y=5, width=4, rotation=30),
            [
                '4" × 0.5" · turned 30°',
                'Corner: 8.5" from the left · 3.75" from the top',
                'Corner: 11.75" from the left · 5.75" from the top',
            ],
        ),
        (data.Zone(side="enemy", points=STRIP), ["Enemy zone", 'Within 6" of the right edge']),
        (
            data.Zone(side="party", points=((0, 0), (12, 22), (0, 22))),
            ["Party zone", 'Corner: 12" from the left · 0" from the bottom'],
        ),
    ],
)
def test_the_legend_measures_from_the_nearest_edges(piece, expected):
    assert lines(piece)[-len(expected) :] == expected


def test_a_label_stays_text_and_nothing_is_styled_or_fetched():
    piece = data.Crate(x=1, y=1, label=AWKWARD)
    assert f"Crate 1: {AWKWARD}" in lines(piece)
    drawn = draw(data.Board(30, 22, (piece, *(kind(x=9, y=9) for kind in PLACED))), secrets=True)
    assert not any(word in drawn for word in ("style", "href", "<b>", "url(", "class="))


def test_italian_commas_stay_out_of_the_geometry():
    with translation.override("it"):
        drawn = draw(data.Board(30, 22, (data.Crater(x=4.5, y=4, diameter=2.5),)), secrets=True)
    assert "2,5&quot;" in drawn
    assert 'r="22.33"' in drawn


def test_the_sheet_for_paper_holds_the_same_legend_in_two_columns():
    board = data.Board(30, 22, tuple(kind(x=9, y=9) for kind in PLACED))
    sheet = ElementTree.fromstring(draw(board, secrets=True, columns=2))
    rows = [row for row in sheet.findall("{*}g") if row.get("transform").startswith("translate")]
    assert [row.get("transform").split()[0] for row in rows] == ["translate(0"] * 4 + ["translate(600"] * 3
    assert {line.text for row in rows for line in row.findall("{*}text")} <= set(lines(*board.pieces))
