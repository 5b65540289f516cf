import html

import pytest

from battles.models import Battle
from campaign.aftermath import results
from campaign.models import Stage
from campaign.people.seats import reseat
from campaign.stages import planned_missions, services
from campaign.stages.points import track
from common.refusals import Refused
from engine.data.commands import Correct, EndBattle, EndTurn, Reveal, ServerRoll
from engine.data.goals import GoalKind, Task
from missions.boards.data import Board, Crate, board_of
from missions.boards.services import save_board
from missions.services import copy_mission
from tests.campaign.world import scripted
from tests.stratagems.library import submit

ALL_THREE = ("primary", "secondary1", "secondary2")


def rest(world, number):
    slot = world.slot(number)
    reseat(slot, slot.seating, slot.player, resting=True)


@pytest.mark.rule("CAMP-1")
def test_the_mission_sets_the_table_and_its_primary_gives_three_points(world):
    mission = world.planned(1).mission
    world.start()
    assert len(world.state.markers) == mission.objectives + mission.crates > 0
    world.fight(goals=["primary"])
    assert track(world.campaign).points == 0
    world.close()
    assert track(world.campaign).points == 3


@pytest.mark.rule("CAMP-2")
def test_secondaries_are_drawn_and_give_a_point_each(world):
    world.set_rules(master_cards=0)
    pool = [one.name for one in world.planned(1).mission.secondaries.order_by("pk")]
    die = scripted(3, 3)
    world.start(die=die)
    assert ([goal.name for goal in world.state.goals if not goal.primary], die.left) == (pool[2:4], [])
    world.fight(goals=["secondary1", "secondary2"])
    assert world.stage.points == 2


@pytest.mark.rule("CAMP-2")
def test_a_stage_from_paper_scores_three_secondaries_at_most(world):
    stage = world.paper(3, goals=["secondary1", "secondary2", "secondary5"])
    with pytest.raises(Refused, match="3"):
        results.tick_goal(stage, "secondary4", done=True)
    assert world.stage.points == 3


@pytest.mark.rule("CAMP-3")
def test_points_carry_over_and_every_six_open_a_chapter(world):
    seen = []
    for mission in (1, 2, 3):
        world.paper(mission, goals=ALL_THREE)
        world.close()
        now = track(world.campaign)
        seen.append((now.points, now.chapter, now.missing))
    assert seen == [(5, 1, 1), (10, 2, 2), (15, 3, 3)]


@pytest.mark.rule("CAMP-6")
def test_a_mission_gives_its_primary_once_however_often_it_is_played(world):
    points = []
    for goals in ([], ALL_THREE, ALL_THREE):
        world.start()
        world.fight(goals=goals)
        world.close()
        points.append(world.stage.points)
    assert points == [0, 5, 2]


@pytest.mark.rule("CAMP-6")
def test_missions_can_be_skipped_added_moved_and_played_in_any_order(world):
    first, second, third, *rest = world.campaign.planned_missions.all()
    planned_missions.skip(first, skipped=True)
    assert planned_missions.next_planned(world.campaign) == second
    extra = planned_missions.add(world.campaign, copy_mission(first.mission))
    planned_missions.move(extra, 2)
    planned_missions.move(extra, 2)
    assert list(world.campaign.planned_missions.all()) == [first, extra, second, third, *rest]
    assert planned_missions.next_planned(world.campaign) == extra
    assert world.start(4).mission == third.mission
    with pytest.raises(Refused):
        planned_missions.remove(third)
    planned_missions.remove(second)
    assert world.campaign.planned_missions.count() == 3 + len(rest)


def test_one_stage_is_open_at_a_time(world):
    stage = world.start()
    assert services.start(world.planned(1), 1) == stage
    for mission, number in ((2, 1), (2, 2), (1, 2)):
        with pytest.raises(Refused):
            services.start(world.planned(mission), number)
    assert (Stage.objects.count(), Battle.objects.count()) == (1, 1)


def test_a_page_from_before_the_last_stage_starts_nothing(world):
    world.paper()
    world.close()
    with pytest.raises(Refused):
        services.start(world.planned(1), 1)


def test_a_battle_cannot_be_left_before_it_ends(world):
    with pytest.raises(Refused):
        results.leave_battle(world.start())
    assert world.stage.status == "fighting"


def test_a_battle_in_progress_keeps_its_house_rules(world):
    world.set_rules(round_limit=5)
    world.start()
    world.set_rules(round_limit=9)
    assert world.state.house_rules.round_limit == 5
    world.fight()
    world.close()
    world.start(2)
    assert world.state.house_rules.round_limit == 9


def test_a_character_sits_out_one_stage(world):
    rest(world, 2)
    world.start()
    assert "pg2" not in world.state.units
    rest(world, 3)
    world.fight()
    world.close()
    world.start(2)
    assert [unit.key for unit in world.state.party] == ["pg1", "pg2", "pg4", "pg5", "pg6"]


def test_a_stage_needs_a_character(world):
    for number in range(1, 7):
        rest(world, number)
    with pytest.raises(Refused):
        world.start()


def test_a_late_character_is_sent_in_once_and_shares_the_outcome(world):
    rest(world, 2)
    world.start()
    world.play(ServerRoll())
    for _click in range(2):
        services.send_in(world.master, world.slot(2))
    assert [unit.key for unit in world.state.party].count("pg2") == 1
    assert world.stage.battle.seats.get(user=world.bruno.user).units == ["pg2"]
    while world.state.round == 1:
        world.play(EndTurn(world.state.turn.unit))
    world.fight(deaths=[2])
    assert world.stage.participants.get(slot__number=2).died


def test_a_stage_from_paper_counts_like_any_other(world):
    stage = world.paper(deaths=[1], crates=[2], goals=["primary"])
    results.set_fought(stage, world.slot(6), fought=False)
    world.scar(1, 1)
    world.modify(2, 3)
    world.close()
    assert (world.earned(1), world.earned(2), track(world.campaign).points) == (["crippled"], ["piercing"], 3)
    assert not world.slot(6).character.history.exists()


def test_a_stage_started_by_mistake_can_be_discarded_but_not_one_that_was_played(world):
    services.discard(world.paper(deaths=[1]))
    battle = world.start(2).get_absolute_url()
    world.fight()
    services.discard(world.stage)
    phone = world.client(world.anna)
    assert (phone.get(battle).status_code, phone.get(world.url("stage", 1)).url) == (
        404,
        world.url("campaign"),
    )
    assert world.start().number == 1
    world.play(ServerRoll(), Correct("round", 3), EndBattle())
    results.leave_battle(world.stage)
    with pytest.raises(Refused):
        services.discard(world.stage)


def test_players_see_only_the_ticked_secondaries_of_a_paper_stage(world):
    stage = world.paper(goals=["secondary2"])
    anna, api = world.client(world.anna), f"/api/v1/campaigns/{world.campaign.pk}/stages/1/"

    def shown(client, *urls):
        pages = html.unescape("".join(client.get(url).text for url in urls))
        return [goal.key for goal in stage.goals if not goal.primary and goal.name in pages]

    assert len(shown(world.client(world.master), world.url("stage", 1))) > 3
    pages = (world.url("stage", 1), api, world.url("history"), world.url("export", "markdown"))
    assert shown(anna, *pages) == ["secondary2"]
    world.close()
    assert shown(anna, *pages) == ["secondary2"]


def test_a_marker_that_is_secret_on_the_board_is_secret_in_the_battle_until_one_tap(world):
    mission = world.planned(1).mission
    board, count = board_of(mission), mission.crates + 1
    cache = Crate(x=1, y=1, secret=True, label="Under the altar")
    save_board(mission, Board(board.width, board.depth, (cache, *board.pieces)), mission.revision)
    url = world.start().get_absolute_url()
    world.play(ServerRoll())

    def shown():
        page = world.client(world.anna).get(url).text
        return f"Crate {count}" in page, "Under the altar" in page

    assert shown() == (False, False)
    assert f"Reveal: Crate {count}" in world.client(world.master).get(url).text
    world.play(Reveal(f"crate{count}"))
    assert shown() == (True, True)


def test_a_mission_that_the_house_rules_make_unwinnable_says_so_and_does_not_start(world):
    mission = world.planned(1).mission
    mission.task = Task(GoalKind.SURVIVE, rounds=8)
    mission.save()
    master, words = world.client(world.master), "cannot be achieved, since battles end after round 5"
    saved = submit(master, world.url("settings"), {"round_limit": 5})
    assert words in master.get(saved.url).text
    assert words in master.get(world.url("missions")).text
    with pytest.raises(Refused, match=words):
        world.start()
