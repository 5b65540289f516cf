"""Soft cover and body cover. Each counts once, under the name of the first rule that gives it."""

from engine.core.hooks import Modifies, Modify, Query
from engine.core.values import modifiers
from engine.data.attached import Attached
from engine.data.stats import Stat

_EFFECTS = {Stat.SOFT_COVER: (Stat.HIT_NEEDED, 2), Stat.BODY_COVER: (Stat.WOUND_NEEDED, 1)}


def ignores_cover(query: Query) -> bool:
    return bool(modifiers(query, Stat.IGNORES_COVER))


def gives(hook: Modify[Stat], id_: str, cover: Stat, when: Modifies) -> None:
    roll, amount = _EFFECTS[cover]
    hook.on(id_, cover)(when)

    @hook.on(id_, roll)
    def _harder(query: Query, _held: Attached) -> int:
        sources = modifiers(query, cover) if query.shooting and query.foe else []
        return amount if sources and sources[0].rule == id_ and not ignores_cover(query) else 0
