"""The road as the master's page draws it: rows from top to bottom, with branches side by side."""

from itertools import groupby, pairwise
from typing import NamedTuple

from campaign.models import Passage
from campaign.story.road import Leg, Road


class Stop(NamedTuple):
    """`onward` has where each result leads, by whether it is a victory. None stands for both."""

    leg: Leg
    onward: list[tuple[bool | None, str]]


class Drawing(NamedTuple):
    rows: list[list[Stop]]
    endings: list[Passage]


def _depths(road: Road) -> dict[int, int]:
    """Each mission is below all that lead to it. One that only waits its turn is below all before it."""
    by_id, depths = {leg.planned.pk: leg for leg in road.legs}, dict[int, int]()

    def depth(leg: Leg, under_way: frozenset[int]) -> int:
        if (pk := leg.planned.pk) not in depths:
            above = [by_id[start.pk] for start in (*(fork.start for fork in leg.forks), leg.after) if start]
            earlier = [
                depths[one.planned.pk]
                for one in road.legs[: road.legs.index(leg)]
                if one.planned.pk in depths
            ]
            known = [depth(one, under_way | {pk}) for one in above if one.planned.pk not in under_way]
            depths[pk] = 1 + max(known if above else earlier, default=0)
        return depths[pk]

    for leg in road.legs:
        depth(leg, frozenset())
    # It opens no later than the next, if that only waits for an earlier result.
    for leg, following in pairwise(road.legs):
        if not leg.is_conditional and following.after and not following.forks:
            depths[leg.planned.pk] = min(depths[leg.planned.pk], depths[following.planned.pk])
    return depths


def drawing(road: Road) -> Drawing:
    endings = list(road.campaign.passages.filter(kind=Passage.Kind.ENDING))
    missions: dict[int | None, str] = {leg.planned.pk: str(leg.planned) for leg in road.legs}
    ends: dict[int | None, str] = {ending.pk: ending.title for ending in endings}

    def stop(leg: Leg) -> Stop:
        won, lost = (
            missions.get(leg.planned.leads_to(won=result)) or ends.get(leg.planned.ends_with(won=result))
            for result in (True, False)
        )
        ways: list[tuple[bool | None, str | None]] = (
            [(None, won)] if won == lost else [(True, won), (False, lost)]
        )
        return Stop(leg, [(result, name) for result, name in ways if name])

    depths = _depths(road)
    in_order = sorted(road.legs, key=lambda leg: depths[leg.planned.pk])
    rows = groupby(in_order, lambda leg: depths[leg.planned.pk])
    return Drawing([list(map(stop, row)) for _depth, row in rows], endings)
