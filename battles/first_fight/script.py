"""The fight as `content/` writes it, in the active language."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from common.content import read_content
from engine.data.commands import Command
from engine.data.dice import Dice
from engine.data.setup import Setup

Point = tuple[float, float]
Picture = Literal["board", "sheet", "order", "dice", "log", "table", "prize", "recap"]


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One screen. With a `tap` it shows the turn card and waits for that, and otherwise it has a `button`.

    `or_tap` is taken as if it were the `tap`. With `once`, a roll stops after one throw. The enemy `then`
    plays, and both use up the `dice`. `at` moves units on the drawing as the step opens.
    """

    title: str
    text: str
    shows: tuple[Picture, ...] = ("board",)
    phase: Literal["", "action", "move", "shoot", "charge", "fight"] = ""
    at: dict[str, Point] = {}
    ask: str = ""
    button: str = ""
    tap: list[Command] = []
    or_tap: list[Command] = []
    once: bool = False
    then: list[Command] = []
    dice: tuple[int, ...] = ()
    nudges: dict[str, str] = {}


class Board(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """In inches. `base` is the width of a miniature's, since distances run from edge to edge."""

    width: int
    depth: int
    base: float
    barricade: Point
    crate: Point


class Crate(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    face: int
    weapon: str


class Script(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    setup: Setup
    board: Board
    crate: Crate
    steps: dict[str, Step]
    nudges: dict[str, str]
    recap: dict[str, tuple[str, str]]

    @property
    def hero(self) -> str:
        return self.setup.party[0].key


def _with_dice_read(weapon: Mapping[str, Any]) -> dict[str, Any]:
    return {**weapon, **{name: Dice.parse(weapon[name]) for name in ("attacks", "damage")}}


def read_script() -> Script:
    content = read_content("battles.first_fight", "content")
    for sheet in (*content["setup"]["party"], *content["setup"]["profiles"]):
        sheet["weapons"] = [_with_dice_read(weapon) for weapon in sheet["weapons"]]
    return msgspec.convert(content, Script)
