"""What a seat's controls need to know, beyond `view` and `options`."""

from typing import NamedTuple

from engine.behaviours.automatic import leads_to_a_throw
from engine.core.dispatch import permitted
from engine.core.steps import open_prompt
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Attack, Choose, Seat, Volley
from engine.data.prompts import Ask, Instruction
from engine.data.unit import Unit
from engine.procedures.allocation import models_apart, queue_of
from engine.procedures.charge import charge_numbers
from engine.procedures.corrections import Bounds, model_fields, unit_fields, weapon_fields
from engine.procedures.volley import row_of_enemies
from engine.views.units import sees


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
    return Correctable(unit_fields(battle, unit), _models(battle, unit), weapons)


def _attacks(battle: Battle, unit: Unit) -> list[list[Attack]]:
    engaged = battle.engaged_with(unit.key)
    foes = engaged or [other.key for other in battle.on_table if other.side == Side.SQUAD]
    weapons = (weapon for weapon in unit.weapons if weapon.ranged != bool(engaged))
    attacks = ([Attack(unit.key, weapon.key, foe) for foe in foes] for weapon in weapons)
    allowed = ([one for one in alike if permitted(battle, Volley((one,)))] for alike in attacks)
    return [alike for alike in allowed if alike]


def volley_attacks(battle: Battle, seat: Seat) -> dict[str, list[list[Attack]]]:
    """For each enemy that can join a `Volley`, its allowed attacks, grouped by weapon.

    The row stops before an enemy that has no attack to make from where it is, since it may want to charge.
    """
    row = row_of_enemies(battle) if seat.master and not battle.stack else []
    found = {}
    for unit in row if len(row) > 1 else []:
        if not (attacks := _attacks(battle, unit)):
            break
        found[unit.key] = attacks
    return found if len(found) > 1 else {}


class AfterAnswer(NamedTuple):
    """What follows the answers to an `Instruction`. `throws` has those after which dice come at once."""

    throws: frozenset[Choose] = frozenset()
    rolls_to_charge: bool = True


def after_answer(battle: Battle, seat: Seat) -> AfterAnswer:
    told = open_prompt(battle)
    if not (isinstance(told, Instruction) and seat.runs(*told.seats)):
        return AfterAnswer()
    answers = [Choose((key,)) for rank in told.ranks for key in rank]
    answers += [Choose()] if told.ask == Ask.NOTHING else []
    return AfterAnswer(
        frozenset(answer for answer in answers if leads_to_a_throw(battle, answer)),
        bool(charge_numbers(battle, battle.units[told.unit]).dice.value),
    )
