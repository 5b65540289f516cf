"""What optional modules put on the table. It is drawn with the map, so that the battle finds it there."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.data.base import Traits
from engine.data.setup import HouseRules
from engine.modules.buildings import town
from engine.modules.open_missions import OPEN_MISSIONS
from engine.modules.open_missions.contest import Primary
from engine.modules.open_missions.primaries import PRIMARY
from missions.boards.data import Board, Building
from rulebook.modules import phrase
from skirmish.data import Site
from skirmish.draw.terrain import Terrain

# In square inches.
LARGEST_SMALL_BUILDING = 12
_MIDDLE = (Site.CENTRE, Site.FLANK, Site.OTHER_FLANK)
_BASES = (Site.HOME_BASE, Site.ENEMY_BASE, *_MIDDLE)
_CRUSADES = (_MIDDLE, (*_MIDDLE[1:], Site.FAR, Site.NEAR), (*_MIDDLE, Site.FAR, Site.NEAR))


def draw_primary(rules: HouseRules, random: Random) -> Primary | None:
    on_points = OPEN_MISSIONS in rules.modules
    return random.choice((Primary.CRUSADE, Primary.BASES, Primary.RELIC)) if on_points else None


def draw_objectives(primary: Primary | None, for_cards: list[Site], random: Random) -> list[Site]:
    """Places the objectives, in the order of their numbers. The cards share theirs with the primary."""
    wanted = list(for_cards)
    if primary == Primary.BASES:
        wanted += _BASES
    elif primary == Primary.CRUSADE:
        crusade = random.choice(_CRUSADES)
        wanted = list(dict.fromkeys((*for_cards, *crusade)))[: len(crusade)]
    return [site for site in Site if site in wanted]


def label_of(site: Site) -> str:
    return phrase(f"open_missions.{site.value}") if site in (Site.HOME_BASE, Site.ENEMY_BASE) else ""


def lacks_buildings(rules: HouseRules, board: Board) -> bool:
    return town.BUILDINGS in rules.modules and not board.count(Building)


def _size(building: Building) -> town.Size:
    return town.Size.SMALL if building.width * building.depth <= LARGEST_SMALL_BUILDING else town.Size.MEDIUM


def with_sizes(rules: HouseRules, terrain: Sequence[Terrain]) -> list[Terrain]:
    """Each building says its size. The small ones come first, as the battle numbers them."""
    if town.BUILDINGS not in rules.modules:
        return list(terrain)
    buildings = [piece for piece in terrain if isinstance(piece, Building)]
    sized = (one for size in town.Size for one in buildings if _size(one) == size)
    others = (piece for piece in terrain if not isinstance(piece, Building))
    return [*(replace(one, label=phrase(f"building.{_size(one)}")) for one in sized), *others]


def mission_traits(rules: HouseRules, primary: Primary | None, terrain: Sequence[Terrain]) -> Traits:
    traits: dict[str, int | str] = {PRIMARY.name: primary.value} if primary else {}
    if town.BUILDINGS in rules.modules:
        counts = Counter(_size(piece) for piece in terrain if isinstance(piece, Building))
        traits |= {trait.name: counts[size] for size, trait in town.COUNTS.items()}
    return tuple(sorted(traits.items()))
