"""The `Use` command: whatever the rules that a unit holds offer it."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.dispatch import check, find, lists_candidates, perform
from engine.core.hooks import OFFERS, Offer, rules_of
from engine.core.play import Play
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Seat, Use
from engine.data.refusals import Code, Objection, Refusal, insist
from engine.data.unit import Unit
from engine.procedures.engagement import stop_lurking


class Ruling(Offer):
    """An offer that, like a correction, is for whoever is in charge and is not among the options."""


def offered(battle: Battle, use: Use) -> tuple[Offer, Unit, Attached]:
    unit = find(battle, use.unit)
    alike = [held for held in rules_of(battle, unit) if held.rule == use.rule and held.rule in OFFERS]
    insist(alike, Code.UNKNOWN)
    return OFFERS[use.rule], unit, next((held for held in alike if held.key == use.choice), alike[0])


@check.register
def _check(command: Use, battle: Battle, seat: Seat) -> Objection | None:
    insist(seat.runs(command.unit), Code.WRONG_SEAT)
    secret = command.rule in OFFERS and OFFERS[command.rule].secret
    insist(not secret or battle.shows(seat, command.unit), Code.UNKNOWN)
    offer, unit, held = offered(battle, command)
    insist(seat.in_charge or not isinstance(offer, Ruling), Code.WRONG_SEAT)
    if replace(command, dice=()) not in offer.candidates(battle, unit, held):
        raise Refusal(Code.SPENT if held.uses == 0 else Code.NOT_NOW)
    insist(offer.picks_dice or not command.dice, Code.BAD_FACES)
    return offer.check(battle, unit, held, command)


@perform.register
def _perform(command: Use, play: Play) -> None:
    offer, unit, held = offered(play.battle, command)
    if unit.lurking and play.battle.turn_of(unit):
        stop_lurking(play, unit.key)
    offer.perform(play, play.unit(unit.key), held, command)


@lists_candidates
def candidates(battle: Battle) -> Iterator[Use]:
    for unit in battle.units.values():
        active = unit.character or battle.turn_of(unit)
        for held in rules_of(battle, unit):
            offer = OFFERS.get(held.rule)
            if offer and (active or offer.for_anybody) and not isinstance(offer, Ruling):
                yield from offer.candidates(battle, unit, held)
