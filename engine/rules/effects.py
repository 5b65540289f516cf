"""What effects do. Cards, table rows, abilities and auras all hold theirs in `Attached`, and plug in here."""

from collections.abc import Callable
from functools import partial

from engine.core.hooks import BARRED, INCOMING, ROUND_BEGAN, VALUE, Family, Query, rule
from engine.core.play import Play
from engine.core.values import base
from engine.data.attached import EFFECTS, Attached
from engine.data.battle import Battle
from engine.data.effects import (
    CHANGEABLE,
    FORBIDDABLE,
    OF_INCOMING_ATTACKS,
    Arms,
    Change,
    FightFirst,
    Forbid,
    Reroll,
    Rerolled,
)
from engine.data.numbers import FAILURES, ONES
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.powers import harm_and_heal, meets

rule(EFFECTS, "CAMP-5", Family.OTHER)

_WAYS_OF_MOVING = (Activity.CHARGE, Activity.CONSOLIDATE, Activity.RUN)
_REROLLS = {
    Rerolled.HIT: Stat.MISS_REROLLS,
    Rerolled.WOUND: Stat.WOUND_REROLLS,
    Rerolled.SAVE: Stat.SAVE_REROLLS,
    Rerolled.CHARGE: Stat.CHARGE_REROLLS,
}
# For a rule whose effects come from elsewhere: whether that source is still there.
SUSTAINED: dict[str, Callable[[Battle, Attached], bool]] = {}


def holds(battle: Battle, unit: Unit, held: Attached) -> bool:
    sustained = held.rule not in SUSTAINED or SUSTAINED[held.rule](battle, held)
    return sustained and meets(battle, unit, held.condition, held.arg)


def _fits(query: Query, arms: Arms) -> bool:
    return arms == Arms.ALL or (query.weapon is not None and query.shooting == (arms == Arms.RANGED))


def _written(stat: Stat, query: Query, held: Attached, *, incoming: bool) -> list[Change]:
    changes = (e for e in held.effects if isinstance(e, Change) and e.stat == stat and e.incoming == incoming)
    return [change for change in changes if _fits(query, change.arms)]


def _changes(stat: Stat, query: Query, held: Attached) -> list[Change]:
    changes = _written(stat, query, held, incoming=False) if held.effects else []
    return changes if changes and holds(query.battle, query.unit, held) else []


def _last_to_replace(stat: Stat, query: Query) -> Attached:
    """A table's row and a passive ability come before every card."""
    played = {running.key: n for n, running in enumerate(query.battle.cards.running, 1)}
    rivals = [held for held in query.rules if any(c.replaces for c in _changes(stat, query, held))]
    return max(reversed(rivals), key=lambda held: played.get(held.source, 0))


def _change(stat: Stat, query: Query, held: Attached) -> int:
    if not (changes := _changes(stat, query, held)):
        return 0
    added = sum(change.amount for change in changes if not change.replaces)
    new_bases = [change.amount for change in changes if change.replaces]
    if new_bases and held is _last_to_replace(stat, query):
        return added + new_bases[-1] - base(query, stat)
    return added


def against_its_holder(stat: Stat, query: Query, held: Attached) -> int:
    changes = _written(stat, query, held, incoming=True)
    applies = changes and query.foe and holds(query.battle, query.foe, held)
    return sum(change.amount for change in changes) if applies else 0


def _reroll(roll: Rerolled, query: Query, held: Attached) -> int:
    rerolls = [e for e in held.effects if isinstance(e, Reroll) and e.roll == roll and _fits(query, e.arms)]
    if not (rerolls and holds(query.battle, query.unit, held)):
        return 0
    return ONES if all(reroll.ones_only for reroll in rerolls) else FAILURES


def _fight_first(query: Query, held: Attached) -> int:
    return FightFirst() in held.effects and holds(query.battle, query.unit, held)


def _forbid(activity: Activity, query: Query, held: Attached) -> int:
    forbidden = {effect.activity for effect in held.effects if isinstance(effect, Forbid)}
    barred = activity in forbidden or (activity in _WAYS_OF_MOVING and Activity.MOVE in forbidden)
    return barred and holds(query.battle, query.unit, held)


def plug_in_effects(id_: str) -> None:
    """Makes the lasting effects count that a rule holds."""
    for stat in CHANGEABLE:
        VALUE.on(id_, stat)(partial(_change, stat))
    for stat in OF_INCOMING_ATTACKS:
        INCOMING.on(id_, stat)(partial(against_its_holder, stat))
    for roll, stat in _REROLLS.items():
        VALUE.on(id_, stat)(partial(_reroll, roll))
    for activity in (*FORBIDDABLE, *_WAYS_OF_MOVING):
        BARRED.on(id_, activity)(partial(_forbid, activity))
    VALUE.on(id_, Stat.FIGHTS_FIRST)(_fight_first)


plug_in_effects(EFFECTS)


@ROUND_BEGAN.on(EFFECTS)
def _each_round(play: Play, unit: Unit, held: Attached, _round: int) -> None:
    """A row of a table has no moment of its own, so its damage and healing come with each round."""
    if not held.source:
        harm_and_heal(play, held.power, [unit])
