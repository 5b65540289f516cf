"""The map that the table is laid from is the table that the modules play on."""

from functools import cache
from itertools import combinations, product

import pytest
import shapely
from django.urls import reverse
from django.utils import translation

import engine
from battles import services as battles
from engine.data.commands import MASTER, GiveOrders
from engine.data.setup import HouseRules
from missions.boards import data as pieces
from missions.boards.words import entries
from skirmish.data import Difficulty, Size
from skirmish.draw.terrain import Terrain, outline
from skirmish.services import plan_for
from tests.skirmish.table import Table, choices, client_of
from tests.skirmish.test_draw import of, spot

RULES = HouseRules(modules=("open_missions", "buildings", "reserves"))


@cache
def started():
    """Plans, each with the view of its battle before any die."""
    with translation.override("en"):
        cases = enumerate(list(product(Difficulty, Size)) * 6)
        plans = [plan_for(choices(difficulty=d, size=size, house_rules=RULES), n) for n, (d, size) in cases]
    return [(plan, engine.view(engine.start(plan.setup).battle, MASTER)) for plan in plans]


def with_primary(primary):
    found = [(plan, view) for plan, view in started() if view.modules["open_missions"].primary == primary]
    assert found
    return found


def zones(plan):
    return [shapely.Polygon(zone.points) for zone in of(plan, pieces.Zone)]


@pytest.mark.rule("SCORE-8")
def test_the_battle_has_the_maps_markers_and_no_others():
    for plan, view in started():
        drawn = [e.key for e in entries(plan.board) if isinstance(e.piece, pieces.Objective | pieces.Crate)]
        assert (view.round, [marker.who.key for marker in view.markers]) == (1, drawn)
        markers = of(plan, pieces.Objective | pieces.Crate | pieces.Relic | pieces.Ammunition | pieces.Enemy)
        terrain = shapely.union_all([outline(piece) for piece in of(plan, Terrain)])
        assert all(terrain.distance(spot(one)) > 1 for one in markers)
        assert all(spot(one).distance(spot(other)) >= 2 for one, other in combinations(markers, 2))
        for goal in plan.setup.goals:
            assert not goal.task.objective or f"objective {goal.task.objective}" in goal.text


@pytest.mark.rule("SCORE-2")
def test_a_crusade_is_fought_over_all_of_its_three_to_five_objectives():
    counts = {
        (len(of(p, pieces.Objective)), v.modules["open_missions"].markers) for p, v in with_primary("crusade")
    }
    assert counts == {(3, 3), (4, 4), (5, 5)}


@pytest.mark.rule("SCORE-3")
def test_the_bases_are_in_their_zones_and_three_objectives_away_from_both():
    for plan, view in with_primary("bases"):
        own, theirs, *middle = map(spot, of(plan, pieces.Objective)[:5])
        party, enemy = zones(plan)
        assert (party.covers(own), enemy.covers(theirs), len(middle)) == (True, True, 3)
        assert all(min(party.distance(one), enemy.distance(one)) >= 4 for one in middle)
        assert view.markers[0].who.name == "The squad’s base"


@pytest.mark.rule("SCORE-4")
def test_the_relic_is_drawn_at_the_centre_and_only_when_it_is_played_for():
    for plan, view in started():
        centre = [(plan.board.width / 2, plan.board.depth / 2)]
        played_for = view.modules["open_missions"].primary == "relic"
        assert [(one.x, one.y) for one in of(plan, pieces.Relic)] == (centre if played_for else [])
    assert with_primary("relic")


@pytest.mark.rule("BUILD-7")
def test_each_building_of_the_map_has_its_number_and_the_points_of_its_size():
    seen = set()
    for plan, view in started():
        town = [one.building for one in view.modules["buildings"].buildings]
        assert town
        for drawn, building in zip(of(plan, pieces.Building), town, strict=True):
            seen.add((drawn.width * drawn.depth, drawn.label, building.points))
    assert seen == {(12, "Small building", 10), (15, "Medium building", 20), (16, "Medium building", 20)}


@pytest.mark.django_db
@pytest.mark.rule("RES-5", "SCORE-8")
def test_the_pages_name_the_primary_before_the_start_and_deploy_in_the_maps_zones():
    table = Table(choices(house_rules=RULES))
    client = client_of(table.gino)
    assert "takes the primary" in client.get(table.skirmish.get_absolute_url()).text
    battles.play(table.started().skirmish.battle, battles.Actor(MASTER), [GiveOrders()])
    page = client.get(reverse("battles:battle", args=[table.skirmish.battle_id])).text
    assert ("starts in its zone on the map" in page, "of its own edge" in page) == (True, False)
