"""Reroll applies to every throw, so it never asks: each throw of a PG leaves a way back to itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.hooks import OFFERS, THREW, Family, Offer, rule
from engine.core.play import Play
from engine.core.rolling import Rerolling
from engine.data.attached import Attached
from engine.data.battle import Battle, Thrown
from engine.data.commands import Use
from engine.data.dice import Roll
from engine.data.events import Kind
from engine.data.prompts import Purpose, Throw
from engine.data.refusals import Code, Objection, insist
from engine.data.unit import Unit
from engine.rules.tactic_base import against_tactics, spend

REROLL = rule("reroll", "TAC-2", Family.TACTIC)


@THREW.on(REROLL)
def _leave_a_way_back(play: Play, unit: Unit, held: Attached, thrown: Thrown) -> None:
    battle = play.battle
    # Judged now, so that a save can be re-rolled even if failing it shocked or killed the PG.
    if not unit.character or against_tactics(battle, unit, held):
        return
    if thrown.step and (thrown.roll is None or thrown.roll.fresh()):
        battle.thrown += (replace(thrown, before=replace(battle.copy(), thrown=())),)


def likely_dice(throw: Throw, roll: Roll) -> list[int]:
    """The dice that a player would pick up: those that failed or, with no number needed, the low ones."""
    if throw.low_is_good:
        bad = throw.need.value if throw.need else roll.sides // 2 + 1
        return [i for i in roll.fresh() if roll.faces[i] >= bad]
    if throw.need and throw.purpose == Purpose.ABILITY:
        return roll.fresh() if sum(roll.faces) < throw.need.value else []
    if throw.need:
        return roll.failures(throw.need.value)
    low = [i for i in roll.fresh() if roll.faces[i] * 2 <= roll.sides]
    return low or [i for i in roll.fresh() if roll.faces[i] < roll.sides][:1]


class Reroll(Offer):
    fleeting = True
    picks_dice = True

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        for index, thrown in enumerate(battle.thrown):
            if thrown.throw.unit == unit.key and thrown.before:
                yield Use(REROLL, unit.key, throw=index)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        roll = battle.thrown[use.throw].roll
        insist(set(use.dice) <= set(roll.fresh() if roll else ()), Code.BAD_FACES)
        return None

    def adds_nothing(self, battle: Battle, unit: Unit, use: Use) -> bool:
        thrown = battle.thrown[use.throw]
        return thrown.roll is not None and not likely_dice(thrown.throw, thrown.roll)

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        now, thrown = play.battle, play.battle.thrown[use.throw]
        assert thrown.step
        assert thrown.before
        # What people have seen stays seen.
        play.battle = replace(thrown.before.copy(), revealed=now.revealed, witnessed=now.witnessed)
        play.tell(Kind.WENT_BACK, unit.key, amount=now.events_told - thrown.before.events_told)
        spend(play, use)
        if thrown.roll is None:
            play.push(thrown.step)
            return
        group, fresh = thrown.throw.group, thrown.roll.fresh()
        chosen = {i // group for i in use.dice or likely_dice(thrown.throw, thrown.roll) or fresh}
        dice = tuple(i for i in sorted(fresh) if i // group in chosen)
        play.push(Rerolling(thrown.step, thrown.roll, dice, REROLL))


OFFERS[REROLL] = Reroll()
