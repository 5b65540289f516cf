from engine.core.modules import VIEWS
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Seat
from engine.data.numbers import Number
from engine.modules.flying import flies
from engine.modules.open_movement.running import TURBO, run_length
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.unit_types import UnitType, type_of
from engine.views.units import measures

KEPT_DOWNSTAIRS = (
    UnitType.BIKE,
    UnitType.MONSTER,
    UnitType.FLYING_MONSTER,
    UnitType.WALKER,
    UnitType.COLOSSAL,
)


class MovementView(Data, frozen=True):
    """`run` and `turbo` are the acting unit's. Those `downstairs` may not go on upper floors."""

    run: Number | None
    turbo: bool
    flying: tuple[str, ...]
    downstairs: tuple[str, ...]


def _view(battle: Battle, seat: Seat) -> MovementView:
    acting, units = battle.acting, battle.on_table
    return MovementView(
        run=run_length(battle, acting) if acting and measures(battle, seat, acting.key) else None,
        turbo=acting is not None and type_of(acting) in TURBO,
        flying=tuple(unit.key for unit in units if flies(battle, unit)),
        downstairs=tuple(unit.key for unit in units if type_of(unit) in KEPT_DOWNSTAIRS),
    )


VIEWS[OPEN_MOVEMENT] = _view
