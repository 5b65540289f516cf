from enum import StrEnum

from engine.data.base import Data, Side
from engine.data.battle import Battle
from engine.data.commands import Seat
from engine.data.unit import Unit
from engine.modules.battlegroups.command import Activations, best_command
from engine.modules.battlegroups.manoeuvre import left_to_move
from engine.modules.groups import GROUP, group_of, grouped, keys_of
from engine.views.units import measures


class Standing(StrEnum):
    TO_ACT = "to_act"
    ACTING = "acting"
    ACTED = "acted"
    IN_RESERVE = "in_reserve"


class GroupView(Data, frozen=True):
    """`number` is 0 for the units of one profile that have none."""

    side: Side
    number: int
    units: tuple[str, ...]
    standing: Standing


class GroupsView(Data, frozen=True):
    """`late_move` is how far the acting unit may still move, having shot."""

    groups: tuple[GroupView, ...]
    squad_command: int
    enemy_command: int
    late_move: float


def _standing(battle: Battle, group: list[Unit]) -> Standing:
    if battle.acting and group_of(battle.acting) == group_of(group[0]):
        return Standing.ACTING
    if battle.order and group_of(group[0]) in battle.record(Activations()).groups:
        return Standing.ACTED
    return Standing.TO_ACT if any(unit.takes_turns for unit in group) else Standing.IN_RESERVE


def view_groups(battle: Battle, seat: Seat) -> GroupsView:
    acting = battle.acting
    return GroupsView(
        groups=tuple(
            GroupView(side, GROUP.read(group[0].traits), keys_of(group), _standing(battle, group))
            for side in Side
            for group in grouped(battle.forces(side))
        ),
        squad_command=best_command(battle, Side.SQUAD),
        enemy_command=best_command(battle, Side.ENEMY),
        late_move=left_to_move(battle, acting) if acting and measures(battle, seat, acting.key) else 0,
    )
