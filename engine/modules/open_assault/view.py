from engine.core.modules import VIEWS
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Seat
from engine.modules.open_assault.traits import DISCIPLINE, OPEN_ASSAULT
from engine.views.units import sees


class AssaultView(Data, frozen=True):
    """The acting unit's Disciplina, if the seat may know it."""

    discipline: int | None


def _view(battle: Battle, seat: Seat) -> AssaultView:
    unit = battle.acting
    return AssaultView(DISCIPLINE.read(unit.traits) if unit and sees(battle, seat, unit.key) else None)


VIEWS[OPEN_ASSAULT] = _view
