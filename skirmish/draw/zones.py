"""The deployment zones (SKIRM-8). The enemy's is the squad's, turned half round the board's centre."""

from random import Random

from missions.boards.data import Point, Zone
from skirmish.data import Deployment, Size

_CORNERS: dict[tuple[Deployment, Size], tuple[Point, ...]] = {
    (Deployment.LONG_STRIPS, Size.SMALL): ((0, 0), (30, 0), (30, 4), (0, 4)),
    (Deployment.LONG_STRIPS, Size.LARGE): ((0, 0), (44, 0), (44, 6), (0, 6)),
    (Deployment.SHORT_STRIPS, Size.SMALL): ((0, 0), (6, 0), (6, 22), (0, 22)),
    (Deployment.SHORT_STRIPS, Size.LARGE): ((0, 0), (10, 0), (10, 30), (0, 30)),
    (Deployment.STEPPED_STRIPS, Size.SMALL): ((0, 0), (8, 0), (8, 13), (4, 13), (4, 22), (0, 22)),
    (Deployment.STEPPED_STRIPS, Size.LARGE): ((0, 0), (12, 0), (12, 18), (7, 18), (7, 30), (0, 30)),
    (Deployment.TRIANGLES, Size.SMALL): ((0, 0), (12, 0), (0, 22)),
    (Deployment.TRIANGLES, Size.LARGE): ((0, 0), (20, 0), (0, 30)),
    (Deployment.QUARTERS, Size.SMALL): ((0, 0), (13, 0), (13, 3), (7, 9), (0, 9)),
    (Deployment.QUARTERS, Size.LARGE): ((0, 0), (20, 0), (20, 4), (11, 13), (0, 13)),
}


def draw_zones(deployment: Deployment, size: Size, random: Random) -> tuple[Zone, Zone]:
    """The squad's zone and the enemy's, mirrored at random along each side."""
    width, depth = size.sides
    across, down = random.choice((False, True)), random.choice((False, True))
    own = tuple((width - x if across else x, depth - y if down else y) for x, y in _CORNERS[deployment, size])
    opposite = tuple((width - x, depth - y) for x, y in own)
    return Zone(side="party", points=own), Zone(side="enemy", points=opposite)
