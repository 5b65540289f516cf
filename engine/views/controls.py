"""What a seat's controls need to know, beyond `view` and `options`."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.behaviours.automatic import leads_to_a_throw, once_answered
from engine.behaviours.targets import best_weapon, guns_of, is_marksman
from engine.core.dispatch import permitted
from engine.core.steps import open_prompt
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.cards import Card
from engine.data.commands import SPECTATOR, Attack, Charge, Choose, Counted, EndAfterwards, Seat
from engine.data.prompts import Ask, Instruction, Strike
from engine.data.unit import Unit
from engine.procedures.allocation import models_apart, queue_of
from engine.procedures.attack import strikes_along
from engine.procedures.charge import charge_numbers
from engine.procedures.corrections import Bounds, ability_fields, model_fields, unit_fields, weapon_fields
from engine.procedures.counts import countable
from engine.procedures.loans import lendable
from engine.procedures.volley import objection_in_a_row, row_of_enemies
from engine.views.units import Who, sees, who


class ModelFields(NamedTuple):
    number: int
    leader: bool
    fields: Bounds


class WeaponFields(NamedTuple):
    key: str
    name: str
    fields: Bounds


class Correctable(NamedTuple):
    """The values of a unit that `Correct` can set, each with its lowest and highest."""

    fields: Bounds
    models: list[ModelFields]
    weapons: list[WeaponFields]
    # Each has its place among the unit's, counted from 1.
    abilities: list[tuple[int, str, Bounds]]


def _models(battle: Battle, unit: Unit) -> list[ModelFields]:
    """In a squad with a leader: that model, any that is hurt, and the next to be."""
    apart = models_apart(battle, unit)
    others = [index for index in queue_of(battle, unit) if index not in apart] if apart else []
    listed = {*apart, *others[:1], *(index for index in others if unit.models[index].lost)}
    return [ModelFields(i + 1, i in apart, model_fields(battle, unit, i + 1)) for i in sorted(listed)]


def correctable(battle: Battle, seat: Seat, key: str) -> Correctable | None:
    if battle.ending or not (seat.in_charge and sees(battle, seat, key)):
        return None
    unit = battle.units[key]
    weapons = [WeaponFields(w.key, w.name, weapon_fields(battle, unit, w)) for w in unit.weapons]
    counted = [(n, held.label, ability_fields(held)) for n, held in enumerate(unit.abilities, 1)]
    abilities = [one for one in counted if one[2]]
    return Correctable(unit_fields(battle, unit), _models(battle, unit), weapons, abilities)


def to_lend(battle: Battle, seat: Seat) -> list[Who]:
    """The units that a master could give a dead character's player, allies first."""
    units = lendable(battle) if seat.master and not battle.ending else []
    return [who(battle, unit.key) for unit in sorted(units, key=lambda unit: unit.side != Side.SQUAD)]


class Deeds(NamedTuple):
    """What an enemy in a row could do with one weapon, or by charging: one deed for each target.

    `gaps` are the distances that a charge with dice may cover. `along` has the weapons that join in.
    """

    deeds: list[Attack | Charge]
    gaps: range = range(0)
    along: tuple[str, ...] = ()


def _deeds(battle: Battle, unit: Unit) -> list[Deeds]:
    """The likeliest first, by the unit's behaviour."""
    foes, engaged = [foe.key for foe in battle.foes(unit)], battle.engaged_with(unit.key)
    guns = [Deeds([Attack(unit.key, gun.key, foe) for foe in foes]) for gun in guns_of(unit)]
    best = best_weapon(unit, ranged=False)
    blades = sorted((weapon for weapon in unit.weapons if not weapon.ranged), key=lambda one: one != best)
    fights = [Deeds([Attack(unit.key, blade.key, foe) for foe in engaged]) for blade in blades]
    numbers = charge_numbers(battle, unit)
    gaps = range(1, numbers.longest + 1 if numbers.dice.value else 0)
    charges = Deeds([Charge(unit.key, foe) for foe in foes], gaps)
    ranked = [*fights, *guns, charges] if is_marksman(unit) else [*fights, charges, *guns]
    allowed = (
        one._replace(deeds=[d for d in one.deeds if not objection_in_a_row(battle, d)]) for one in ranked
    )
    salvos: dict[frozenset[str], Deeds] = {}
    for one in (one for one in allowed if one.deeds):
        if isinstance(first := one.deeds[0], Attack):
            others = strikes_along(battle, Strike(unit.key, first.target, first.weapon))
            along = tuple(strike.weapon for strike in others if strike.target)
            salvos.setdefault(frozenset((first.weapon, *along)), one._replace(along=along))
        else:
            salvos[frozenset()] = one
    return list(salvos.values())


def row_deeds(battle: Battle, seat: Seat) -> dict[str, list[Deeds]]:
    """For each enemy that can join a `Volley`, if there are several and the first has yet to begin."""
    fresh = seat.master and not battle.stack and battle.turn and not battle.turn.begun
    row = row_of_enemies(battle) if fresh else []
    return {unit.key: _deeds(battle, unit) for unit in row} if len(row) > 1 else {}


class Answers(NamedTuple):
    """Further answers to an open throw: the successes that can be counted, and ending the turn with it."""

    counts: dict[Counted, range]
    end: EndAfterwards | None


def answers(battle: Battle, seat: Seat) -> Answers:
    end = EndAfterwards(battle.turn.unit) if battle.turn and seat.runs(battle.turn.unit) else None
    return Answers(countable(battle, seat), end if end and permitted(battle, end) else None)


def played_card(battle: Battle, name: str) -> Card | None:
    """The face of a card that all have seen played. An event has only its name."""
    cards = battle.cards
    seen = [*(one.card for one in cards.running), *(cards.all[index] for index in reversed(cards.discards))]
    personal = (held.card for unit in battle.party for held in unit.rules if held.card)
    return next((card for card in (*seen, *personal, *cards.all) if card.name == name), None)


def used_ability(battle: Battle, name: str) -> Card | None:
    """The face of an ability that all know of."""
    known = (
        (unit, held) for unit in battle.units.values() for held in battle.known_abilities(SPECTATOR, unit)
    )
    return next(
        (held.ability.card(unit.side) for unit, held in known if held.ability and held.label == name), None
    )


def awaited_character(battle: Battle) -> str:
    """The one character whose player has the next say, if there is such a one."""
    asked = open_prompt(battle)
    key = getattr(asked, "unit", "") if asked else battle.turn and battle.turn.unit
    return key if key and key in battle.units and battle.units[key].character else ""


class AfterAnswer(NamedTuple):
    """What follows the answers to an `Instruction`. `throws` has those after which dice come at once.

    If a unit that sees nobody would move and look for the same foes, `otherwise` is that instruction, and
    what follows it.
    """

    throws: frozenset[Choose] = frozenset()
    rolls_to_charge: bool = True
    otherwise: "tuple[Instruction, AfterAnswer] | None" = None


def _second_look(battle: Battle, seat: Seat, told: Instruction) -> tuple[Instruction, AfterAnswer] | None:
    if told.ask != Ask.SIGHT or told.inches or told.indoors or told.ability is not None:
        return None
    later = once_answered(battle, Choose())
    then = open_prompt(later)
    if not (isinstance(then, Instruction) and then.inches and not then.leaves):
        return None
    same = replace(then, manoeuvre=told.manoeuvre, inches=0) == told
    return (then, after_answer(later, seat)) if same else None


def after_answer(battle: Battle, seat: Seat) -> AfterAnswer:
    told = open_prompt(battle)
    if not (isinstance(told, Instruction) and seat.runs(*told.seats)):
        return AfterAnswer()
    answers = [Choose((key,)) for rank in told.ranks for key in rank]
    answers += [Choose()] if told.ask == Ask.NOTHING else []
    return AfterAnswer(
        frozenset(answer for answer in answers if leads_to_a_throw(battle, answer)),
        bool(charge_numbers(battle, battle.units[told.unit]).dice.value),
        _second_look(battle, seat, told),
    )
