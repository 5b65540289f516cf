"""A mission is played as it was written, or its master is told why not."""

import json

import msgspec
import pytest
from django.urls import reverse

from engine.data.goals import GoalKind, Task
from engine.data.setup import HouseRules
from missions.boards.data import Board, Crate, Objective, encode
from missions.boards.services import marked, stored_board
from missions.boards.words import entries
from missions.models import EnemyProfile, Mission, Secondary, Wave
from missions.party_fit import fit
from missions.services import save_mission, setup_of
from tests.battles.evening import Evening
from tests.engine.table import pg
from tests.stratagems.library import fields_of, submit

GATE, WELL, TOWER = (Objective(x=n, y=5, label=label) for n, label in enumerate(("Gate", "Well", "Tower"), 1))
BOARD = Board(30, 22, (GATE, WELL, TOWER, Crate(x=9, y=9, label="Chest")))
STATS = ("move", "strength", "toughness", "wounds", "melee_skill", "ballistic_skill", "armour")
HOLD_THE_GATE = Task(GoalKind.HOLD, objective=1)


def with_task(thing, task):
    thing.task = task
    return thing


@pytest.fixture
def write(owner):
    def write(task, *pool, waves=((4, 1),), **more):
        pack = EnemyProfile.objects.create(owner=owner, name="Pack", **dict.fromkeys(STATS, 4))
        secondaries = [with_task(Secondary(owner=owner, name=name), task) for name, task in pool]
        Secondary.objects.bulk_create(secondaries)
        values = {"objectives": 3, "crates": 1, "board": encode(BOARD), "secondaries_drawn": len(pool)} | more
        mission = with_task(Mission(owner=owner, name="Raid", primary="Do it", **values), task)
        return save_mission(mission, [Wave(profile=pack, count=n, round=r) for n, r in waves], secondaries)

    return write


def redraw(master, mission, change):
    """As the editor does: it sends back the pieces that it was given, changed."""
    url = reverse("missions:board", args=[mission.pk])
    page = master.get(url)
    board = json.loads(page.context["board"])
    change(board["pieces"])
    sent = master.post(url, {"board": json.dumps(board), "revision": page.context["revision"]}, follow=True)
    mission.refresh_from_db()
    return sent.text


def aim_of(mission):
    found = entries(stored_board(mission))
    return next(entry.piece.label for entry in found if entry.key == f"objective{mission.task.objective}")


@pytest.mark.parametrize(
    "change",
    [
        lambda pieces: pieces[0].update(secret=True),
        lambda pieces: pieces.reverse(),
        lambda pieces: pieces.append(pieces[0] | {"label": "Copy"}),
        lambda pieces: pieces.pop(1),
    ],
)
def test_a_goal_stays_on_its_objective_whatever_happens_to_the_numbers(master, write, change):
    mission = write(HOLD_THE_GATE)
    for _ in range(2):
        redraw(master, mission, change)
        assert aim_of(mission) == "Gate"


def test_the_master_is_told_of_a_secondary_that_goes_by_a_number_that_moved(master, write):
    mission = write(Task(), ("Guard", HOLD_THE_GATE))
    assert "“Guard” is now about “Objective 1: Well”" in redraw(
        master, mission, lambda p: p[0].update(secret=True)
    )


def test_a_goals_objective_can_be_replaced_but_not_just_deleted(master, write):
    mission = write(Task(GoalKind.HOLD, objective=3))
    assert "is about objective 3" in redraw(master, mission, lambda pieces: pieces.pop(2))
    fresh = msgspec.to_builtins(Objective(x=7, y=7, label="Bridge"))
    redraw(master, mission, lambda pieces: pieces.__setitem__(2, fresh))
    assert aim_of(mission) == "Bridge"


def test_an_open_form_cannot_put_the_old_number_back(master, write):
    mission = write(HOLD_THE_GATE)
    url = reverse("missions:edit", args=[mission.pk])
    form = fields_of(master.get(url).text)
    redraw(master, mission, lambda pieces: pieces[0].update(secret=True))
    assert "changed somewhere else" in master.post(url, form).text


def test_deleting_the_last_crate_takes_it_out_of_the_mission(master, write):
    mission = write(Task(), ("Loot", Task(GoalKind.OPEN)))
    assert "“Loot” is left out of the draw" in redraw(master, mission, lambda pieces: pieces.pop())
    assert mission.crates == 0
    needed = write(Task(GoalKind.OPEN))
    assert "needs more crates" in redraw(master, needed, lambda pieces: pieces.pop())
    assert needed.crates == 1


def test_the_boards_labels_reach_the_battle_but_a_secret_ones_stays_with_the_master(write):
    board = Board(30, 22, (msgspec.structs.replace(GATE, secret=True), WELL, BOARD.pieces[-1]))
    setup = marked(setup_of(write(Task(), objectives=2), lambda _sides: 1), board)
    evening = Evening(objectives=2, crates=1, secret_objectives=setup.secret_objectives, labels=setup.labels)
    phone, dashboard = evening.page(evening.ada).text, evening.page().text
    assert ("Objective 1 (Well)" in phone, "Crate 1 (Chest)" in phone, "Gate" in phone) == (True, True, False)
    assert "Reveal: Objective 2 (Gate)" in dashboard


@pytest.mark.parametrize(
    "late",
    [
        {"waves-0-round": "21"},
        {"goal_kind": "survive", "goal_last_round": "21"},
        {"goal_kind": "hold", "goal_rounds": "21"},
        {"goal_deadline": "21"},
    ],
)
def test_nothing_is_written_beyond_the_last_round(master, write, late):
    mission = write(Task())
    assert (
        "Battles end after round 20" in submit(master, reverse("missions:edit", args=[mission.pk]), late).text
    )
    assert Mission.objects.get().revision == mission.revision


def test_the_library_leaves_alone_what_was_written_for_longer_battles(master, write):
    mission = write(Task(), waves=[(1, 25)])
    assert submit(master, reverse("missions:edit", args=[mission.pk])).status_code == 302


def test_what_the_house_rules_and_the_party_change_is_told(write):
    pool = [
        ("Last", Task(GoalKind.SURVIVE, rounds=8)),
        ("Three", Task(GoalKind.LEAVE, count=3)),
        ("Any", Task()),
    ]
    mission = write(Task(GoalKind.KILL, count=4), *pool, waves=[(4, 1), (2, 7)], written_for=4)
    assert fit(mission, 4) == ("Kill enemies · 4 units", "", [])
    assert fit(mission, 2, HouseRules(round_limit=5)).notes == [
        "With this party, “Do it” asks for 2 and not 4.",
        "The enemies of round 7 never arrive: battles end after round 5.",
        "“Last” is left out of the draw. Battles end after round 5.",
        "“Three” is left out of the draw. The party has 2 characters.",
        "Only 1 of the 3 secondaries to draw can be drawn.",
    ]


@pytest.mark.rule("GOAL-13")
def test_a_goal_that_was_scaled_says_so_in_the_battle(write):
    mission = write(Task(GoalKind.KILL, count=4), written_for=4)
    setup = setup_of(mission, lambda _sides: 1, (pg("ada"), pg("bo"), pg("cy")))
    evening = Evening(*setup.party, goals=setup.goals, enemies=[setup.profiles[0]] * 3)
    page = evening.page(evening.ada).text
    assert "0/3" in page
    assert "Cut down from 4 for this party" in page


def test_secondaries_that_are_ticked_are_drawn(master, write):
    mission = write(Task(), ("One", Task()), ("Two", Task()), secondaries_drawn=0)
    assert fit(mission).notes == ["It has secondaries, but draws none. Edit it to say how many."]
    submit(master, reverse("missions:edit", args=[mission.pk]))
    mission.refresh_from_db()
    assert [goal.name for goal in setup_of(mission, lambda _sides: 1).goals] == ["Do it", "One", "Two"]


def test_what_is_written_on_an_errand_comes_back_in_the_mission(master, write):
    mission = write(Task())
    errand = submit(master, reverse("missions:edit", args=[mission.pk]), {"then": "secondary"}).url
    back = submit(master, errand, {"name": "Fresh"}).url
    errand = submit(master, back, {"then": "profile"}).url
    submit(master, submit(master, errand, {"lines": 'Rat 6" 3/3 PF1 4+ 4+ 4+'}).url)
    assert [one.name for one in mission.secondaries.all()] == ["Fresh"]
    assert [wave.profile.name for wave in mission.waves.all()] == ["Pack", "Rat"]
