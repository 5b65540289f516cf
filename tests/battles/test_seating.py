from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.people.members import join, remove
from campaign.people.seats import take
from tests.campaign.world import build


def play(world):
    battle = world.start().battle
    world.fight()
    world.close()
    return battle


def seats(battle):
    return {seat.user.name: seat.units for seat in battle.seats.all()}


def test_past_battles_follow_the_seats_in_queries_that_do_not_grow_with_them(db):
    world, made = build(open_stage=False), []
    for number in (3, 4):
        battles = [play(world) for _stage in range(number - 2)]
        with CaptureQueriesContext(connection) as queries:
            newcomer = join(world.campaign, f"Player {number}", world.slot(number))
        made.append(len(queries))
    take(world.anna, world.slot(5))
    remove(newcomer)

    assert made[0] == made[1]
    expected = {"Marta": [], "Anna": ["pg1", "pg5"], "Bruno": ["pg2"], "Player 3": ["pg3"]}
    assert [seats(battle) for battle in battles] == [expected] * 2
