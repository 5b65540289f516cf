"""A building losing points: debris on those inside, and at last its fall."""

from engine.core.hooks import Family, rule
from engine.core.play import Play
from engine.core.rolling import Rolling, tell_roll
from engine.data.battle import Battle
from engine.data.dice import Roll
from engine.data.events import Open, event
from engine.data.numbers import Number
from engine.data.prompts import Purpose, Throw
from engine.data.stats import BOUNDS, Stat
from engine.modules.buildings import town
from engine.modules.buildings.town import BUILDINGS, SPARES_CHARACTERS, address
from engine.procedures.harm import hurt, mortal_wounds

DEBRIS = rule("building_debris", "BUILD-2", Family.OTHER, module=BUILDINGS)
FELL = event("building_fell", Open("unit label"))
event(DEBRIS, Open("unit"))
_DAMAGED = event("building_damaged", Open("unit label amount left"))


def _destroy(play: Play, key: str, by: str) -> None:
    """As damage, so that the chronicle gives the kill to whoever shot."""
    while models := play.unit(key).living_models:
        hurt(play, key, [BOUNDS[Stat.WOUNDS][1]] * len(models), by=by, rule=DEBRIS, among=models)


def damage(play: Play, number: int, points: int, *, by: str = "") -> None:
    building = town.building(play.battle, number)
    if not (lost := min(points, building.left)):
        return
    left = town.change(play, number, lost=building.lost + lost).left
    play.tell(_DAMAGED, by, label=str(number), amount=lost, left=left)
    inside = [unit.key for unit in town.occupants(play.battle, number)]
    if left:
        play.push(*(Debris(key, number, by) for key in inside))
        return
    play.tell(FELL, by, label=str(number))
    # The fallen too, so that nobody is brought back to life in a building that has gone.
    for unit in list(play.battle.units.values()):
        if address(unit) == number:
            town.place(play, unit.key, 0)
    for key in inside:
        _destroy(play, key, by)


class _Falling(Rolling, frozen=True):
    """Whoever did the damage may throw for it too."""

    follows = True

    unit: str
    number: int
    by: str

    @property
    def seats(self) -> tuple[str, ...]:
        return (self.unit, self.by) if self.by else (self.unit,)

    def waits(self, battle: Battle) -> bool:
        return battle.units[self.unit] in town.occupants(battle, self.number)


class Debris(_Falling, frozen=True, tag="buildings_debris"):
    def prompt(self, battle: Battle) -> Throw:
        need = town.building(battle, self.number).debris_on
        strikes = Number(need, need)
        return Throw(Purpose.TEST, self.unit, 1, self.seats, need=strikes, rule=DEBRIS, low_is_good=True)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        struck = roll.successes(town.building(play.battle, self.number).debris_on)
        tell_roll(play, throw, roll, struck)
        if not struck:
            return
        play.tell(DEBRIS, self.unit)
        if play.unit(self.unit).character and SPARES_CHARACTERS.read(play.battle.house_rules.settings):
            play.push(DebrisWounds(self.unit, self.number, self.by))
        else:
            _destroy(play, self.unit, self.by)


class DebrisWounds(_Falling, frozen=True, tag="buildings_debris_wounds"):
    def prompt(self, battle: Battle) -> Throw:
        return Throw(Purpose.DAMAGE, self.unit, 1, self.seats, sides=3, rule=DEBRIS, low_is_good=True)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        tell_roll(play, throw, roll, roll.faces[0])
        mortal_wounds(play, self.unit, roll.faces[0], by=self.by, rule=DEBRIS)
