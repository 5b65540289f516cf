"""Declaring an attack: who may make it, and what it spends."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.core.armament import wielded
from engine.core.dispatch import (
    check,
    find_foe,
    free_to_act,
    lists_candidates,
    own_turn,
    pass_phase,
    perform,
    phase_passed,
)
from engine.core.hooks import AIMED_AT, AIMING, ATTACKED, CALLED_OFF, FORESTALLS, Query
from engine.core.play import Play
from engine.core.rolling import NerveTest, nerve_tests
from engine.core.shock import shock
from engine.core.steps import Declared, Step
from engine.core.values import barred, modifiers, shots_left
from engine.data.attached import Moment
from engine.data.battle import Battle, Pending, Phase
from engine.data.commands import Attack, Measure, Reply, Seat
from engine.data.events import Kind
from engine.data.numbers import total
from engine.data.prompts import Along, Strike, Throw
from engine.data.refusals import Code, Objection, insist
from engine.data.sheet import Weapon
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures import salvo
from engine.procedures.attack_rolls import OPPORTUNITY, AttackRoll, first_roll
from engine.procedures.engagement import stop_lurking
from engine.procedures.numbers import all_modifiers, check_answers, facts_of, query_of, to_harm, to_hit
from engine.procedures.sight import Verdict, verdict_on

EVASION = "evasion"


def phase_of(weapon: Weapon) -> Phase:
    return Phase.SHOOT if weapon.ranged else Phase.FIGHT


def _uses_ammunition(query: Query) -> bool:
    return shots_left(query) is not None and 1 + total(modifiers(query, Stat.AMMUNITION_USED)) > 0


def spend_ammunition(play: Play, query: Query) -> None:
    if query.weapon and _uses_ammunition(query):
        play.change_weapon(query.unit.key, query.weapon.key, shots=query.weapon.shots + 1)


def against_shooting(query: Query, target: Unit | None = None) -> Objection | None:
    """What stands against a shot. With no target, it is at something that is not a unit."""
    battle, unit = query.battle, query.unit
    if query.weapon and query.weapon.count and not wielded(unit, query.weapon):
        return Objection(Code.NOT_CARRIED)
    engaged = battle.engaged_with(unit.key)
    if engaged and not (target and target.key in engaged and modifiers(query, Stat.SHOOTS_ENGAGED)):
        return Objection(Code.ENGAGED)
    if shots_left(query) == 0 and _uses_ammunition(query):
        return Objection(Code.NO_AMMUNITION)
    own = barred(battle, unit, Activity.SHOOT, query.weapon, foe=target)
    return own or (barred(battle, target, Activity.BE_SHOT, foe=unit) if target else None)


def _against_attacking(battle: Battle, strike: Strike) -> Objection | None:
    unit, target = battle.units[strike.attacker], battle.units[strike.target]
    weapon = unit.weapon(strike.weapon)
    if weapon.ranged:
        return against_shooting(Query(battle, unit, weapon), target)
    if unit.has_counted_weapons and not wielded(unit, weapon):
        return Objection(Code.NOT_CARRIED)
    if strike.reaction != OPPORTUNITY and target.key not in battle.engaged_with(unit.key):
        return Objection(Code.NOT_ENGAGED)
    turn = battle.turn_of(unit)
    if turn and turn.evaded and not strike.reaction:
        return Objection(Code.BARRED, EVASION)
    return barred(battle, unit, Activity.FIGHT, weapon, foe=target)


def objection_to(battle: Battle, strike: Strike) -> Objection | None:
    """What stands against the attack, whatever the phase."""
    if objection := _against_attacking(battle, strike):
        return objection
    verdict = verdict_on(battle, strike)
    return verdict.objection if verdict else None


def _other_weapons(battle: Battle, strike: Strike) -> list[str]:
    unit = battle.units[strike.attacker]
    ranged = unit.weapon(strike.weapon).ranged
    alike = (w.key for w in unit.weapons if w.ranged == ranged and w.key != strike.weapon)
    return [key for key in alike if not objection_to(battle, replace(strike, weapon=key))]


def _announce(play: Play, strike: Strike) -> None:
    play.tell(
        Kind.ATTACK_DECLARED, strike.attacker, strike.target, weapon=strike.weapon, rule=strike.reaction
    )
    AIMED_AT.fire(play, strike.target, strike)


def declare(play: Play, strike: Strike) -> "Aim":
    stop_lurking(play, strike.attacker)
    revealed = play.battle.revealed
    AIMING.fire(play, strike.attacker, strike, play.unit(strike.attacker).weapon(strike.weapon))
    # The target may turn out to be one that this weapon cannot attack.
    if play.battle.revealed != revealed and not strike.overruled and _against_attacking(play.battle, strike):
        strike = replace(strike, weapon=next(iter(_other_weapons(play.battle, strike)), strike.weapon))
    _announce(play, strike)
    return Aim(strike)


def melee_weapon(unit: Unit) -> str:
    blades = [weapon for weapon in unit.weapons if not weapon.ranged]
    return next((blade for blade in blades if wielded(unit, blade)), blades[0]).key


def strikes_along(battle: Battle, strike: Strike) -> list[Strike]:
    """The attacks of the weapons that go along with this one. One that holds back has no target."""
    return salvo.strikes(battle, strike, lambda other: not objection_to(battle, other))


class Aim(Declared, frozen=True, tag="aim"):
    """A declared attack. It shows the attack's first throw, and spends nothing until that is answered.

    With no line of sight it stays open, so that what was said can be put right, but it has no dice.
    """

    strike: Strike

    def _possible(self, battle: Battle) -> bool:
        attacker = battle.units[self.strike.attacker]
        if not (attacker.in_play and battle.units[self.strike.target].in_play):
            return False
        if not (self.strike.reaction or battle.turn_of(attacker)):
            return False
        return self.strike.overruled or _against_attacking(battle, self.strike) is None

    def obstacle(self, battle: Battle) -> Verdict | None:
        verdict = None if self.strike.overruled else verdict_on(battle, self.strike)
        return verdict if verdict and verdict.blocked else None

    def _tests(self, battle: Battle) -> list[NerveTest]:
        units = (battle.units[self.strike.attacker], battle.units[self.strike.target])
        if not any(unit.nerve is None and shock(battle, unit) for unit in units):
            return []
        query = query_of(battle, self.strike)
        spent = modifiers(query, Stat.AMMUNITION_USED) if query.shooting else []
        return nerve_tests(
            [*spent, *modifiers(query, Stat.AP), *all_modifiers(to_hit(query), to_harm(query))]
        )

    def _first(self, battle: Battle) -> Sequence[Pending]:
        for forestall in FORESTALLS:
            if step := forestall(battle, self.strike):
                return [step]
        return self._tests(battle)

    def waits(self, battle: Battle) -> bool:
        return self._possible(battle) and not self._first(battle)

    def run(self, play: Play) -> None:
        if self._possible(play.battle):
            play.push(*self._first(play.battle), self)
        else:
            self.call_off(play)

    def call_off(self, play: Play) -> None:
        ends = (self.strike.attacker, self.strike.target)
        if obstacle := self.obstacle(play.battle):
            play.tell(obstacle.reason, *ends, units=obstacle.by)
        play.tell(Kind.CALLED_OFF, *ends)
        for key in ends:
            CALLED_OFF.fire(play, key, self.strike)
        play.expire(Moment.ATTACK_END, self.strike.attacker)

    def prompt(self, battle: Battle) -> Throw:
        throw = first_roll(battle, self.strike).prompt(battle)
        if self.obstacle(battle):
            throw = replace(throw, count=0, spare=0, need=None, takes_result=False)
        return replace(throw, opening=True, facts=facts_of(battle, self.strike))

    def weapons(self, battle: Battle) -> list[str]:
        return _other_weapons(battle, self.strike)

    def along(self, battle: Battle) -> list[Strike]:
        return strikes_along(battle, self.strike)

    def measured(self, play: Play, measure: Measure) -> "Aim":
        strike = replace(self.strike, facts=self.strike.facts | measure.facts)
        return (
            declare(play, replace(strike, weapon=measure.weapon))
            if measure.weapon
            else replace(self, strike=strike)
        )

    def answer(self, play: Play, reply: Reply) -> None:
        if self.obstacle(play.battle):
            self.call_off(play)
        else:
            self.begin(play).answer(play, reply)

    def begin(self, play: Play) -> AttackRoll:
        """Spends what the attack costs, and returns its first throw."""
        strike, battle = self.strike, play.battle
        first, query = first_roll(battle, strike), query_of(battle, strike)
        weapon, along = query.unit.weapon(strike.weapon), self.along(battle)
        spend_ammunition(play, query)
        if strike.reaction == OPPORTUNITY:
            play.change(strike.attacker, opportunity_round=battle.round)
        if not (strike.reaction or self.follows):
            play.acted(strike.attacker)
            pass_phase(play, Phase(phase_of(weapon) + 1))
        if others := tuple(other for other in along if other.target):
            play.push(NextWeapon(strike.attacker, others))
        play.push(FinishAttack(strike))
        return first


class AimAlong(Aim, frozen=True, tag="aim_along"):
    """A further weapon of an attack under way. Rolling goes straight on through it."""

    follows = True

    def call_off(self, play: Play) -> None:
        play.tell(Kind.CALLED_OFF, self.strike.attacker, self.strike.target)

    def weapons(self, battle: Battle) -> list[str]:
        return []

    def along(self, battle: Battle) -> list[Strike]:
        return []


class NextWeapon(Step, frozen=True, tag="next_weapon"):
    """The weapons that have yet to attack. Those whose target has fallen meanwhile are wasted."""

    unit: str
    strikes: tuple[Strike, ...]

    def run(self, play: Play) -> None:
        left = [one for one in self.strikes if play.unit(one.target).in_play and play.unit(self.unit).in_play]
        if not left:
            play.expire(Moment.ATTACK_END, self.unit)
            return
        play.push(AimAlong(left[0]), NextWeapon(self.unit, tuple(left[1:])))
        AIMING.fire(play, self.unit, left[0], play.unit(self.unit).weapon(left[0].weapon))
        _announce(play, left[0])


class FinishAttack(Step, frozen=True, tag="finish_attack"):
    strike: Strike

    def run(self, play: Play) -> None:
        attacker = play.unit(self.strike.attacker)
        following = play.battle.stack[-1] if play.battle.stack else None
        if not (isinstance(following, NextWeapon) and following.unit == attacker.key):
            play.expire(Moment.ATTACK_END, attacker.key)
        if attacker.in_play:
            ATTACKED.fire(play, attacker.key, self.strike, attacker.weapon(self.strike.weapon))


def strike_of(command: Attack, *, overruled: bool = False) -> Strike:
    strike = Strike(command.unit, command.target, command.weapon, command.facts, overruled=overruled)
    return replace(strike, along=tuple(map(Along, command.holds_back))) if command.holds_back else strike


def checked_strike(battle: Battle, unit: Unit, command: Attack) -> Strike:
    insist(unit.find_weapon(command.weapon), Code.UNKNOWN)
    find_foe(battle, unit, command.target)
    insist(all(salvo.alternatives(unit, command.weapon, key) for key in command.holds_back), Code.UNKNOWN)
    strike = strike_of(command)
    if command.facts:
        check_answers(facts_of(battle, strike), command.facts)
    return strike


@check.register
def _check(command: Attack, battle: Battle, seat: Seat) -> Objection | None:
    unit, turn = own_turn(battle, seat, command.unit)
    strike = checked_strike(battle, unit, command)
    return phase_passed(turn, phase_of(unit.weapon(command.weapon))) or objection_to(battle, strike)


@perform.register
def _perform(command: Attack, play: Play) -> None:
    play.acted(command.unit)
    strike = strike_of(command, overruled=play.overruled)
    play.push(declare(play, strike))


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Attack]:
    if unit := free_to_act(battle):
        for weapon in unit.weapons:
            yield from (Attack(unit.key, weapon.key, foe.key) for foe in battle.foes(unit))
