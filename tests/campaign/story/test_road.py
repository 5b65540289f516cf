import pytest

from campaign.aftermath import applying, results
from campaign.stages import planned_missions
from campaign.stages.services import discard
from campaign.story import forks, marks, passages
from campaign.story.drawing import drawing
from campaign.story.road import Road
from common.refusals import Refused
from missions.services import copy_mission
from tests.battles.test_pages import text_of
from tests.campaign.story.telling import lead, open_now, play, tell_of, tv, write
from tests.campaign.world import build

SECONDARIES = ("secondary1", "secondary2")


def standings(world):
    return [leg.standing for leg in Road(world.fresh()).legs]


def home(world, member):
    return text_of(world.client(member).get(world.url("campaign")))


def test_a_flat_campaign_goes_in_order_and_tells_players_nothing(world):
    play(world, 1, won=False)
    assert open_now(world) == [2]
    assert "The Road of Wrecks" not in home(world, world.anna) + text_of(tv(world))
    assert "The road" not in home(world, world.master)


@pytest.mark.rule("STORY-2")
@pytest.mark.parametrize(("won", "branch", "other"), [(True, 2, 3), (False, 3, 2)])
def test_a_fork_opens_one_branch_and_the_road_goes_on_after_it(world, won, branch, other):
    lead(world, 1, won=2, lost=3)
    assert standings(world)[:4] == ["open", "locked", "locked", "in_line"]
    play(world, 1, won=won)
    assert (open_now(world), standings(world)[other - 1]) == ([branch], "passed")
    play(world, branch, won=True)
    assert open_now(world) == [4]


def test_the_first_mission_may_be_anywhere_in_the_list(world):
    lead(world, 3, won=1, lost=2)
    assert open_now(world) == [3]


def test_a_fork_passes_by_the_missions_that_it_jumps_over(world):
    lead(world, 1, won=3)
    play(world, 1, won=True)
    assert (open_now(world), standings(world)[1]) == ([3], "passed")


def test_all_of_a_branch_that_is_not_taken_is_passed_by(world):
    lead(world, 1, won=4, lost=2)
    lead(world, 2, won=3)
    play(world, 1, won=True)
    assert standings(world)[1:4] == ["passed", "passed", "open"]


def test_a_defeat_can_ask_for_the_same_mission_again(world):
    lead(world, 1, lost=1)
    play(world, 1, won=False)
    assert open_now(world) == [1]
    play(world, 1, won=True)
    assert open_now(world) == [2]


def test_a_road_that_loops_is_entered_at_its_first_mission_and_goes_round(world):
    lead(world, 1, won=3, lost=2)
    lead(world, 2, won=1, lost=1)
    seen = [open_now(world)]
    for position, won in ((1, False), (2, True), (1, False), (2, False), (1, True)):
        play(world, position, won=won)
        seen.append(open_now(world))
    assert seen == [[1], [2], [1], [2], [1], [3]]


def test_a_replay_changes_the_branch_and_a_skip_counts_as_a_victory(world):
    lead(world, 1, won=2, lost=3)
    lead(world, 2, won=5, lost=4)
    play(world, 1, won=False)
    play(world, 1, won=True)
    assert open_now(world) == [2]
    planned_missions.skip(world.planned(2), skipped=True)
    assert open_now(world) == [5]


@pytest.mark.rule("STORY-2", "CAMP-3")
def test_six_points_unlock_the_advance_and_the_master_can_overrule(world):
    lead(world, 2, from_chapter=2)
    play(world, 1, won=True, goals=SECONDARIES)
    assert open_now(world) == []
    assert "chapter 2 has begun" in home(world, world.master)
    world.client(world.master).post(world.url("arrange"), {"leg": world.planned(2).pk, "unlocked": 1})
    assert open_now(world) == [2]
    forks.unlock(world.planned(2), unlocked=False)
    play(world, 1, won=True, goals=SECONDARIES[:1])
    assert open_now(world) == [2]


@pytest.mark.rule("STORY-3")
def test_a_result_notes_a_fact_and_the_last_word_counts(world):
    tell_of(world, 1, victory_mark="The pilot lives")
    lead(world, 2, mark="the PILOT lives")
    lead(world, 3, mark="The pilot lives", unmarked=True, after=1)
    marks.set_mark(world.campaign, "The pilot lives", on=False)
    play(world, 1, won=True)
    assert open_now(world) == [2]
    world.client(world.master).post(world.url("change_story"), {"mark": "The Pilot Lives", "on": 0})
    assert open_now(world) == [3]
    assert list(marks.known(world.campaign).values()) == [False]


@pytest.mark.rule("STORY-3")
def test_taking_a_stage_back_takes_back_its_fact_and_its_branch(world):
    tell_of(world, 1, victory_mark="Won", defeat_mark="Lost")
    lead(world, 1, won=2, lost=3)
    play(world, 1, won=True)
    applying.take_back(world.stage, 0)
    assert marks.holding(world.campaign) == ()
    results.tick_goal(world.stage, "primary", done=False)
    world.close()
    assert (marks.holding(world.campaign), open_now(world)) == (("Lost",), [3])


def test_on_paper_the_master_notes_what_the_scenes_would_have(saga):
    saga.paper(1)
    master = saga.client(saga.master)
    assert "Somebody heard Marisa" in master.get(saga.url("stage", 1)).text
    master.post(saga.url("correct", 1), {"mark": "Somebody heard Marisa", "on": 1})
    saga.close()
    assert marks.holding(saga.campaign) == ("Somebody heard Marisa",)


def test_a_fact_set_during_a_stage_that_is_discarded_stays_before_the_next(world):
    tell_of(world, 1, victory_mark="Known")
    world.paper(1)
    marks.set_mark(world.campaign, "Known", on=False)
    discard(world.stage)
    play(world, 1, won=True)
    assert marks.holding(world.campaign) == ("Known",)


@pytest.mark.rule("STORY-5")
def test_players_see_the_open_missions_and_the_master_picks(world):
    for position in (2, 3):
        tell_of(world, position, teaser=f"Teaser {position}")
        lead(world, position, after=1)
    assert "Teaser" not in home(world, world.anna)
    play(world, 1, won=True)
    for page in (home(world, world.anna), text_of(tv(world)), home(world, world.master)):
        assert all(words in page for words in ("Teaser 2", "Teaser 3", "Double Entry"))
    assert ("High Tide" in home(world, world.master), "High Tide" in home(world, world.anna)) == (True, False)


@pytest.mark.rule("STORY-2")
def test_a_lock_cannot_name_what_is_gone(world):
    ending = write(world, "ending", "The end")
    lead(world, 1, won=2, lost=ending)
    lead(world, 4, after=3)
    for position, named in ((2, "The Silent Station"), (3, "The Night of Dry Harbour")):
        with pytest.raises(Refused, match=named):
            planned_missions.remove(world.planned(position))
    with pytest.raises(Refused, match="The Silent Station"):
        passages.delete(ending)
    with pytest.raises(Refused, match="neither would ever open"):
        lead(world, 3, after=4)


def test_a_mission_that_leads_only_to_itself_can_be_taken_out(world):
    lead(world, 1, lost=1)
    planned_missions.remove(world.planned(1))
    assert len(standings(world)) == 5


@pytest.mark.rule("STORY-1")
def test_a_result_leads_to_its_ending_and_the_master_can_say_otherwise(world):
    happy, sad = write(world, "ending", "Afloat", "We *float*."), write(world, "ending", "Adrift")
    lead(world, 1, won=happy)
    assert not world.paper(1).finale
    results.tick_goal(world.stage, "primary", done=True)
    assert (world.stage.finale, world.stage.last_passage) == (True, happy)
    results.tick_goal(world.stage, "primary", done=False)
    assert (world.stage.finale, world.stage.last_passage) == (False, None)
    results.tick_goal(world.stage, "primary", done=True)
    world.client(world.master).post(world.url("correct", 1), {"ending": sad.pk})
    results.tick_goal(world.stage, "secondary1", done=True)
    assert world.stage.last_passage == sad
    results.set_ending(world.stage, happy)
    world.close()
    assert "We <em>float</em>." in world.client(world.anna).get(world.url("campaign")).text
    with pytest.raises(Refused, match="finished"):
        passages.save(happy, 0)


def test_the_two_choices_are_saved_with_the_texts_and_can_begin_an_ending(world):
    planned, master = world.planned(1), world.client(world.master)
    answers = {"revision": planned.mission.revision, "victory": "Hurrah", "if_lost": "new_ending"}
    page = master.post(
        world.url("mission_story", planned.pk), answers | {"if_won": f"mission{world.planned(3).pk}"}
    )
    saved = world.planned(1)
    assert (saved.if_won.position, saved.mission.story.victory) == (3, "Hurrah")
    assert page.url.startswith(world.url("edit_passage", saved.ending_if_lost_id))
    stale = master.post(world.url("mission_story", planned.pk), answers)
    assert (
        "Open it again" in stale.text,
        world.campaign.passages.count(),
        world.planned(1).if_won.position,
    ) == (True, 1, 3)


@pytest.mark.parametrize(
    ("results_", "names", "ending"),
    [
        ("WWWWWW", ["relay", "causeway", "ledgers", "harbour", "shaft", "tide"], "The First Day at Sea"),
        ("LLLLLLL", ["relay", "causeway", "beds", "harbour", "pens", "shaft", "tide"], "Lost at Sea"),
    ],
)
def test_the_starter_goes_down_either_branch_to_its_ending(saga, results_, names, ending):
    for result in results_:
        play(saga, open_now(saga)[0], won=result == "W")
    played = [stage.mission.starter_key.removeprefix("salt_") for stage in saga.fresh().stages.all()]
    assert (played, saga.fresh().finished, saga.stage.last_passage.title) == (names, True, ending)


def test_the_starters_prisoners_can_be_left_behind(saga):
    for position in (1, 2, 4, 5):
        play(saga, position, won=False)
    assert open_now(saga) == [6, 7]
    play(saga, 7, won=True)
    assert open_now(saga) == [8]


def test_a_mission_that_is_added_to_the_starter_opens_before_its_finale(db):
    world = build(open_stage=False, story=True)
    own = planned_missions.add(world.campaign, copy_mission(world.planned(1).mission))
    assert (own.position, world.fresh().planned_missions.count()) == (7, 9)
    rows = [[stop.leg.planned.position for stop in row] for row in drawing(Road(world.fresh())).rows]
    assert rows[-2:] == [[6, 7, 8], [9]]
    for position in (1, 2, 3, 5):
        assert 7 not in open_now(world)
        play(world, position, won=True)
    assert 7 in open_now(world)
