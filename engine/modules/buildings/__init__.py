"""Buildings that units enter, defend and bring down."""

from engine.behaviours.walls import WALLS, Walls
from engine.data.commands import Use
from engine.modules.buildings import close_quarters, damage, moves, rulings, search, shots, town, view
from engine.modules.buildings.shot_rolls import SHOOT

WALLS.by(town.BUILDINGS)(
    Walls(
        address=town.address,
        admit=lambda battle, unit, number: not moves.against_entering(battle, unit, number),
        go_to=moves.through_the_door,
        shot_at=lambda unit, gun, number: Use(SHOOT, unit.key, weapon=gun.key, choice=str(number)),
    )
)
