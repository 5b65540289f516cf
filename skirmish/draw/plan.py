from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.data.setup import Setup
from engine.modules.open_missions.contest import Primary
from missions.boards.data import Ammunition, Board, Crate, Enemy, Objective, Relic
from missions.boards.services import marked
from skirmish.data import Band, Card, Choices, Deployment, Plan
from skirmish.draw.cards import draw_cards, sites_of, with_cards
from skirmish.draw.forces import LEVELS, draw_waves
from skirmish.draw.ground import Ground
from skirmish.draw.modules import (
    draw_objectives,
    draw_primary,
    label_of,
    lacks_buildings,
    mission_traits,
    with_sizes,
)
from skirmish.draw.terrain import draw_terrain
from skirmish.draw.zones import draw_zones


def _forces(choices: Choices, band: Band, random: Random) -> Setup:
    lineup = choices.lineup
    waves = draw_waves(band, LEVELS[choices.difficulty], len(lineup.sheets), random)
    return Setup(
        party=(lineup.leader,),
        followers=lineup.followers,
        skirmish=True,
        profiles=tuple(sheet for sheet in band.profiles if any(wave.profile == sheet.key for wave in waves)),
        waves=waves,
        house_rules=replace(choices.house_rules, master_cards=0),
    )


def _starts(setup: Setup, ground: Ground) -> list[Enemy]:
    spots = ((sheet.name, ground.enemy_start()) for sheet in setup.profiles)
    return [Enemy(x=x, y=y, label=name, secret=False) for name, (x, y) in spots]


def _draw(choices: Choices, deck: Sequence[Card], bands: Sequence[Band], random: Random) -> Plan:
    deployment, band = random.choice(list(Deployment)), random.choice(bands)
    zones = draw_zones(deployment, choices.size, random)
    ground = Ground(choices.size, *zones, random)
    setup = _forces(choices, band, random)
    rules = choices.house_rules
    primary = draw_primary(rules, random)
    starts, sites = _starts(setup, ground), ground.sites(primary)
    cards = draw_cards(deck, LEVELS[choices.difficulty].cards, setup, ground, sites)
    objectives = draw_objectives(primary, sites_of(cards, crates=False), random)
    x, y = ground.ammunition()
    markers: list[Objective | Relic | Crate | Ammunition | Enemy] = [
        *(Objective(x=sites[site][0], y=sites[site][1], label=label_of(site)) for site in objectives),
        *([Relic(x=ground.centre[0], y=ground.centre[1])] if primary == Primary.RELIC else []),
        *(Crate(x=sites[site][0], y=sites[site][1]) for site in sites_of(cards, crates=True)),
        Ammunition(x=x, y=y),
        *starts,
    ]
    terrain = with_sizes(rules, draw_terrain(ground, [(marker.x, marker.y) for marker in markers]))
    board = Board(ground.width, ground.depth, (*zones, *markers, *terrain))
    setup = replace(with_cards(setup, cards, objectives), traits=mission_traits(rules, primary, terrain))
    return Plan(choices, deployment, band.name, band.blurb, marked(setup, board), board)


def draw_plan(choices: Choices, deck: Sequence[Card], bands: Sequence[Band], random: Random) -> Plan:
    """Draws a whole skirmish.

    About one small board in twenty has no room for a building, and is drawn again if it needs one.
    """
    plan = _draw(choices, deck, bands, random)
    while lacks_buildings(choices.house_rules, plan.board):
        plan = _draw(choices, deck, bands, random)
    return plan
