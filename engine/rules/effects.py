"""The one rule behind everything that masters write: it reads its effects from `Attached`."""

from functools import partial

from engine.core.hooks import BARRED, ROUND_BEGAN, VALUE, Family, Query, rule
from engine.core.play import Play
from engine.core.values import base
from engine.data.attached import EFFECTS, Attached
from engine.data.effects import CHANGEABLE, FORBIDDABLE, Arms, Change, Forbid
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.powers import harm_and_heal, meets

rule(EFFECTS, "CAMP-5", Family.OTHER)

_WAYS_OF_MOVING = (Activity.CHARGE, Activity.CONSOLIDATE, Activity.RUN)


def _fits(query: Query, arms: Arms) -> bool:
    return arms == Arms.ALL or (query.weapon is not None and query.shooting == (arms == Arms.RANGED))


def _changes(stat: Stat, query: Query, held: Attached) -> list[Change]:
    changes = [e for e in held.effects if isinstance(e, Change) and e.stat == stat and _fits(query, e.arms)]
    return changes if changes and meets(query.battle, query.unit, held.condition, held.arg) else []


def _last_to_replace(stat: Stat, query: Query) -> Attached:
    """A table's row comes before every card."""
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


def _forbid(activity: Activity, query: Query, held: Attached) -> int:
    forbidden = Forbid(activity) in held.effects if activity in FORBIDDABLE else False
    forbidden |= activity in _WAYS_OF_MOVING and Forbid(Activity.MOVE) in held.effects
    return forbidden and meets(query.battle, query.unit, held.condition, held.arg)


for _stat in CHANGEABLE:
    VALUE.on(EFFECTS, _stat)(partial(_change, _stat))
for _activity in (*FORBIDDABLE, *_WAYS_OF_MOVING):
    BARRED.on(EFFECTS, _activity)(partial(_forbid, _activity))


@ROUND_BEGAN.on(EFFECTS)
def _each_round(play: Play, unit: Unit, held: Attached, _round: int) -> None:
    """A row of a table has no moment of its own, so its damage and healing come with each round."""
    if not held.source:
        harm_and_heal(play, held.power, [unit])
