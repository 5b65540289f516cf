from engine.core.modules import Bearer, traits_of
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Seat
from engine.data.unit import Reserve
from engine.modules.groups import keys_of
from engine.modules.off_table.arrival import ReserveRoll, groups_in, needed
from engine.modules.off_table.deployment import DEPTH, STARTS
from engine.procedures.rounds import CallForInitiative, InitiativeSettled

_BEFORE_THE_ROLLS = (CallForInitiative, InitiativeSettled, ReserveRoll)


class PlacedGroup(Data, frozen=True):
    units: tuple[str, ...]
    reserve: Reserve | None


class ReservesView(Data, frozen=True):
    """`need` is for the next roll to become readied.

    `depth` is that of the zones, where a module sets it. A skirmish has those that were drawn for it.
    """

    groups: tuple[PlacedGroup, ...]
    need: int
    depth: int | None


def view_reserves(battle: Battle, _seat: Seat) -> ReservesView:
    places = list(battle.units)
    groups = (PlacedGroup(keys_of(group), at) for at in STARTS.values() for group in groups_in(battle, at))
    rolled = not any(isinstance(step, _BEFORE_THE_ROLLS) for step in battle.stack)
    zoned = not battle.skirmish and DEPTH in traits_of(battle.house_rules.modules, Bearer.MISSION)
    return ReservesView(
        groups=tuple(sorted(groups, key=lambda group: places.index(group.units[0]))),
        need=needed(battle.round + rolled),
        depth=DEPTH.read(battle.traits) if zoned else None,
    )
