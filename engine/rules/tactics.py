from collections.abc import Iterator

from engine.core.hooks import ATTACKED, CALLED_OFF, DAMAGED, INCOMING, OFFERS, Family, Query, rule
from engine.core.play import Play
from engine.core.rolling import Test
from engine.core.steps import interruptible, top
from engine.core.values import barred
from engine.data.attached import Attached, Moment, Until
from engine.data.base import Side
from engine.data.battle import Battle, Opening
from engine.data.commands import Use
from engine.data.prompts import Purpose, Strike, Throw
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.attack import Aim, declare, objection_to
from engine.procedures.charge import DeclaredCharge
from engine.procedures.harm import mortal_wounds
from engine.procedures.numbers import query_of, to_harm
from engine.rules.tactic_base import Tactic, against_tactics
from engine.rules.terrain import gives_cover

COUNTERATTACK = rule("counterattack", "TAC-3", Family.TACTIC)
SMOKE = rule("smoke", "TAC-4", Family.TACTIC)
GRENADE = rule("grenade", "TAC-5", Family.TACTIC)
GO_TO_GROUND = rule("go_to_ground", "TAC-6", Family.TACTIC)
COVERING_FIRE = rule("covering_fire", "TAC-7", Family.TACTIC)
IN_SMOKE = rule("in_smoke", "TAC-4", Family.CONDITION)
ON_THE_GROUND = rule("on_the_ground", "TAC-6", Family.CONDITION)


def _in_own_turn(battle: Battle, unit: Unit) -> bool:
    return battle.turn_of(unit) is not None and not battle.stack


def _attacks(battle: Battle, tactic: str, unit: Unit, enemy: str) -> Iterator[Use]:
    for weapon in unit.weapons:
        if not objection_to(battle, Strike(unit.key, enemy, weapon.key, reaction=tactic)):
            yield Use(tactic, unit.key, enemy, weapon.key)


class Attacking(Tactic):
    def carry_out(self, play: Play, use: Use) -> None:
        play.push(declare(play, Strike(use.unit, use.target, use.weapon, reaction=use.rule)))


@CALLED_OFF.on(COUNTERATTACK)
@CALLED_OFF.on(COVERING_FIRE)
def _not_spent_after_all(play: Play, unit: Unit, held: Attached, strike: Strike) -> None:
    if (strike.attacker, strike.reaction) == (unit.key, held.rule):
        play.count_uses(unit.key, held.rule, 1)


@DAMAGED.on(COUNTERATTACK)
def _open_counterattack(play: Play, unit: Unit, held: Attached, strike: Strike) -> None:
    opening = Opening(COUNTERATTACK, unit.key, strike.attacker)
    able = unit.character and unit.in_play and not against_tactics(play.battle, unit, held)
    if able and opening not in play.battle.openings:
        play.battle.openings += (opening,)


@ATTACKED.on(COUNTERATTACK)
def _close_counterattack(play: Play, unit: Unit, _held: Attached, strike: Strike) -> None:
    if strike.reaction == COUNTERATTACK:
        play.battle.openings = tuple(opening for opening in play.battle.openings if opening.unit != unit.key)


class Counterattack(Attacking):
    fleeting = True

    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if isinstance(step := top(battle), Aim) and step.strike.reaction == COUNTERATTACK:
            return
        for opening in battle.openings:
            mine = (opening.rule, opening.unit) == (COUNTERATTACK, unit.key)
            if mine and battle.units[opening.enemy].in_play and interruptible(battle):
                yield from _attacks(battle, COUNTERATTACK, unit, opening.enemy)


class CoveringFire(Attacking):
    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if isinstance(step := top(battle), DeclaredCharge):
            charger = battle.units[step.charge.unit]
            if charger.side == Side.ENEMY and step.charge.target != unit.key:
                shots = _attacks(battle, COVERING_FIRE, unit, charger.key)
                yield from (use for use in shots if unit.weapon(use.weapon).ranged)


class Smoke(Tactic):
    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if _in_own_turn(battle, unit):
            yield Use(SMOKE, unit.key)

    def adds_nothing(self, battle: Battle, unit: Unit, use: Use) -> bool:
        return unit.has(IN_SMOKE) or barred(battle, unit, Activity.BE_SHOT) is not None

    def carry_out(self, play: Play, use: Use) -> None:
        play.acted(use.unit)
        play.detach(use.unit, IN_SMOKE)
        play.attach(use.unit, Attached(IN_SMOKE, until=Until(Moment.TURN_START, use.unit)))


INCOMING.on(IN_SMOKE, Stat.COVER)(gives_cover)
INCOMING.on(IN_SMOKE, Stat.HIT)(lambda query, _held: -query.shooting)


class ThrowGrenade(Test, frozen=True, tag="throw_grenade"):
    target: str

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play and battle.units[self.target].in_play

    def prompt(self, battle: Battle) -> Throw:
        return self.one_die(Purpose.TEST, 4, GRENADE, target=self.target)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if passed:
            mortal_wounds(play, self.target, 1, by=self.unit, rule=GRENADE)


class Grenade(Tactic):
    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        if _in_own_turn(battle, unit):
            yield from (Use(GRENADE, unit.key, foe.key) for foe in battle.foes(unit))

    def carry_out(self, play: Play, use: Use) -> None:
        play.acted(use.unit)
        play.push(ThrowGrenade(use.unit, use.target))


def _shots_at(battle: Battle, unit: Unit) -> dict[str, Strike]:
    """Shots declared at the unit and not yet rolled, by shooter. A volley may have several."""
    aimed = (step.strike for step in reversed(battle.stack) if isinstance(step, Aim))
    return {
        strike.attacker: strike
        for strike in aimed
        if strike.target == unit.key and battle.units[strike.attacker].weapon(strike.weapon).ranged
    }


def _lie_down(play: Play, use: Use) -> None:
    play.attach(use.unit, Attached(ON_THE_GROUND, use.target, until=Until(Moment.ATTACK_END, use.target)))


class GoToGround(Tactic):
    def uses(self, battle: Battle, unit: Unit) -> Iterator[Use]:
        return (Use(GO_TO_GROUND, unit.key, shooter) for shooter in _shots_at(battle, unit))

    def adds_nothing(self, battle: Battle, unit: Unit, use: Use) -> bool:
        trial, strike = Play(battle), _shots_at(battle, unit)[use.target]
        _lie_down(trial, use)
        return len({to_harm(query_of(b, strike)).save.value for b in (battle, trial.battle)}) == 1

    def carry_out(self, play: Play, use: Use) -> None:
        _lie_down(play, use)


@CALLED_OFF.on(ON_THE_GROUND)
def _no_shot_came(play: Play, unit: Unit, held: Attached, strike: Strike) -> None:
    if (strike.attacker, strike.target) == (held.arg, unit.key):
        play.count_uses(unit.key, GO_TO_GROUND, 1)


@INCOMING.on(ON_THE_GROUND, Stat.COVER)
def _against_that_shooter(query: Query, held: Attached) -> int:
    return query.shooting and held.arg == query.unit.key


OFFERS.update(
    {
        COUNTERATTACK: Counterattack(),
        SMOKE: Smoke(),
        GRENADE: Grenade(),
        GO_TO_GROUND: GoToGround(),
        COVERING_FIRE: CoveringFire(),
    }
)
