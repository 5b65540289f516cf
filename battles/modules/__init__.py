"""What the optional modules add to a battle's pages. A module that adds something has a file here."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import NamedTuple

from engine.game import Option
from engine.views.battle import BattleView


class Slot(StrEnum):
    # A panel of its own, on all three screens. On the shared one the template is given `plain`.
    PANEL = "panel"
    # In the card of an open turn, and of an open throw.
    TURN = "turn"
    THROW = "throw"
    # In the card of an open throw, even for those who are not throwing.
    REACTION = "reaction"
    # In the card of an open question, in place of its plain answers.
    ANSWERS = "answers"
    # Above the dice for initiative.
    INITIATIVE = "initiative"
    # Under the heading of the goals.
    SCORE = "score"
    # In a unit's drawer.
    DRAWER = "drawer"


class Screen(NamedTuple):
    """All that a part is made from. `opened` is the unit in the drawer."""

    view: BattleView
    options: list[Option]
    opened: str


class Part(NamedTuple):
    """A module's piece of a page. Its template finds the data in `it`."""

    template: str
    data: object


Maker = Callable[[Screen], object]
_makers: dict[tuple[str, Slot], tuple[str, Maker]] = {}


# The numbers of the objectives that a module gives points for holding.
CONTESTED: dict[str, Callable[[BattleView], Iterable[int]]] = {}
# The events that the shared screen holds for a moment, each with its icon.
MOMENTS: dict[str, str] = {}


def fills(module: str, slot: Slot, template: str) -> Callable[[Maker], Maker]:
    """Registers a function that gives a slot's data.

    The template is in `templates/battles/modules/`, and is left out when the data is empty.
    """

    def register(maker: Maker) -> Maker:
        _makers[module, slot] = f"battles/modules/{template}", maker
        return maker

    return register


@cache
def _load() -> None:
    for file in iter_modules(__path__):
        import_module(f"{__name__}.{file.name}")


def contested(view: BattleView) -> set[int]:
    _load()
    return {n for module in view.house_rules.modules if module in CONTESTED for n in CONTESTED[module](view)}


def moment_icons() -> dict[str, str]:
    _load()
    return MOMENTS


def parts(screen: Screen) -> dict[str, list[Part]]:
    _load()
    found: dict[str, list[Part]] = {slot.value: [] for slot in Slot}
    for (module, slot), (template, maker) in _makers.items():
        if module in screen.view.house_rules.modules and (data := maker(screen)):
            found[slot].append(Part(template, data))
    return found
