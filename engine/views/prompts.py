from msgspec.structs import replace

from engine.core.hooks import Query
from engine.core.shock import wounds_left
from engine.core.steps import open_prompt, top
from engine.core.values import value
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Order, Seat
from engine.data.numbers import Number
from engine.data.prompts import (
    Fact,
    Initiative,
    Instruction,
    Orders,
    Pick,
    Purpose,
    Question,
    Strike,
    Throw,
    Topic,
)
from engine.data.stats import Stat
from engine.data.unit import Reason, Unit
from engine.procedures.allocation import allocation_for, models_apart, queue_of
from engine.procedures.attack import Aim, objection_to
from engine.procedures.attack_rolls import roll_asked
from engine.procedures.charge import charge_numbers
from engine.procedures.charge_range import ChargeNumbers
from engine.procedures.friendly_fire import allies_at_risk
from engine.procedures.numbers import ToHarm, ToHit, facts_of, query_of, to_harm, to_hit
from engine.procedures.salvo import alternatives
from engine.procedures.scenes import SCENES
from engine.rules.auras import AURA
from engine.views.events import visible_need
from engine.views.units import Who, measures, sees, who


class AlongView(Data, frozen=True):
    """A weapon that goes along with the declared one. `Split` changes it, if it is `mine`.

    With no `target` it holds back. `targets` are those that it could have, and `modes` its keys and names.
    """

    weapon_key: str
    weapon: str
    range: int | None
    target: Who | None
    targets: tuple[str, ...]
    modes: tuple[tuple[str, str], ...]
    facts: tuple[Fact, ...]
    to_hit: ToHit | None
    to_harm: ToHarm | None
    mine: bool = True


class AttackView(Data, frozen=True):
    """`to_hit` needs the attacker in the open, `save` the target, and `to_harm` both.

    So does `losses`: the numbers of PF that the target may yet lose. `falling` has the numbers of its models
    in the order that they fall, where a module tells them apart, and `apart` the PF of any that can be hurt
    out of turn.
    """

    attacker: Who
    target: Who
    weapon_key: str
    weapon: str
    ranged: bool
    range: int | None
    reaction: str
    to_hit: ToHit | None
    to_harm: ToHarm | None
    save: Number | None
    at_risk: tuple[Who, ...]
    losses: tuple[int, ...] = ()
    falling: tuple[int, ...] = ()
    apart: tuple[tuple[int, int], ...] = ()
    along: tuple[AlongView, ...] = ()


class _PromptView(Data, frozen=True, tag_field="prompt"):
    mine: bool


class ThrowView(_PromptView, frozen=True, tag="throw"):
    purpose: Purpose
    unit: Who
    target: Who | None
    count: int
    sides: int
    spare: int
    need: Number | None
    rule: str
    label: str
    reroll: bool
    opening: bool
    takes_result: bool
    facts: tuple[Fact, ...]
    attack: AttackView | None
    charge: ChargeNumbers | None
    has_hit: bool = False
    bonus: int = 0


class DueView(Data, frozen=True):
    units: tuple[Who, ...]
    reasons: tuple[Reason, ...]
    mine: bool


class InitiativeView(_PromptView, frozen=True, tag="initiative"):
    due: tuple[DueView, ...]


class QuestionView(_PromptView, frozen=True, tag="question"):
    topic: Topic
    unit: Who
    target: Who | None
    high: int | None
    likely: int
    inches: int | None
    rule: str = ""
    choices: tuple[str, ...] = ()


class PickView(_PromptView, frozen=True, tag="pick"):
    topic: Topic
    unit: Who | None
    among: tuple[Who, ...]
    many: bool
    inches: int
    label: str
    rule: str = ""
    ticked: tuple[str, ...] = ()
    centre: Who | None = None


class InstructionView(_PromptView, frozen=True, tag="instruction"):
    """It holds distances of the unit, so only whoever moves the miniature gets the `instruction`."""

    unit: Who
    instruction: Instruction | None


class OrdersView(_PromptView, frozen=True, tag="orders"):
    standing: tuple[Order, ...]
    destinations: tuple[Who, ...]


PromptView = ThrowView | InitiativeView | QuestionView | PickView | InstructionView | OrdersView


def _apart(battle: Battle, unit: Unit) -> tuple[tuple[int, int], ...]:
    living = (index for index in models_apart(battle, unit) if index in unit.living_models)
    return tuple((index + 1, wounds_left(Query(battle, unit), unit.models[index])) for index in living)


def _along(battle: Battle, seat: Seat, first: Strike, strike: Strike) -> AlongView:
    unit = battle.units[strike.attacker]
    weapon, query = unit.weapon(strike.weapon), query_of(battle, strike) if strike.target else None
    seen = query if sees(battle, seat, unit.key) else None
    foes = [first.target] if first.reaction else [foe.key for foe in battle.foes(unit)]
    modes = alternatives(unit, first.weapon, weapon.key)
    return AlongView(
        weapon_key=weapon.key,
        weapon=weapon.name,
        range=value(Query(battle, unit, weapon), Stat.RANGE).value if weapon.ranged else None,
        target=who(battle, strike.target) if strike.target else None,
        targets=tuple(
            key
            for key in foes
            if battle.knows(seat, key) and not objection_to(battle, replace(strike, target=key))
        ),
        modes=tuple((key, unit.weapon(key).name) for key in modes if key != weapon.key),
        facts=facts_of(battle, strike) if strike.target else (),
        to_hit=to_hit(seen) if seen and sees(battle, seat, strike.target) else None,
        to_harm=to_harm(seen) if seen and sees(battle, seat, strike.target) else None,
    )


def _all_along(battle: Battle, seat: Seat) -> tuple[AlongView, ...]:
    step = top(battle)
    if not isinstance(step, Aim):
        return ()
    weapons = tuple(_along(battle, seat, step.strike, strike) for strike in step.along(battle))
    if seat.runs(step.strike.attacker):
        return weapons
    return tuple(
        replace(one, mine=False, range=None, targets=(), modes=(), facts=()) for one in weapons if one.target
    )


def _attack(battle: Battle, seat: Seat, throw: Throw, strike: Strike) -> AttackView:
    query, target = query_of(battle, strike), battle.units[strike.target]
    queue = queue_of(battle, target, query.weapon) if allocation_for(battle, target) else ()
    weapon, harm = query.unit.weapon(strike.weapon), to_harm(query)
    attacker_seen, target_seen = sees(battle, seat, strike.attacker), sees(battle, seat, strike.target)
    return AttackView(
        attacker=who(battle, strike.attacker),
        target=who(battle, strike.target),
        weapon_key=weapon.key,
        weapon=weapon.name,
        ranged=weapon.ranged,
        range=value(query, Stat.RANGE).value if weapon.ranged and attacker_seen else None,
        reaction=strike.reaction,
        to_hit=to_hit(query) if attacker_seen else None,
        to_harm=harm if attacker_seen and target_seen else None,
        save=visible_need(battle, seat, harm.save, Purpose.SAVE, strike.target, strike.attacker),
        at_risk=tuple(who(battle, key) for key in allies_at_risk(battle, strike)),
        losses=tuple(roll_asked(battle, strike).losses(battle))
        if attacker_seen and target_seen and throw.takes_result
        else (),
        falling=tuple(index + 1 for index in queue),
        apart=_apart(battle, target) if target_seen else (),
        along=_all_along(battle, seat),
    )


def _throw(battle: Battle, seat: Seat, throw: Throw) -> ThrowView:
    seen = measures(battle, seat, throw.unit)
    charging = throw.purpose == Purpose.CHARGE and seen
    return ThrowView(
        mine=seat.runs(*throw.seats),
        purpose=throw.purpose,
        unit=who(battle, throw.unit),
        target=who(battle, throw.target) if throw.target else None,
        count=throw.count,
        sides=throw.sides,
        spare=throw.spare,
        need=visible_need(battle, seat, throw.need, throw.purpose, throw.unit, throw.target),
        rule=throw.rule,
        label=throw.label,
        reroll=throw.reroll,
        opening=throw.opening,
        takes_result=throw.takes_result,
        facts=throw.facts if seen else (),
        attack=_attack(battle, seat, throw, throw.strike) if throw.strike else None,
        charge=charge_numbers(battle, battle.units[throw.unit]) if charging else None,
        has_hit=throw.has_hit,
        bonus=throw.bonus,
    )


def view_prompt(battle: Battle, seat: Seat) -> PromptView | None:
    def whos(keys: tuple[str, ...]) -> tuple[Who, ...]:
        return tuple(who(battle, key) for key in keys if battle.knows(seat, key))

    prompt = open_prompt(battle)
    if not all(battle.knows(seat, getattr(prompt, field, "")) for field in ("unit", "target")):
        return None
    match prompt:
        case Throw():
            return _throw(battle, seat, prompt)
        case Initiative():
            due = (DueView(whos(d.units), d.reasons, seat.runs(d.units[0])) for d in prompt.due)
            return InitiativeView(seat.runs(*prompt.seats), tuple(one for one in due if one.units))
        case Question():
            seen = measures(battle, seat, prompt.unit)
            return QuestionView(
                mine=seat.runs(*prompt.seats),
                topic=prompt.topic,
                unit=who(battle, prompt.unit),
                target=who(battle, prompt.target) if prompt.target else None,
                high=prompt.high if seen else None,
                likely=prompt.likely,
                inches=prompt.inches if seen else None,
                rule=prompt.rule,
                choices=prompt.choices if seat.runs(*prompt.seats) else (),
            )
        case Pick():
            if prompt.rule == SCENES and not seat.in_charge:
                return None
            if prompt.rule == AURA and not (seat.in_charge or sees(battle, seat, prompt.unit)):
                return None
            unit = who(battle, prompt.unit) if prompt.unit else None
            shown = (whos(prompt.among), prompt.many, prompt.inches, prompt.label, prompt.rule)
            ticked = tuple(one.key for one in whos(prompt.ticked))
            centre = who(battle, prompt.centre) if prompt.centre else None
            return PickView(seat.runs(*prompt.seats), prompt.topic, unit, *shown, ticked, centre)
        case Instruction():
            mine = seat.runs(*prompt.seats)
            return InstructionView(mine, who(battle, prompt.unit), prompt if mine else None)
        case Orders():
            return OrdersView(seat.runs(*prompt.seats), prompt.standing, whos(prompt.destinations))
    return None
