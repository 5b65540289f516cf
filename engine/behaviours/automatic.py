"""Playing a turn by its plan: always where there is no master, and when the master asks for a suggestion."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.behaviours.abilities import use_of, worthwhile
from engine.behaviours.guns import point_blank, shot
from engine.behaviours.orders import DUG_IN, FOLLOWER
from engine.behaviours.plans import Planner, after
from engine.behaviours.targets import blade_for, is_hidden
from engine.behaviours.walls import go_through_the_wall
from engine.core.dispatch import check, free_to_act, lists_candidates, own_turn, perform, permitted
from engine.core.hooks import FORESTALLS, TURN_BEGAN, VALUE, Family, Query, rule, rules_of
from engine.core.play import Play
from engine.core.steps import Asking, Pause, Step, open_prompt, top
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Attack, Behave, Charge, Choose, Evade, Move, Reply, Seat, Use
from engine.data.events import Kind
from engine.data.prompts import Ask, Instruction, Manoeuvre, Strike, Throw
from engine.data.refusals import Code, insist
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures import offers
from engine.procedures.attack import Aim
from engine.procedures.numbers import facts_of
from engine.procedures.rounds import settle
from engine.procedures.turns import CloseTurn
from engine.procedures.volley import row_of_enemies
from engine.rules.weapon_abilities import STATIONARY

AUTOMATIC = rule("automatic", "SKIRM-5", Family.OTHER)


def _question(instruction: Instruction) -> str:
    """Looking further, for a longer gun, is another question."""
    return f"{instruction.ask} {instruction.within}" if instruction.ask == Ask.SIGHT else instruction.ask


def _used(instruction: Instruction) -> str:
    return f"{instruction.manoeuvre} {instruction.ability}"


def _is_new(instruction: Instruction, given: tuple[str, ...]) -> bool:
    """No manoeuvre is repeated, and no question is either unless the unit has moved since."""
    if instruction.ability is not None:
        return _used(instruction) not in given
    stays = instruction.manoeuvre == Manoeuvre.STAY
    return (_question(instruction) if stays else instruction.manoeuvre) not in given


def _with(instruction: Instruction, given: tuple[str, ...]) -> tuple[str, ...]:
    if instruction.ability is not None:
        return (*given, _used(instruction))
    kept = (one for one in given if not instruction.inches or one in set(Manoeuvre))
    return (*kept, instruction.manoeuvre, _question(instruction))


def _deed(battle: Battle, instruction: Instruction, chosen: str) -> Evade | Charge | Attack | Use | None:
    battle = after(replace(battle, stack=()), instruction)
    unit = battle.units[instruction.unit]
    match instruction.manoeuvre, instruction.ask:
        case Manoeuvre.USE_ABILITY, _:
            return use_of(unit, instruction, chosen)
        case Manoeuvre.EVADE, _:
            return Evade(unit.key)
        case Manoeuvre.POINT_BLANK, _:
            return point_blank(battle, unit, instruction.toward)
        case Manoeuvre.FIGHT, _ if blade := blade_for(battle, unit, instruction.toward):
            return Attack(unit.key, blade.key, instruction.toward)
        case _, Ask.REACH if chosen:
            return Charge(unit.key, chosen)
        case _, Ask.SIGHT if chosen:
            return shot(battle, unit, chosen, instruction.within, dict(instruction.indoors).get(chosen, 0))
    return None


class Behaving(Asking, frozen=True, tag="behaving"):
    """A unit playing its turn by its plan.

    Its `instruction` was worked out after `as_of` events, and is worked out again after any more. The unit
    does nothing until that is answered, so what came before can still be reacted to.
    """

    pause = Pause.BETWEEN_DEEDS
    calm = True
    ends_the_turn = True

    unit: str
    given: tuple[str, ...] = ()
    instruction: Instruction | None = None
    as_of: int = 0

    def waits(self, battle: Battle) -> bool:
        return self.instruction is not None and self.as_of == battle.events_told

    def run(self, play: Play) -> None:
        battle, unit = play.battle, play.unit(self.unit)
        if not (unit.in_play and battle.turn_of(unit)):
            return
        plan = Planner(replace(battle, stack=()), unit).plan()
        if instruction := next((one for one in plan if _is_new(one, self.given)), None):
            play.push(Behaving(self.unit, self.given, instruction, battle.events_told))
        else:
            play.push(CloseTurn(self.unit))

    def after_a_call_off(self, unit: str) -> Step:
        """It asks for a target again, though a move that was made stays made."""
        if unit != self.unit or not self.given:
            return self
        asked = (self.given[-1], Manoeuvre.FIGHT, Manoeuvre.POINT_BLANK)
        return Behaving(self.unit, tuple(given for given in self.given if given not in asked))

    def prompt(self, battle: Battle) -> Instruction:
        assert self.instruction is not None
        return self.instruction

    def answer(self, play: Play, reply: Reply) -> None:
        instruction = self.prompt(play.battle)
        chosen = next(iter(reply.units), "") if isinstance(reply, Choose) else ""
        play.acted(self.unit)
        play.push(Behaving(self.unit, _with(instruction, self.given)))
        if instruction.ask == Ask.COVER and chosen:
            play.attach(self.unit, Attached(DUG_IN))
            play.tell(Kind.MARKED, self.unit, rule=DUG_IN, success=True)
        if deed := _deed(play.battle, instruction, chosen):
            play.push(Doing(deed))
        if instruction.ask == Ask.WAY_IN and chosen:
            go_through_the_wall(play, self.unit, dict(instruction.indoors)[chosen])
        elif instruction.leaves:
            go_through_the_wall(play, self.unit, 0)
        elif instruction.inches:
            play.push(Doing(Move(self.unit)))


class NextBehaves(Step, frozen=True, tag="next_behaves"):
    """Goes on with the enemy that follows `unit`, unless the master has taken that turn back."""

    unit: str

    def run(self, play: Play) -> None:
        acting = play.battle.acting
        if acting and acting.key == self.unit and not acting.in_play:
            play.push(CloseTurn(self.unit), self)
        elif acting and acting.key != self.unit and row_of_enemies(play.battle):
            play.push(Behaving(acting.key), NextBehaves(acting.key))


class Doing(Step, frozen=True, tag="doing"):
    """The same command that a person would send, dropped if the rules no longer allow it."""

    command: Move | Evade | Attack | Charge | Use

    def run(self, play: Play) -> None:
        battle, command = play.battle, self.command
        if not permitted(replace(battle, stack=()), command):
            return
        # Unlike a person's, its moves are all recorded. So it stood still, if that is still to be asked.
        if isinstance(command, Attack):
            asked = facts_of(battle, Strike(command.unit, command.target, command.weapon))
            command = replace(command, facts={fact.key: 1 for fact in asked if fact.name == STATIONARY})
        perform(command, play)


def once_answered(battle: Battle, answer: Choose) -> Battle:
    play = Play(battle)
    perform(answer, play)
    settle(play)
    return play.battle


def leads_to_a_throw(battle: Battle, answer: Choose) -> bool:
    """Whether dice would come next, with no reaction that rolling them at once would take away."""
    later = once_answered(battle, answer)
    reacts = any(permitted(later, use) for use in offers.candidates(later))
    return isinstance(open_prompt(later), Throw) and not (reacts or _has_more_to_measure(later))


def _has_more_to_measure(battle: Battle) -> bool:
    """Whether a gun that goes along with the declared one may fall short."""
    if not isinstance(step := top(battle), Aim):
        return False
    unit = battle.units[step.strike.attacker]
    return any(
        unit.weapon(one.weapon).range < unit.weapon(step.strike.weapon).range for one in step.along(battle)
    )


class Reacting(Step, frozen=True, tag="reacting"):
    use: Use

    def run(self, play: Play) -> None:
        play.spend_this_turn(_reacted(self.use))
        perform(self.use, play)


def _reacted(use: Use) -> str:
    return f"{use.unit}:{use.rule}{use.choice}:{use.target}"


def _reacts_by_itself(battle: Battle, strike: Strike) -> Reacting | None:
    unit = battle.units[strike.target]
    if not (
        unit.abilities
        and battle.turn
        and any(h.rule in (AUTOMATIC, FOLLOWER) for h in rules_of(battle, unit))
    ):
        return None
    declared = replace(battle, stack=(Aim(strike),))
    uses = (use for held in unit.abilities for use in worthwhile(declared, unit, held))
    return next((Reacting(use) for use in uses if _reacted(use) not in battle.turn.spent), None)


FORESTALLS.append(_reacts_by_itself)


@TURN_BEGAN.on(AUTOMATIC)
@TURN_BEGAN.on(FOLLOWER)
def _by_itself(play: Play, unit: Unit, _held: Attached, _round: int) -> None:
    play.push(Behaving(unit.key))


@VALUE.on(AUTOMATIC, Stat.KEENNESS)
def _engaged_and_then_exposed(query: Query, _held: Attached) -> int:
    return 2 * bool(query.battle.engaged_with(query.unit.key)) + (not is_hidden(query.battle, query.unit))


@check.register
def _check(command: Behave, battle: Battle, seat: Seat) -> None:
    unit, _turn = own_turn(battle, seat, command.unit)
    insist(unit.side == Side.ENEMY, Code.BAD_TARGET)
    insist(seat.in_charge or not command.row, Code.WRONG_SEAT)


@perform.register
def _perform(command: Behave, play: Play) -> None:
    play.push(Behaving(command.unit), *[NextBehaves(command.unit)] * command.row)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Behave]:
    if unit := free_to_act(battle):
        yield Behave(unit.key)
