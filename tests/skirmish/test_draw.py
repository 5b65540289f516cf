from functools import cache
from itertools import combinations, product
from random import Random

import pytest
import shapely
from django.utils import translation
from msgspec.structs import replace

import engine
from engine.data.goals import GoalKind
from engine.data.setup import HouseRules
from engine.planning import lack
from engine.rules.weapon_abilities import NOTE
from missions.boards import data as pieces
from skirmish import content
from skirmish.briefing import briefing_of
from skirmish.data import Deployment, Difficulty, Size
from skirmish.draw.forces import LEVELS
from skirmish.draw.terrain import LANE, Terrain, outline
from skirmish.draw.zones import draw_zones
from skirmish.forms import FEWEST_ROUNDS
from skirmish.services import plan_for
from skirmish.words import kind_of
from tests.skirmish.table import choices


@cache
def plans():
    cases = list(product(content.ready_made(), Difficulty, Size)) * 5
    return [plan_for(choices(s, difficulty=d, size=size), seed) for seed, (s, d, size) in enumerate(cases)]


def of(plan, kind):
    return [piece for piece in plan.board.pieces if isinstance(piece, kind)]


def spot(piece):
    return shapely.Point(piece.x, piece.y)


def enemies(plan):
    return sum(wave.count for wave in plan.setup.waves)


@pytest.mark.rule("SKIRM-8")
@pytest.mark.parametrize(("deployment", "size"), list(product(Deployment, Size)))
def test_zones_are_equal_opposite_and_out_of_a_first_charge(deployment, size):
    width, depth = size.sides
    drawn = {draw_zones(deployment, size, Random(seed)) for seed in range(12)}
    assert len(drawn) > 1
    for zones in drawn:
        pieces.Board(width, depth, zones)
        party, enemy = (shapely.Polygon(zone.points) for zone in zones)
        assert party.area == enemy.area >= 90
        assert party.centroid.x + enemy.centroid.x == pytest.approx(width)
        assert party.centroid.y + enemy.centroid.y == pytest.approx(depth)
        assert party.distance(enemy) >= 14


@pytest.mark.rule("SKIRM-8")
@pytest.mark.slow
def test_every_deployment_is_drawn_on_both_boards():
    assert {(plan.deployment, plan.board.width, plan.board.depth) for plan in plans()} == {
        (deployment, *sides) for deployment in Deployment for sides in ((30, 22), (44, 30))
    }


def test_a_seed_gives_one_draw():
    assert plan_for(choices(), 5) == plan_for(choices(), 5) != plan_for(choices(), 6)


def test_terrain_leaves_lanes_between_its_pieces_and_along_the_edges():
    for plan in plans():
        shapes = [outline(piece) for piece in of(plan, Terrain)]
        board = shapely.box(0, 0, plan.board.width, plan.board.depth)
        assert len(shapes) >= 6
        assert all(board.covers(one) and board.exterior.distance(one) >= LANE - 1e-6 for one in shapes)
        assert all(one.distance(other) >= LANE - 1e-6 for one, other in combinations(shapes, 2))


def test_markers_are_in_the_open_and_only_enemies_start_in_a_zone():
    for plan in plans():
        party, enemy = (shapely.Polygon(zone.points) for zone in of(plan, pieces.Zone))
        terrain = shapely.union_all([outline(piece) for piece in of(plan, Terrain)])
        markers = of(plan, pieces.Objective | pieces.Crate | pieces.Ammunition | pieces.Enemy)
        assert all(spot(one).distance(spot(other)) >= 3 for one, other in combinations(markers, 2))
        for marker in markers:
            assert terrain.distance(spot(marker)) > 1
            assert not party.covers(spot(marker))
            assert enemy.contains(spot(marker)) == isinstance(marker, pieces.Enemy)
        assert [start.label for start in of(plan, pieces.Enemy)] == [f.name for f in briefing_of(plan).foes]


@pytest.mark.rule("SKIRM-9")
def test_the_cards_find_on_the_board_all_that_they_need():
    for plan in plans():
        setup = plan.setup
        assert len(setup.goals) == LEVELS[plan.choices.difficulty].cards
        assert len({goal.task.kind for goal in setup.goals}) == len(setup.goals)
        assert (setup.objectives, setup.crates) == tuple(
            map(plan.board.count, (pieces.Objective, pieces.Crate))
        )
        for goal in setup.goals:
            assert (goal.points, lack(goal.task, setup, party=1)) == (1, None)
            assert not goal.task.objective or f"obiettivo {goal.task.objective}" in goal.text
        assert all(goal.open for goal in engine.start(setup).battle.goals)


def test_every_card_and_every_enemy_comes_up():
    assert {goal.key for plan in plans() for goal in plan.setup.goals} == {c.key for c in content.deck()}
    met = {wave.profile for plan in plans() for wave in plan.setup.waves}
    assert met == {profile.key for band in content.bands() for profile in band.profiles}


@pytest.mark.parametrize("size", Size)
def test_a_crawling_leader_alone_in_a_short_battle_gets_a_card_but_no_long_walk(size):
    lineup = choices().lineup
    leader = replace(lineup.leader, stats=replace(lineup.leader.stats, move=1))
    alone = replace(lineup, leader=leader, followers=())
    for seed, difficulty in product(range(4), Difficulty):
        rules = HouseRules(round_limit=FEWEST_ROUNDS)
        plan = plan_for(choices(lineup=alone, size=size, difficulty=difficulty, house_rules=rules), seed)
        home = shapely.Polygon(of(plan, pieces.Zone)[0].points)
        assert plan.setup.goals
        assert all(home.distance(spot(one)) < 5 for one in of(plan, pieces.Objective | pieces.Crate))
        assert all(goal.task.deadline <= FEWEST_ROUNDS for goal in plan.setup.goals)
        assert 1 <= enemies(plan) < enemies(plan_for(choices(difficulty=difficulty), seed))


@pytest.mark.parametrize("squad", ["watch", "smugglers", "keepers"])
def test_a_harder_skirmish_has_more_enemies_and_heavies(squad):
    drawn = [plan_for(choices(squad, difficulty=difficulty), 3) for difficulty in Difficulty]
    heavies = [sum(f.number for f in briefing_of(plan).foes if "Heavy" in f.kind) for plan in drawn]
    assert enemies(drawn[0]) < enemies(drawn[1]) < enemies(drawn[2])
    assert heavies[0] <= heavies[1] < heavies[2]


@pytest.mark.parametrize("language", ["it", "en"])
def test_the_content_is_whole_in_both_languages(language):
    with translation.override(language):
        deck, bands, squads = content.deck(), content.bands(), content.ready_made().values()
    assert len({card.name for card in deck}) == 12
    assert not {card.task.kind for card in deck} & {GoalKind.MASTER, GoalKind.ESCORT}
    assert [len({kind_of(profile) for profile in band.profiles}) for band in bands] == [4, 4]
    lineups = [squad.lineup() for squad in squads]
    assert [len(lineup.followers) for lineup in lineups] == [4, 4, 3]
    assert all(bool(one.class_) == (one is lineup.leader) for lineup in lineups for one in lineup.sheets)
    sheets = [*(one for lineup in lineups for one in lineup.sheets), *(p for b in bands for p in b.profiles)]
    assert NOTE not in {held.rule for sheet in sheets for weapon in sheet.weapons for held in weapon.rules}
