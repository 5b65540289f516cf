from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.core.hooks import RULES, Family, rules_of
from engine.core.modules import VIEWS
from engine.data.attached import Until
from engine.data.base import Data
from engine.data.battle import Battle, Ending, Phase, Running, Thrown
from engine.data.cards import Card
from engine.data.commands import Seat
from engine.data.dice import Roll
from engine.data.numbers import Number
from engine.data.prompts import Purpose
from engine.data.scenes import Script, Shown
from engine.data.setup import HouseRules, Marker, Wave
from engine.procedures.engagement import holder
from engine.procedures.movement import allowance, consolidation
from engine.procedures.volley import in_volley, row_of_enemies
from engine.rules.auras import auras
from engine.rules.reroll import likely_dice
from engine.skirmish import Outcome, outcome
from engine.views.goals import GoalView, view_goals
from engine.views.prompts import PromptView, view_prompt
from engine.views.units import UnitView, Who, sees, view_unit, weapon_name, who


class TurnView(Data, frozen=True):
    unit: str
    phase: Phase
    begun: bool
    moved: bool
    inches: float | None
    consolidation: Number


class MarkerView(Data, frozen=True):
    who: Who
    taken_by: Who | None
    near: tuple[str, ...]
    held_by: Who | None


class ThrownView(Data, frozen=True):
    """A PG's throw that can be re-rolled. `fresh` and `likely` are positions in the roll."""

    unit: str
    purpose: Purpose
    roll: Roll | None
    summed: bool
    fresh: tuple[int, ...]
    likely: tuple[int, ...]


class RunningView(Data, frozen=True):
    key: str
    card: Card
    starts: int
    until: Until | None
    target: Who | None
    weapon: str | None = None
    rule: str = ""


class HandCard(Data, frozen=True):
    index: int
    card: Card


class Behind(Data, frozen=True):
    """Behind the master's screen."""

    hand: tuple[HandCard, ...]
    deck: int
    discards: int
    profiles: tuple[Who, ...]
    waves: tuple[Wave, ...]
    row: tuple[str, ...]
    secret_markers: tuple[Who, ...] = ()
    lurkers: tuple[str, ...] = ()
    script: Script | None = None


class BattleView(Data, frozen=True):
    """`tactics` says, for each PG, which of them are still unspent.

    `loans` says, for a dead PG, which unit its player runs.
    """

    round: int
    house_rules: HouseRules
    ending: Ending | None
    units: dict[str, UnitView]
    order: tuple[str, ...]
    done: tuple[str, ...]
    turn: TurnView | None
    prompt: PromptView | None
    volley: bool
    goals: tuple[GoalView, ...]
    markers: tuple[MarkerView, ...]
    tactics: dict[str, dict[str, bool]]
    thrown: tuple[ThrownView, ...]
    running: tuple[RunningView, ...]
    cards_in_hand: int
    master: Behind | None
    referee: bool = False
    outcome: Outcome | None = None
    modules: dict[str, Any] = {}
    loans: dict[str, str] = {}
    shown: tuple[Shown, ...] = ()
    stand_in: bool = False


def _turn(battle: Battle, seat: Seat) -> TurnView | None:
    turn, unit = battle.turn, battle.acting
    if not (turn and unit and battle.knows(seat, unit.key)):
        return None
    inches = allowance(battle, unit) if sees(battle, seat, unit.key) else None
    return TurnView(unit.key, turn.phase, turn.begun, turn.moved, inches, consolidation(battle, unit))


def _known(battle: Battle, seat: Seat, keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(key for key in keys if battle.knows(seat, key))


def _marker(battle: Battle, seat: Seat, marker: Marker) -> MarkerView:
    marker = replace(marker, near=_known(battle, seat, marker.near))
    held_by = holder(battle, marker)
    return MarkerView(
        who=who(battle, marker.key),
        taken_by=who(battle, marker.taken_by) if marker.taken_by else None,
        near=marker.near,
        held_by=who(battle, held_by.key) if held_by else None,
    )


def _thrown(thrown: Thrown) -> ThrownView:
    throw, roll = thrown.throw, thrown.roll
    fresh, likely = (sorted(roll.fresh()), likely_dice(throw, roll)) if roll else ([], [])
    return ThrownView(throw.unit, throw.purpose, roll, throw.group > 1, tuple(fresh), tuple(likely))


def _running(battle: Battle, seat: Seat, running: Running) -> RunningView:
    target = who(battle, running.target) if running.target else None
    weapon = weapon_name(battle, seat, running.target, running.weapon)
    return RunningView(running.key, running.card, running.starts, running.until, target, weapon, running.rule)


def _shown(battle: Battle, seat: Seat) -> tuple[Shown, ...]:
    shown = battle.script.shown if battle.script else ()
    return tuple(one for one in shown if one.is_for(seat))


def _behind(battle: Battle) -> Behind:
    cards = battle.cards
    return Behind(
        hand=tuple(HandCard(index, cards.all[index]) for index in cards.hand),
        deck=len(cards.deck),
        discards=len(cards.discards),
        profiles=tuple(Who(sheet.key, sheet.name) for sheet in battle.profiles),
        waves=battle.waves,
        row=tuple(unit.key for unit in row_of_enemies(battle)),
        secret_markers=tuple(Who(m.key, m.label, m.number, marker=m.kind) for m in battle.secret_markers),
        lurkers=tuple(key for key in battle.lurkers if battle.units[key].lurking),
        script=battle.script,
    )


def view(battle: Battle, seat: Seat) -> BattleView:
    seat, with_auras = battle.with_loans(seat), any(auras(battle))
    return BattleView(
        round=battle.round,
        house_rules=battle.house_rules,
        ending=battle.ending,
        units={
            key: view_unit(battle, seat, battle.units[key], with_auras=with_auras)
            for key in _known(battle, seat, battle.units)
        },
        order=_known(battle, seat, battle.order),
        done=_known(battle, seat, battle.done),
        turn=_turn(battle, seat),
        prompt=view_prompt(battle, seat),
        volley=in_volley(battle),
        goals=view_goals(battle, seat),
        markers=tuple(_marker(battle, seat, marker) for marker in battle.markers),
        tactics={
            unit.key: {
                h.rule: bool(h.uses) for h in rules_of(battle, unit) if RULES[h.rule].family == Family.TACTIC
            }
            for unit in battle.party
        },
        thrown=tuple(map(_thrown, battle.thrown)),
        running=tuple(
            _running(battle, seat, running)
            for running in battle.cards.running
            if battle.knows(seat, running.target)
        ),
        cards_in_hand=len(battle.cards.hand),
        master=_behind(battle) if seat.master else None,
        referee=seat.referee,
        stand_in=battle.stand_in,
        loans=battle.loans,
        shown=_shown(battle, seat),
        outcome=outcome(battle) if battle.skirmish else None,
        modules={
            id_: VIEWS[id_](battle.as_known_to(seat), seat)
            for id_ in battle.house_rules.modules
            if id_ in VIEWS
        },
    )
