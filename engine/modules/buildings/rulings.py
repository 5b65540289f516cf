"""What whoever is in charge may do at any calm moment. Only placing a unit reads `Use.unit`."""

from collections.abc import Iterable

from engine.core.hooks import OFFERS, Family, rule
from engine.core.play import Play
from engine.core.steps import interruptible
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.events import Open, event
from engine.data.refusals import Objection
from engine.data.unit import Unit
from engine.modules.buildings import town
from engine.modules.buildings.damage import damage
from engine.modules.buildings.moves import no_room, relocate
from engine.modules.buildings.town import BUILDINGS, INDOORS, MOST_BUILDINGS, ON_THE_WALLS, Size, address
from engine.procedures.offers import Ruling

# Their choices: a size; `number:points`, for the next two; and `number:post`, or OUTSIDE.
ADD = rule("add_building", "BUILD-5", Family.MODULE, module=BUILDINGS)
DAMAGE = rule("damage_building", "BUILD-5", Family.MODULE, module=BUILDINGS)
CORRECT = rule("correct_building", "BUILD-5", Family.MODULE, module=BUILDINGS)
PLACE = rule("place_in_building", "BUILD-5", Family.MODULE, module=BUILDINGS)
OUTSIDE = "0:"
_ADDED = event("building_added", Open("label left"))
_CORRECTED = event("building_corrected", Open("label left"))


def whereabouts(unit: Unit) -> str:
    return (
        f"{address(unit)}:{ON_THE_WALLS if unit.has(ON_THE_WALLS) else INDOORS}" if address(unit) else OUTSIDE
    )


def _read(choice: str) -> tuple[int, str]:
    number, _, detail = choice.partition(":")
    return int(number), detail


class _OnBuildings(Ruling):
    def choices(self, battle: Battle, unit: Unit) -> Iterable[str]:
        raise NotImplementedError

    def carry_out(self, play: Play, use: Use) -> None:
        raise NotImplementedError

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterable[Use]:
        choices = self.choices(battle, unit) if can_be_ruled_on(battle) else ()
        return (Use(held.rule, unit.key, choice=choice) for choice in choices)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.close_rerolls()
        self.carry_out(play, use)


def can_be_ruled_on(battle: Battle) -> bool:
    """Whether buildings can be changed now.

    That includes the first initiative, while units are being placed.
    """
    return battle.round > 0 and not battle.ending and (interruptible(battle) or battle.turn is None)


class Adding(_OnBuildings):
    def choices(self, battle: Battle, unit: Unit) -> Iterable[str]:
        return Size if len(town.buildings(battle)) < MOST_BUILDINGS else ()

    def carry_out(self, play: Play, use: Use) -> None:
        new = town.put_up(play, Size(use.choice))
        play.tell(_ADDED, label=str(new.number), left=new.left)


class Damaging(_OnBuildings):
    def choices(self, battle: Battle, unit: Unit) -> Iterable[str]:
        return (f"{one.number}:{n}" for one in town.buildings(battle) for n in range(1, one.left + 1))

    def carry_out(self, play: Play, use: Use) -> None:
        number, points = _read(use.choice)
        damage(play, number, int(points))


class Correcting(_OnBuildings):
    def choices(self, battle: Battle, unit: Unit) -> Iterable[str]:
        return (f"{one.number}:{n}" for one in town.buildings(battle) for n in range(1, one.points + 1))

    def carry_out(self, play: Play, use: Use) -> None:
        number, left = _read(use.choice)
        town.change(play, number, lost=town.building(play.battle, number).points - int(left))
        play.tell(_CORRECTED, label=str(number), left=int(left))


class Placing(_OnBuildings):
    def choices(self, battle: Battle, unit: Unit) -> Iterable[str]:
        inside = (
            f"{one.number}:{post}" for one in town.not_collapsed(battle) for post in (INDOORS, ON_THE_WALLS)
        )
        return (choice for choice in (OUTSIDE, *inside) if unit.in_play and choice != whereabouts(unit))

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return None if use.choice == OUTSIDE else no_room(battle, unit, *_read(use.choice))

    def carry_out(self, play: Play, use: Use) -> None:
        relocate(play, use.unit, *_read(use.choice))


OFFERS.update({ADD: Adding(), DAMAGE: Damaging(), CORRECT: Correcting(), PLACE: Placing()})
