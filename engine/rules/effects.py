"""The one rule behind everything that masters write: it reads its effects from `Attached`."""

from functools import partial

from engine.core.hooks import BARRED, ROUND_BEGAN, VALUE, Family, Query, rule
from engine.core.play import Play
from engine.core.values import base
from engine.data.attached import Attached
from engine.data.effects import CHANGEABLE, FORBIDDABLE, Arms, Change, Forbid
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.card_effects import EFFECTS, meets, rolled_steps

rule(EFFECTS, "CAMP-5", Family.OTHER)


def _fits(query: Query, arms: Arms) -> bool:
    return arms == Arms.ALL or (query.weapon is not None and query.shooting == (arms == Arms.RANGED))


def _changes(stat: Stat, query: Query, held: Attached) -> list[Change]:
    changes = [e for e in held.effects if isinstance(e, Change) and e.stat == stat and _fits(query, e.arms)]
    return changes if changes and meets(query.battle, query.unit, held.condition, held.arg) else []


def _change(stat: Stat, query: Query, held: Attached) -> int:
    if not (changes := _changes(stat, query, held)):
        return 0
    added = sum(change.amount for change in changes if not change.replaces)
    new_bases = [
        (other, c.amount) for other in query.rules for c in _changes(stat, query, other) if c.replaces
    ]
    # There is one base to replace, and the last to do so counts.
    if new_bases and new_bases[-1][0] is held:
        return added + new_bases[-1][1] - base(query, stat)
    return added


def _forbid(activity: Activity, query: Query, held: Attached) -> int:
    return Forbid(activity) in held.effects and meets(query.battle, query.unit, held.condition, held.arg)


for _stat in CHANGEABLE:
    VALUE.on(EFFECTS, _stat)(partial(_change, _stat))
for _activity in FORBIDDABLE:
    BARRED.on(EFFECTS, _activity)(partial(_forbid, _activity))


@ROUND_BEGAN.on(EFFECTS)
def _each_round(play: Play, unit: Unit, held: Attached, _round: int) -> None:
    """A row of a table has no moment of its own, so its damage and healing come with each round."""
    play.push(*rolled_steps(unit, held.effects, held.label))
