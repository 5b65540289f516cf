"""Which card a deck with no master plays, on whom, and why (STORY-8)."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from engine.behaviours.targets import best_weapon, is_marksman
from engine.card_meaning import as_played, is_idle
from engine.core.hooks import Query
from engine.core.shock import wounds_left
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.cards import Card, Timing
from engine.data.effects import (
    Arms,
    Change,
    Effect,
    FightFirst,
    Forbid,
    Harm,
    Heal,
    Reinforce,
    Reroll,
    defends,
)
from engine.data.goals import GoalKind
from engine.data.powers import Duration, Scope
from engine.data.prompts import Strike
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.cards import against_timing
from engine.procedures.powers import meets
from engine.procedures.progress import quarry

_BETTER_LOW = (Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL, Stat.SAVE, Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)
# A value that is put in place of the base helps if it is better than this.
_ORDINARY = 5
_OF_SHOOTING = (Stat.BALLISTIC_SKILL, Stat.RANGE, Stat.MAGAZINE)


class Why(StrEnum):
    ABOUT_TO_ACT = "about_to_act"
    IN_THE_ATTACK = "in_the_attack"
    HURT = "hurt"
    WEAKEST = "weakest"
    IN_THE_AREA = "in_the_area"
    TOUCHES_THE_SQUAD = "touches_the_squad"
    TOUCHES_THE_ENEMY = "touches_the_enemy"
    LOSSES = "losses"
    TABLE_RULE = "table_rule"


class Choice(NamedTuple):
    """`unit` is the card's target or its area's centre. `units` counts those that are the reason."""

    why: Why
    unit: str = ""
    weapon: str = ""
    profile: str = ""
    units: int | None = None


def _helps(effect: Effect) -> bool:
    if isinstance(effect, Change):
        change = effect.amount - _ORDINARY if effect.replaces else effect.amount
        return (change < 0) == (effect.stat in _BETTER_LOW or effect.incoming)
    return isinstance(effect, Heal | Reinforce | Reroll | FightFirst)


def side_for(card: Card, player: Side) -> Side:
    """A card that mostly helps is for its player's own side."""
    helps = sum(map(_helps, card.effects)) * 2 > len(card.effects)
    return card.side or (player if helps else Side.SQUAD if player == Side.ENEMY else Side.ENEMY)


def _shoots(battle: Battle, unit: Unit) -> bool:
    """Whether its next attack is likely to be a shot."""
    armed = best_weapon(unit, ranged=True) if unit.character else is_marksman(unit)
    return bool(armed) and not battle.engaged_with(unit.key)


def _bears_on(battle: Battle, effect: Effect, unit: Unit) -> bool:
    match effect:
        case Heal():
            return bool(unit.front.lost)
        case Forbid(Activity.SHOOT):
            return _shoots(battle, unit)
        case Forbid(Activity.FIGHT) | FightFirst():
            return not _shoots(battle, unit)
        case Change() | Reroll() if not defends(effect):
            stat = effect.stat if isinstance(effect, Change) else None
            if effect.arms == Arms.RANGED or stat in _OF_SHOOTING:
                return _shoots(battle, unit)
            if effect.arms == Arms.MELEE or stat in (Stat.MELEE_SKILL, Stat.CHARGE):
                return not _shoots(battle, unit)
    return not isinstance(effect, Reinforce)


def _touched(battle: Battle, card: Card, side: Side) -> list[Unit]:
    """The units of a side that it would change, the next to act first. A cure needs a wound."""
    effects = [effect for effect in card.effects if not is_idle(card, effect)]
    deciding = [effect for effect in effects if isinstance(effect, Heal)] or effects
    units = {unit.key: unit for unit in (*battle.to_act, *battle.on_table) if unit.in_play}
    return [
        unit
        for unit in units.values()
        if unit.side == side
        and meets(battle, unit, card.condition, card.keyword)
        and (not card.effects or any(_bears_on(battle, effect, unit) for effect in deciding))
    ]


def _reinforcements(battle: Battle) -> Choice | None:
    """Once an enemy has fallen. They are of the commonest kind, and never one that a goal hunts."""
    enemies = [unit for unit in battle.units.values() if unit.side == Side.ENEMY]
    hunts = (goal.task for goal in battle.goals if goal.task.kind == GoalKind.KILL and goal.task.profile)
    hunted = {unit.profile for task in hunts for unit in quarry(battle, task)}
    kinds = Counter(unit.profile for unit in enemies if unit.profile not in hunted and not unit.was)
    fallen = sum(not unit.alive for unit in enemies)
    return Choice(Why.LOSSES, profile=kinds.most_common(1)[0][0], units=fallen) if fallen and kinds else None


def _on_one(battle: Battle, card: Card, units: list[Unit], strike: Strike | None) -> Choice | None:
    if strike:
        helped = strike.target if any(map(defends, card.effects)) else strike.attacker
        return Choice(Why.IN_THE_ATTACK, helped) if any(unit.key == helped for unit in units) else None
    if any(isinstance(effect, Heal) for effect in card.effects):
        return Choice(Why.HURT, max(units, key=lambda unit: unit.front.lost).key)
    if any(isinstance(effect, Harm) for effect in card.effects):
        return Choice(Why.WEAKEST, min(units, key=lambda u: wounds_left(Query(battle, u), u.front)).key)
    # It waits for its target's turn, unless its timing rules that out and it lasts until then.
    other_turn = Timing.ENEMY_TURN if units[0].side == Side.SQUAD else Timing.SQUAD_TURN
    cannot_wait = card.timing in (Timing.ROUND_START, other_turn) and card.duration != Duration.TURN
    return Choice(Why.ABOUT_TO_ACT, units[0].key) if cannot_wait or battle.turn_of(units[0]) else None


def _on_many(battle: Battle, card: Card, units: list[Unit]) -> Choice | None:
    """Damage to both sides is worth it only if the squad takes more."""
    if card.duration == Duration.TURN and not battle.turn_of(units[0]):
        return None
    if units[0].side == Side.ENEMY:
        return Choice(Why.TOUCHES_THE_ENEMY, units=len(units))
    harms = any(isinstance(effect, Harm) for effect in card.effects)
    if harms and not card.side and len(_touched(battle, card, Side.ENEMY)) >= len(units):
        return None
    return Choice(Why.TOUCHES_THE_SQUAD, units=len(units))


def _area(battle: Battle, units: list[Unit]) -> Choice | None:
    """On the next to act of those that have no foe beside them."""
    apart = (unit for unit in units if not battle.engaged_with(unit.key))
    return next((Choice(Why.IN_THE_AREA, unit.key) for unit in apart), None)


def _aimed(battle: Battle, card: Card, strike: Strike | None) -> Choice | None:
    if all(isinstance(effect, Reinforce) for effect in card.effects) and card.scope == Scope.EVERYONE:
        return Choice(Why.TABLE_RULE)
    if not (units := _touched(battle, card, side_for(card, Side.ENEMY))):
        return None
    if card.scope == Scope.AREA:
        return _area(battle, units)
    if card.scope not in (Scope.UNIT, Scope.WEAPON):
        return _on_many(battle, card, units)
    if (choice := _on_one(battle, card, units, strike)) and card.scope == Scope.WEAPON:
        unit = battle.units[choice.unit]
        weapon = best_weapon(unit, ranged=_shoots(battle, unit)) or unit.weapons[0]
        return choice._replace(weapon=strike.weapon if strike and strike.attacker == unit.key else weapon.key)
    return choice


def choice_for(battle: Battle, card: Card, strike: Strike | None = None) -> Choice | None:
    """How it would be played now, as a turn opens or a `strike` is declared. None if it should wait."""
    card = as_played(card)
    in_play = any(running.card.name == card.name for running in battle.cards.running)
    if strike:
        in_time = card.timing == Timing.ATTACK and battle.round >= card.from_round
    else:
        in_time = card.timing != Timing.ATTACK and not against_timing(battle, card)
    if in_play or not in_time:
        return None
    choice = _aimed(battle, card, strike)
    if not (choice and card.reinforces):
        return choice
    more = _reinforcements(battle)
    return more and (more if choice.why == Why.TABLE_RULE else choice._replace(profile=more.profile))
