import json

import msgspec
import pytest

from missions.boards import data


def board(*pieces, width=30):
    return data.decode(json.dumps({"width": width, "depth": 22, "pieces": pieces}))


def zone(*points):
    return {"kind": "zone", "side": "party", "points": points}


def test_only_enemies_are_secret_unless_told():
    made = board({"kind": "enemy", "x": 1, "y": 1}, {"kind": "crate", "x": 30, "y": 22})
    assert [piece.secret for piece in made.pieces] == [True, False]
    assert data.decode(data.encode(made)) == made


def test_a_block_turns_clockwise_about_its_centre():
    turned = data.Building(x=10, y=10, width=6, depth=2, rotation=90)
    assert turned.corners() == ((11, 7), (11, 13), (9, 13), (9, 7))


def test_a_zone_may_be_stepped_or_have_a_corner_on_a_straight_edge():
    stepped = zone((0, 0), (4, 0), (4, 11), (8, 11), (8, 22), (0, 22), (0, 11))
    assert board(stepped).count(data.Zone) == 1


@pytest.mark.parametrize(
    "piece",
    [
        {"kind": "crate", "x": 30.5, "y": 1},
        {"kind": "crate", "x": -1, "y": 1},
        {"kind": "crate", "x": float("nan"), "y": 1},
        {"kind": "crate", "x": 1, "y": 1, "height": 2},
        {"kind": "crate", "x": 1, "y": 1, "label": "a\0b"},
        {"kind": "crate", "x": 1, "y": 1, "label": "a" * 41},
        {"kind": "building", "x": 1, "y": 1, "height": 0},
        {"kind": "river", "x": 1, "y": 1},
        zone((0, 0), (5, 5)),
        zone((0, 0), (5, 5), (9, 9)),
        zone((0, 0), (5, 5), (5, 0), (0, 9)),
        zone((0, 0), (5, 0), (5, 23)),
    ],
)
def test_an_unsound_piece_is_refused(piece):
    with pytest.raises(msgspec.DecodeError):
        board(piece)


@pytest.mark.parametrize("width", [11.5, 120.5])
def test_a_board_has_limits(width):
    with pytest.raises(msgspec.ValidationError):
        board(width=width)
