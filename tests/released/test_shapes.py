from typing import Literal

import pytest
from msgspec import defstruct, json

from tests.released import files, shapes

DICE, SIDE = ("dice", int, 1), ("side", Literal["squad", "enemy"], "squad")


@pytest.mark.parametrize("folder", files.folders_with(files.SHAPES))
def test_no_stored_name_or_default_has_changed(folder):
    """If one must, write its upgrade, and have these tests say where the value has gone."""
    released = files.read_json(folder, files.SHAPES)
    assert list(shapes.Comparison(released, shapes.describe()).breaks()) == []


def described(*fields, name="Aim", tag="aim"):
    steps = tuple[defstruct(name, fields, tag=tag) | defstruct("Other", [], tag="other"), ...]
    [root], parts = json.schema_components([steps], ref_template="{name}")
    return {"roots": {"stack": root}, "parts": parts, "rules": [], "traits": {}}


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (described(DICE, SIDE, ("more", int, 0), name="Renamed"), []),
        (described(DICE, SIDE, tag="aiming"), ["stack[0] can no longer be 'aim'"]),
        (described(("count", int, 1), SIDE), ["stack[0].dice is gone"]),
        (described(("dice", int, 2), SIDE), ["stack[0].dice has another default"]),
        (described(("dice", str, 1), SIDE), ["stack[0].dice can no longer be integer"]),
        (described(DICE, ("side", Literal["squad"], "squad")), ["stack[0].side can no longer be 'enemy'"]),
        (described(("more", int), DICE, SIDE), ["stack[0].more is now required"]),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(changed, breaks):
    assert list(shapes.Comparison(described(DICE, SIDE), changed).breaks()) == breaks
