"""The buildings as a seat sees them. Only the numbers of a hidden enemy's shot are secret."""

from engine.core.modules import VIEWS
from engine.core.steps import top
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Seat
from engine.modules.buildings import town
from engine.modules.buildings.rulings import can_be_ruled_on
from engine.modules.buildings.shot_rolls import Shot
from engine.modules.buildings.shots import AimAtBuilding
from engine.modules.buildings.town import BUILDINGS, ON_THE_WALLS, Building
from engine.views.prompts import AttackView
from engine.views.units import Who, sees, who


class BuildingView(Data, frozen=True):
    building: Building
    indoors: tuple[Who, ...]
    on_the_walls: tuple[Who, ...]


class TownView(Data, frozen=True):
    """`shot` is one that has been declared at building number `aimed_at`."""

    buildings: tuple[BuildingView, ...]
    may_rule: bool
    aimed_at: int = 0
    shot: AttackView | None = None


def _building(battle: Battle, building: Building) -> BuildingView:
    inside = town.occupants(battle, building.number)
    return BuildingView(
        building,
        indoors=tuple(who(battle, unit.key) for unit in inside if not unit.has(ON_THE_WALLS)),
        on_the_walls=tuple(who(battle, unit.key) for unit in inside if unit.has(ON_THE_WALLS)),
    )


def _shot(battle: Battle, seat: Seat, shot: Shot) -> AttackView:
    seen = sees(battle, seat, shot.unit)
    return AttackView(
        attacker=who(battle, shot.unit),
        target=Who(BUILDINGS, number=shot.number),
        weapon_key=shot.weapon,
        weapon=battle.units[shot.unit].weapon(shot.weapon).name,
        ranged=True,
        range=None,
        reaction="",
        to_hit=shot.to_hit(battle) if seen else None,
        to_harm=shot.to_harm(battle) if seen else None,
        save=None,
        at_risk=(),
    )


def _view(battle: Battle, seat: Seat) -> TownView:
    buildings = tuple(_building(battle, one) for one in town.buildings(battle))
    may_rule = seat.in_charge and can_be_ruled_on(battle)
    if isinstance(step := top(battle), AimAtBuilding):
        return TownView(buildings, may_rule, step.shot.number, _shot(battle, seat, step.shot))
    return TownView(buildings, may_rule)


VIEWS[BUILDINGS] = _view
