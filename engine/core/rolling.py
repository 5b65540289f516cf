"""What every throw shares: dropping spare dice, re-rolling once, and leaving a way back."""

from collections.abc import Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from engine.core.hooks import THREW
from engine.core.play import Play
from engine.core.steps import Asking
from engine.data.battle import Battle, Pending, Thrown
from engine.data.commands import Faces, Reply, Result, ServerFaces
from engine.data.dice import Roll, Roller
from engine.data.events import Kind
from engine.data.numbers import Modifier, Number
from engine.data.prompts import Purpose, Throw


def read_faces(reply: Faces, sides: int = 6, spare: int = 0) -> Roll:
    kept = list(reply.faces)
    dropped = sorted(kept)[:spare]
    for face in dropped:
        kept.remove(face)
    by = Roller.SERVER if isinstance(reply, ServerFaces) else Roller.TABLE
    return Roll(tuple(kept), by, sides, tuple(dropped))


def taken_up(roll: Roll, need: int, rerolls: Sequence[Modifier]) -> tuple[Modifier, Sequence[int]] | None:
    """The widest of some re-rolls of 1s or of failures, and the dice that it throws again."""
    if not rerolls:
        return None
    widest = max(rerolls, key=lambda reroll: reroll.amount)
    return widest, sorted(roll.failures(min(need, widest.amount + 1)))


class Rolling(Asking, frozen=True):
    def prompt(self, battle: Battle) -> Throw:
        raise NotImplementedError

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        raise NotImplementedError

    def take_result(self, play: Play, result: Result) -> None:
        raise NotImplementedError

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        """A re-roll that can only help, and so is taken unasked: its rule, and which dice."""
        return None

    def answer(self, play: Play, reply: Reply) -> None:
        throw = self.prompt(play.battle)
        if isinstance(reply, Result):
            THREW.fire(play, throw.unit, Thrown(throw, step=self))
            self.take_result(play, reply)
        elif isinstance(reply, Faces):
            roll = read_faces(reply, throw.sides, throw.spare)
            if (free := self.free_reroll(play, throw, roll)) and free[1]:
                play.push(Rerolling(self, roll, tuple(free[1]), free[0].rule, free[0].label))
            else:
                self.land(play, throw, roll)

    def land(self, play: Play, throw: Throw, roll: Roll) -> None:
        THREW.fire(play, throw.unit, Thrown(throw, roll, self))
        self.resolve(play, throw, roll)


class Rerolling(Asking, frozen=True, tag="rerolling"):
    follows = True

    of: Pending
    roll: Roll
    dice: tuple[int, ...]
    rule: str
    label: str = ""

    @property
    def inner(self) -> Rolling:
        return cast("Rolling", self.of)

    def waits(self, battle: Battle) -> bool:
        return self.inner.waits(battle)

    def run(self, play: Play) -> None:
        play.push(self.inner)

    def prompt(self, battle: Battle) -> Throw:
        throw = self.inner.prompt(battle)
        # A summed roll is thrown again whole, with the dice that it dropped.
        spare = len(self.roll.dropped) if throw.group > 1 else 0
        again = replace(throw, count=len(self.dice) + spare, spare=spare, rule=self.rule, label=self.label)
        return replace(again, reroll=True, takes_result=False, facts=())

    def answer(self, play: Play, reply: Reply) -> None:
        if not isinstance(reply, Faces):
            return
        new = read_faces(reply, self.roll.sides, self.prompt(play.battle).spare)
        faces = list(self.roll.faces)
        was = list(self.roll.was or [0] * len(faces))
        for position, face in zip(self.dice, new.faces, strict=True):
            was[position], faces[position] = faces[position], face
        roll = Roll(tuple(faces), new.by, new.sides, new.dropped or self.roll.dropped, tuple(was))
        self.inner.land(play, self.inner.prompt(play.battle), roll)


def tell_roll(play: Play, throw: Throw, roll: Roll, amount: int) -> None:
    """Adds a roll's event. `amount` is the number of successes or, for dice that are summed, the total."""
    play.tell(
        Kind.ROLLED,
        throw.unit,
        throw.target,
        purpose=throw.purpose,
        roll=roll,
        need=throw.need,
        amount=amount,
        rule=throw.rule,
        label=throw.label,
    )


class Test(Rolling, frozen=True):
    """One die that passes or fails."""

    unit: str

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play

    def one_die(
        self, purpose: Purpose, need: int, rule: str = "", label: str = "", target: str = ""
    ) -> Throw:
        throw = Throw(purpose, self.unit, 1, (self.unit,), need=Number(need, need), target=target)
        return replace(throw, rule=rule, label=label, takes_result=True)

    def conclude(self, play: Play, *, passed: bool) -> None:
        raise NotImplementedError

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        passes = roll.successes(throw.need.value) if throw.need else 0
        tell_roll(play, throw, roll, passes)
        self.conclude(play, passed=bool(passes))

    def take_result(self, play: Play, result: Result) -> None:
        throw = self.prompt(play.battle)
        named = {"purpose": throw.purpose, "rule": throw.rule, "label": throw.label}
        play.tell(Kind.RESULT_GIVEN, self.unit, throw.target, success=result.success, **named)
        self.conclude(play, passed=result.success)


class NerveTest(Test, frozen=True, tag="nerve_test"):
    def prompt(self, battle: Battle) -> Throw:
        unit = battle.units[self.unit]
        return self.one_die(Purpose.NERVE, 5, unit.class_, unit.class_name)

    def conclude(self, play: Play, *, passed: bool) -> None:
        play.change(self.unit, nerve=passed)


def nerve_tests(modifiers: Iterable[Modifier]) -> list[NerveTest]:
    """The shock tests that must be made before these modifiers are used."""
    return [NerveTest(unit) for unit in dict.fromkeys(m.unsure for m in modifiers if m.unsure)]
