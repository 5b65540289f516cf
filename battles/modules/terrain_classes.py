from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.modules import Screen, Slot, fills
from battles.modules.sightlines import SightCard, sight_card
from battles.pages.buttons import marks
from engine.modules.terrain_classes import FEATURE, SOFT_COVER, TERRAIN_CLASSES, Ground, pace
from engine.modules.unit_types import UNIT_TYPE, UnitType
from engine.views.prompts import InstructionView
from engine.views.units import UnitView
from rulebook.log_lines import inches
from rulebook.modules import phrase


class Paces(NamedTuple):
    """Each distance, the longest first, with the kinds of ground that give it."""

    unit: UnitView
    rows: list[tuple[str, str]]


@fills(TERRAIN_CLASSES, Slot.THROW, "sight.html")
def _line_of_sight(screen: Screen) -> SightCard | None:
    if card := sight_card(screen, TERRAIN_CLASSES, FEATURE, "ground_exposed"):
        card.toggles = marks(screen.view, card.target.key, SOFT_COVER)
        card.note = _("Here a half hidden target has body cover: 1 more to wound, and no better save.")
    return card


def _paces(unit: UnitView, move: float) -> Paces:
    kind = UnitType(UNIT_TYPE.read(unit.traits))
    grounds: dict[float, list[str]] = {}
    for ground in Ground:
        grounds.setdefault(pace(kind, ground, move, unit.longest_move), []).append(phrase(f"ground.{ground}"))
    longest_first = sorted(grounds.items(), reverse=True)
    return Paces(
        unit, [(inches(far) if far else _("Impassable"), ", ".join(on)) for far, on in longest_first]
    )


@fills(TERRAIN_CLASSES, Slot.TURN, "paces.html")
def _in_its_turn(screen: Screen) -> Paces | None:
    turn = screen.view.turn
    return (
        _paces(screen.view.units[turn.unit], turn.inches) if turn and turn.inches and not turn.moved else None
    )


@fills(TERRAIN_CLASSES, Slot.PANEL, "paces_panel.html")
def _for_whoever_moves_it(screen: Screen) -> Paces | None:
    prompt = screen.view.prompt
    told = prompt.instruction if isinstance(prompt, InstructionView) else None
    return _paces(screen.view.units[told.unit], told.inches) if told and told.inches else None
