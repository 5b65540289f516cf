"""The best thing that a character did in a battle (CAREER-2). It reads only what every player saw."""

from collections.abc import Container, Iterator, Sequence

from characters.outings import Deeds, Feat, FeatKind
from engine.core.hooks import RULES, Family
from engine.data.base import Side
from engine.data.events import Kind
from engine.data.setup import MarkerKind
from engine.views.events import EventView
from engine.views.units import Who
from rulebook.log_lines import name, names

KINDS = {
    *(Kind.DAMAGED, Kind.DIED, Kind.SCORED, Kind.HEALED, Kind.TOOK, Kind.USED),
    *(Kind.DELIVERED, Kind.BROUGHT_TO_SAFETY, Kind.ATTACK_DECLARED),
}
# One model that took this many wounds to fell is a boss. Its sheet would tell, but may be a secret.
BOSS_WOUNDS = 8

# A feat, after how much it is worth telling.
Ranked = tuple[int, Feat]


def _harm_to(events: Sequence[EventView], enemy: Who) -> tuple[int, int]:
    blows = [event for event in events if event.kind == Kind.DAMAGED and event.target == enemy]
    return sum(blow.amount or 0 for blow in blows), sum(blow.slain for blow in blows)


def _kills(events: Sequence[EventView], key: str, deeds: Deeds, hunts: Container[str]) -> Iterator[Ranked]:
    felled = []
    for blow, death, after in zip(events, events[1:], [*events[2:], None], strict=False):
        own = blow.kind == Kind.DAMAGED and blow.unit and blow.unit.key == key
        if own and death.kind == Kind.DIED and (enemy := death.unit) and enemy.side == Side.ENEMY:
            felled.append(enemy)
            wounds, models = _harm_to(events, enemy)
            if models == 1 and wounds >= BOSS_WOUNDS:
                yield 90 + wounds, Feat(FeatKind.BOSS, name=name(enemy))
            if after and after.kind == Kind.SCORED and after.success and after.label in hunts:
                yield 66, Feat(FeatKind.GOAL, name=after.label)
    if deeds.kills:
        only = name(felled[0]) if deeds.kills == 1 and felled else ""
        yield min(89, 30 + 10 * deeds.kills), Feat(FeatKind.KILLS, deeds.kills, only)
    if deeds.dealt:
        yield min(34, 20 + deeds.dealt), Feat(FeatKind.DAMAGE, deeds.dealt)


def _errands(own: Sequence[EventView]) -> Iterator[Ranked]:
    # Of two alike, the later is the one that settled its goal.
    for event in reversed(own):
        marker = event.target or Who("")
        if event.kind == Kind.BROUGHT_TO_SAFETY:
            yield 85, Feat(FeatKind.RESCUE, name=names(event.units))
        elif event.kind == Kind.DELIVERED:
            yield 75, Feat(FeatKind.DELIVERY, marker.number, marker.name)
        elif event.kind == Kind.TOOK and event.rule == MarkerKind.OBJECTIVE:
            yield 65, Feat(FeatKind.OBJECTIVE, marker.number, marker.name)
        elif event.kind == Kind.USED and event.rule in RULES and RULES[event.rule].family == Family.TACTIC:
            yield 18, Feat(FeatKind.TACTIC, name=event.rule)
    if crates := sum(event.kind == Kind.TOOK and event.rule == MarkerKind.CRATE for event in own):
        yield 30 + 5 * crates, Feat(FeatKind.CRATES, crates)
    healed = [event.target for event in own if event.kind == Kind.HEALED and event.target != event.unit]
    if patients := set(healed):
        only = name(healed[0]) if len(patients) == 1 else ""
        yield min(88, 45 + 10 * len(healed)), Feat(FeatKind.HEALING, len(patients), only)


def best_feat(
    events: Sequence[EventView],
    key: str,
    deeds: Deeds,
    *,
    hunts: Container[str],
    held: Who | None,
    rounds: int,
) -> Feat:
    """`hunts` names the goals to kill, `held` is an objective held for a goal, and `rounds` its stay."""
    own = [event for event in events if event.unit and event.unit.key == key]
    found = [*_kills(events, key, deeds, hunts), *_errands(own), (0, Feat(FeatKind.STOOD, max(1, rounds)))]
    if held:
        found.append((72, Feat(FeatKind.HELD, held.number, held.name)))
    aimed = (event.target for event in events if event.kind == Kind.ATTACK_DECLARED)
    if attacks := sum(target is not None and target.key == key for target in aimed):
        found.append((min(44, 10 + 4 * attacks), Feat(FeatKind.UNDER_FIRE, attacks)))
    return max(found, key=lambda ranked: ranked[0])[1]
