from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.modules import MOMENTS, Screen, Slot, fills
from battles.pages.buttons import Button, button, encode, plain, toggle, weapon_of
from battles.pages.odds import Odds, odds_of
from engine.data import commands as do
from engine.game import Option
from engine.modules.buildings import rulings
from engine.modules.buildings.damage import FELL
from engine.modules.buildings.moves import ENTER, GO_OUT, MAN_THE_WALLS, STEP_BACK
from engine.modules.buildings.search import SEARCH
from engine.modules.buildings.shot_rolls import SHOOT
from engine.modules.buildings.town import BUILDINGS, INDOORS, MOST_BUILDINGS, ON_THE_WALLS, Size
from engine.modules.buildings.view import BuildingView, TownView
from engine.views.battle import BattleView
from engine.views.prompts import AttackView
from rulebook.modules import phrase
from rulebook.names import rule_name, rule_text
from rulebook.refusals import describe_objection

_FROM_INSIDE = (MAN_THE_WALLS, STEP_BACK, SEARCH, GO_OUT)

MOMENTS[FELL] = "building-2"


@dataclass
class Card:
    of: BuildingView
    damages: list[Button] = field(default_factory=list)
    corrections: list[Button] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return phrase(f"building.{self.of.building.size}")

    @property
    def held(self) -> int:
        return len(self.of.indoors + self.of.on_the_walls)


class Panel(NamedTuple):
    cards: list[Card]
    additions: list[Button]


@dataclass
class Moves:
    """What the acting unit may do: inside its own building, and about each of the others."""

    inside: list[Button] = field(default_factory=list)
    outside: dict[str, list[Button]] = field(default_factory=dict)
    forced: list[Button] = field(default_factory=list)


class Aimed(NamedTuple):
    card: Card
    attack: AttackView
    odds: Odds
    falls: str


def _town(screen: Screen) -> TownView:
    town: TownView = screen.view.modules[BUILDINGS]
    return town


def _title(number: int | str) -> str:
    return _("Building %(number)s") % {"number": number}


def _ruling(view: BattleView, rule: str, choice: str, text: str) -> Button:
    return Button(text, encode(do.Use(rule, next(iter(view.units)), choice=choice)), "small")


def _points(view: BattleView, rule: str, number: int, most: int) -> list[Button]:
    return [_ruling(view, rule, f"{number}:{n}", str(n)) for n in range(1, most + 1)]


@fills(BUILDINGS, Slot.PANEL, "buildings.html")
def _panel(screen: Screen) -> Panel | None:
    view, town = screen.view, _town(screen)
    panel = Panel([Card(one) for one in town.buildings], [])
    if not town.may_rule:
        return panel if panel.cards else None
    for card in panel.cards:
        building = card.of.building
        card.damages = _points(view, rulings.DAMAGE, building.number, building.left)
        card.corrections = _points(view, rulings.CORRECT, building.number, building.points)[::-1]
    if len(panel.cards) < MOST_BUILDINGS:
        panel.additions.extend(_ruling(view, rulings.ADD, size, phrase(f"building.{size}")) for size in Size)
    return panel


def _forced(view: BattleView, option: Option, use: do.Use) -> Button:
    assert option.objection is not None
    parts = (rule_name(use.rule), _title(use.choice), use.weapon and weapon_of(view, use.unit, use.weapon))
    text = f"{' · '.join(filter(None, parts))} — {describe_objection(option.objection)}"
    return replace(button(view, option), label=text)


@fills(BUILDINGS, Slot.TURN, "building_moves.html")
def _moves(screen: Screen) -> Moves | None:
    view, moves = screen.view, Moves()
    for option in screen.options:
        if not (isinstance(use := plain(option), do.Use) and use.rule in (*_FROM_INSIDE, ENTER, SHOOT)):
            continue
        text = rule_name(use.rule)
        if use.rule == SHOOT:
            text = _("Shoot: %(weapon)s") % {"weapon": weapon_of(view, use.unit, use.weapon)}
        offered = Button(text, encode(use), "small", rule_text(use.rule))
        if option.objection:
            moves.forced += [_forced(view, option, use)] if use.choice else []
        elif use.rule in _FROM_INSIDE:
            moves.inside.append(offered)
        else:
            moves.outside.setdefault(_title(use.choice), []).append(offered)
    return moves if moves.inside or moves.outside or moves.forced else None


@fills(BUILDINGS, Slot.THROW, "building_shot.html")
def _aimed(screen: Screen) -> Aimed | None:
    town = _town(screen)
    if town.shot is None:
        return None
    odds = odds_of(town.shot, 1)
    falls = odds.kill if any(bar.kills for bar in odds.bars) else ""
    return Aimed(Card(town.buildings[town.aimed_at - 1]), town.shot, replace(odds, kill=""), falls)


@fills(BUILDINGS, Slot.DRAWER, "building_places.html")
def _places(screen: Screen) -> list[tuple[str, list[Button]]]:
    """Tapping where the unit already is takes it outside."""
    town, unit = _town(screen), screen.view.units.get(screen.opened)
    if not (unit and unit.in_play and town.may_rule):
        return []

    def post(of: BuildingView, rule: str) -> Button:
        there = unit.who in (of.indoors if rule == INDOORS else of.on_the_walls)
        choice = rulings.OUTSIDE if there else f"{of.building.number}:{rule}"
        return toggle(rule_name(rule), do.Use(rulings.PLACE, unit.who.key, choice=choice), on=there)

    standing = (one for one in town.buildings if one.building.left)
    return [(_title(one.building.number), [post(one, INDOORS), post(one, ON_THE_WALLS)]) for one in standing]
