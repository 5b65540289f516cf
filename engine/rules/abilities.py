"""A sheet's abilities: what a passive one does by itself, and using an active one (ABIL-4 to ABIL-6)."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.dispatch import pass_phase
from engine.core.hooks import AIMED_AT, OFFERS, ROUND_BEGAN, TURN_BEGAN, Family, Offer, rule
from engine.core.play import Play
from engine.core.rolling import NerveTest, Rolling, tell_roll
from engine.core.shock import shock
from engine.core.steps import Step, interruptible
from engine.core.values import barred
from engine.data.abilities import ABILITY, MANY, OWN_CLASS, Ability, Activation, Per, Reach
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle, Phase
from engine.data.commands import Result, Use
from engine.data.dice import Roll
from engine.data.effects import Change, Harm, Heal
from engine.data.events import Kind
from engine.data.numbers import Number
from engine.data.powers import Duration
from engine.data.prompts import Purpose, Strike, Throw
from engine.data.refusals import Code, Objection
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.attack import Aim
from engine.procedures.cards import running_for, set_running
from engine.procedures.engagement import witness
from engine.procedures.numbers import query_of
from engine.procedures.powers import harm_and_heal, meets
from engine.rules.auras import MeasureAura
from engine.rules.effects import against_its_holder, plug_in_effects

rule(ABILITY, "ABIL-4", Family.SHEET_ABILITY)
rule(OWN_CLASS, "ABIL-6", Family.CLASS)


def ability_for(unit: Unit, use: Use) -> tuple[Attached, Ability]:
    held = next(held for held in unit.abilities if (held.rule, held.key) == (use.rule, use.choice))
    assert held.ability
    return held, held.ability


def _mark_of(unit: Unit, held: Attached) -> str:
    return f"{unit.key}:{held.rule}{held.key}"


def uses_left(battle: Battle, unit: Unit, held: Attached) -> int | None:
    """None for a passive ability."""
    if held.ability is None or held.ability.passive:
        return None
    if held.uses is not None:
        return held.uses
    return held.ability.uses - (battle.turn.spent.count(_mark_of(unit, held)) if battle.turn else 0)


def _needs_nerve(battle: Battle, unit: Unit, held: Attached) -> bool:
    return held.rule == OWN_CLASS and not unit.nerve and bool(shock(battle, unit))


class IfItsNerveHolds(Step, frozen=True, tag="if_its_nerve_holds"):
    """Has an ability take effect, after any shock test for it (SHOCK-3). A passive one acts each round."""

    use: Use
    attacker: str = ""

    def run(self, play: Play) -> None:
        battle, unit = play.battle, play.unit(self.use.unit)
        held, ability = ability_for(unit, self.use)
        if not unit.in_play:
            return
        if _needs_nerve(battle, unit, held):
            play.push(*([NerveTest(unit.key), self] if unit.nerve is None else []))
        elif ability.is_aura:
            play.push(MeasureAura(unit.key, unit.ability_key(held)))
        elif ability.passive:
            if meets(battle, unit, ability.condition, ability.keyword):
                witness(play, unit.key, held)
                harm_and_heal(play, held.power, [unit])
        else:
            _spend(play, unit, held, ability)
            if ability.test_dice:
                play.tell(Kind.USED, unit.key, self.use.target, rule=ABILITY, label=ability.name)
            play.push((AbilityTest if ability.test_dice else TakeEffect)(self.use, self.attacker))


def _spend(play: Play, unit: Unit, held: Attached, ability: Ability) -> None:
    if held.uses is None:
        play.spend_this_turn(_mark_of(unit, held))
    else:
        play.count_uses(unit.key, held.rule, max(0, held.uses - 1), held.key)
    if ability.activation == Activation.ACTION:
        pass_phase(play, Phase.MOVE)


class TakeEffect(Step, frozen=True, tag="take_effect"):
    use: Use
    attacker: str = ""

    def run(self, play: Play) -> None:
        battle, use, unit = play.battle, self.use, play.unit(self.use.unit)
        _held, ability = ability_for(unit, use)
        target = {Reach.SELF: unit.key, Reach.ATTACKER: self.attacker}.get(ability.reach, use.target)
        running = running_for(battle, ability.card(unit.side), target, owner=unit.key)
        if running.card.duration == Duration.ATTACK:
            running = replace(running, until=Until(Moment.ATTACK_END, self.attacker))
        around = ability.reach in MANY and not ability.range
        set_running(play, replace(running, rule=ABILITY, around=around))


class AbilityTest(Rolling, frozen=True, tag="ability_test"):
    use: Use
    attacker: str = ""

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.use.unit].in_play

    def prompt(self, battle: Battle) -> Throw:
        unit, (_held, ability) = self.use.unit, ability_for(battle.units[self.use.unit], self.use)
        need, dice = Number(ability.test_need, ability.test_need), ability.test_dice
        throw = Throw(Purpose.ABILITY, unit, dice, (unit,), need=need, target=self.use.target, group=dice)
        return replace(throw, rule=ABILITY, label=ability.name, takes_result=True)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        tell_roll(play, throw, roll, sum(roll.faces))
        if throw.need and sum(roll.faces) >= throw.need.value:
            play.push(TakeEffect(self.use, self.attacker))

    def take_result(self, play: Play, result: Result) -> None:
        throw = self.prompt(play.battle)
        named = {"purpose": throw.purpose, "rule": throw.rule, "label": throw.label}
        play.tell(Kind.RESULT_GIVEN, throw.unit, throw.target, success=result.success, **named)
        if result.success:
            play.push(TakeEffect(self.use, self.attacker))


def _attackers(battle: Battle, unit: Unit) -> list[str]:
    """Those whose attacks on the unit are declared and not yet rolled. A volley may have several."""
    aimed = (step for step in reversed(battle.stack) if isinstance(step, Aim) and not step.follows)
    strikes = (strike for step in aimed for strike in (step.strike, *step.along(battle)))
    return list(dict.fromkeys(strike.attacker for strike in strikes if strike.target == unit.key))


def _aims(battle: Battle, unit: Unit, ability: Ability) -> list[str]:
    """What `Use.target` can be now. For a reaction it is the attacker."""
    if ability.activation == Activation.REACTION:
        return _attackers(battle, unit) if battle.stack and interruptible(battle) else []
    if ability.passive or battle.stack or not battle.turn_of(unit):
        return []
    if ability.reach == Reach.FOE:
        return [foe.key for foe in battle.foes(unit)]
    return [one.key for one in (unit, *battle.friends(unit))] if ability.reach == Reach.FRIEND else [""]


def _subject(battle: Battle, unit: Unit, ability: Ability, use: Use) -> Unit | None:
    """The one unit that it would touch, if that is known beforehand."""
    return unit if ability.reach == Reach.SELF else battle.units.get(use.target)


class Using(Offer):
    """`Use.choice` tells a unit's abilities apart."""

    for_anybody = True
    secret = True

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if held.ability and unit.in_play and not battle.ending:
            yield from (
                Use(held.rule, unit.key, key, choice=held.key) for key in _aims(battle, unit, held.ability)
            )

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        _held, ability = ability_for(unit, use)
        if (uses_left(battle, unit, held) or 0) < 1:
            return Objection(Code.SPENT, held.rule, held.label)
        if unit.nerve is False and _needs_nerve(battle, unit, held):
            return Objection(Code.NERVE_FAILED)
        subject = _subject(battle, unit, ability, use)
        # A refusal must not tell what a hidden enemy is.
        known = subject and (unit.side == subject.side or not battle.is_hidden(subject.key))
        if subject and known and not meets(battle, subject, ability.condition, ability.keyword):
            return Objection(Code.CONDITION_UNMET)
        if ability.activation != Activation.ACTION:
            return None
        if battle.turn and battle.turn.phase > Phase.ACTION:
            return Objection(Code.NO_ACTION_LEFT)
        return barred(battle, unit, Activity.ACTION)

    def adds_nothing(self, battle: Battle, unit: Unit, use: Use) -> bool:
        _held, ability = ability_for(unit, use)
        if not (ability.effects and (subject := _subject(battle, unit, ability, use))):
            return False
        hurt = subject.front.lost or (subject.side != unit.side and battle.is_hidden(subject.key))
        if any(isinstance(effect, Harm) or (isinstance(effect, Heal) and hurt) for effect in ability.effects):
            return False
        repeated = any(held.source and held.label == ability.name for held in subject.rules)
        return (repeated and ability.duration != Duration.ATTACK) or not ability.power(unit.side).lasting

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        _held, ability = ability_for(unit, use)
        reacts = ability.activation == Activation.REACTION
        if reacts:
            play.close_rerolls()
        else:
            play.acted(unit.key)
        if play.overruled and unit.nerve is False:
            play.change(unit.key, nerve=True)
        witness(play, unit.key, held)
        play.push(IfItsNerveHolds(use, use.target if reacts else ""))


def _each_round(play: Play, unit: Unit, held: Attached, _round: int) -> None:
    ability = held.ability
    assert ability
    if ability.per == Per.ROUND and held.uses is not None:
        play.count_uses(unit.key, held.rule, ability.uses, held.key)
    hurts = any(isinstance(effect, Harm) for effect in ability.effects)
    heals = any(isinstance(effect, Heal) for effect in ability.effects)
    if ability.passive and (hurts or (heals and (ability.is_aura or unit.front.lost))):
        play.push(IfItsNerveHolds(Use(held.rule, unit.key, choice=held.key)))


@TURN_BEGAN.on(OWN_CLASS)
def _needed_all_turn(play: Play, unit: Unit, held: Attached, _round: int) -> None:
    """A move is not declared, so nothing later would call for its shock test."""
    moves = any(isinstance(effect, Change) and effect.stat == Stat.MOVE for effect in held.effects)
    if moves and unit.nerve is None and _needs_nerve(play.battle, unit, held):
        play.push(NerveTest(unit.key))


@AIMED_AT.on(ABILITY)
def _felt_by_the_attacker(play: Play, unit: Unit, held: Attached, strike: Strike) -> None:
    """The number needed to hit shows it, so a hidden enemy has used it."""
    felt = held.effects and against_its_holder(Stat.HIT, query_of(play.battle, strike), held)
    if felt and witness(play, unit.key, held):
        play.tell(Kind.USED, unit.key, rule=ABILITY, label=held.label)


for _id in (ABILITY, OWN_CLASS):
    plug_in_effects(_id)
    ROUND_BEGAN.on(_id)(_each_round)
    OFFERS[_id] = Using()
