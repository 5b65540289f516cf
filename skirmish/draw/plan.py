from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.data.setup import Setup
from missions.boards.data import Ammunition, Board, Crate, Enemy, Objective
from skirmish.data import Band, Card, Choices, Deployment, Plan
from skirmish.draw.cards import draw_cards, sites_of, with_cards
from skirmish.draw.forces import LEVELS, draw_waves
from skirmish.draw.ground import Ground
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


def draw_plan(choices: Choices, deck: Sequence[Card], bands: Sequence[Band], random: Random) -> Plan:
    deployment, band = random.choice(list(Deployment)), random.choice(bands)
    zones = draw_zones(deployment, choices.size, random)
    ground = Ground(choices.size, *zones, random)
    setup = _forces(choices, band, random)
    starts, sites = _starts(setup, ground), ground.sites()
    cards = draw_cards(deck, LEVELS[choices.difficulty].cards, setup, ground, sites)
    x, y = ground.ammunition()
    markers: list[Objective | Crate | Ammunition | Enemy] = [
        *(Objective(x=sites[site][0], y=sites[site][1]) for site in sites_of(cards, crates=False)),
        *(Crate(x=sites[site][0], y=sites[site][1]) for site in sites_of(cards, crates=True)),
        Ammunition(x=x, y=y),
        *starts,
    ]
    terrain = draw_terrain(ground, [(marker.x, marker.y) for marker in markers])
    board = Board(ground.width, ground.depth, (*zones, *markers, *terrain))
    return Plan(choices, deployment, band.name, band.blurb, with_cards(setup, cards), board)
