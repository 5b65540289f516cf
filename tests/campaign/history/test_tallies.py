from collections import Counter

import pytest

from battles import log
from campaign.history import moments, tallies
from campaign.history.plots import dice_plot, points_plot, wounds_plot
from characters.outings import Deeds
from engine.data.commands import MASTER, Answer, Arrive, Attack, Correct, EndTurn, Faces, Near, Role, Use
from engine.data.events import Kind
from tests.battles.evening import Evening
from tests.engine.table import enemy, gun, pg

SHOT = Attack("ada", "gun", "e1")


def dice(*faces):
    return [Faces((face,)) for face in faces]


def story(evening):
    return log.stories([evening.battle.pk])[evening.battle.pk]


def events(evening):
    return story(evening).events(MASTER, set(Kind))


def turns(told):
    return [(number, [one[:2] for one in found]) for number, found in moments.turning_points(told)]


def wounds(evening):
    return tallies.wounds_by_round(events(evening), story(evening).full_wounds())


@pytest.fixture
def evening(db):
    return Evening(pg("ada", weapons=[gun(damage=3)]), pg("bo", "medic"), enemies=[enemy(wounds=2), enemy()])


@pytest.fixture
def duel(db):
    return Evening(pg("ada", weapons=[gun(damage=3)]), enemies=[enemy(wounds=2)])


def test_a_kill_counts_only_the_wounds_that_were_there(duel):
    duel.play(SHOT, *dice(3, 4, 1))
    assert tallies.deeds(events(duel))["ada"] == Deeds(kills=1, dealt=2)


def test_what_was_undone_counts_for_nothing(duel):
    before = tallies.faces(events(duel))
    duel.play(SHOT, *dice(3, 4, 1))
    duel.undo()
    assert (tallies.deeds(events(duel)), tallies.faces(events(duel))) == ({}, before)
    assert moments.turning_points(events(duel)) == []


def test_a_kill_that_was_re_rolled_away_is_gone_but_each_die_was_thrown_once(duel):
    duel.play(SHOT, *dice(3, 4, 1))
    duel.play(Use("reroll", "ada", throw=1, dice=(0,)), *dice(2))
    assert tallies.deeds(events(duel)) == {}
    assert tallies.faces(events(duel))["ada"] == Counter([6, 3, 4, 2])


def test_friendly_fire_is_taken_and_not_dealt(evening):
    evening.play(Near("bo", "e1", on=True))
    evening.play(SHOT, *dice(1))
    found = tallies.deeds(events(evening))
    assert ("ada" in found, found["bo"]) == (False, Deeds(taken=3))


def test_healing_is_the_medics_and_a_turning_point(evening):
    evening.play(Correct("wounds_left", 4, "ada"), EndTurn("ada"), Use("heal", "bo", "ada"))
    assert tallies.deeds(events(evening))["bo"] == Deeds(healing=2)
    assert turns(events(evening)) == [(1, [("rescue", "Bo heals Ada")])]
    assert wounds(evening) == {0: 12, 1: 12}


def test_a_rounds_fallen_enemies_share_a_line(evening):
    evening.play(*(Correct("wounds_left", 0, unit) for unit in ("e1", "bo", "e2")))
    [(_round, found)] = turns(events(evening))
    assert found == [("death", "Bo falls"), ("kill", "Enemies down: Orc 1, Orc 2")]


def test_the_squads_wounds_follow_corrections_deaths_and_latecomers(evening):
    evening.play(Correct("wounds_left", 4, "ada"))
    evening.play(Correct("round", 2), Correct("wounds_left", 0, "bo"))
    evening.play(Correct("round", 3), Arrive(sheet=pg("cy", wounds=5), role=Role.CHARACTER))
    assert wounds(evening) == {0: 12, 1: 10, 2: 4, 3: 9}


@pytest.mark.parametrize(
    ("thrown", "summary"),
    [
        ([1, 2, 3, 4, 5, 6] * 5, "30 dice, averaging 3.50. In line with fair dice."),
        ([1, 6] * 15, "30 dice, averaging 3.50. Unusual"),
    ],
)
def test_dice_are_judged_against_fair_ones(thrown, summary):
    assert dice_plot("Anna", Counter(thrown)).summary.startswith(summary)


def test_there_is_no_plot_of_too_few_dice_of_one_point_or_of_a_flat_line():
    assert dice_plot("Anna", Counter([6] * 29)) is None
    assert [points_plot(totals) for totals in ({}, {1: 5}, {1: 0, 2: 0})] == [None] * 3
    assert [wounds_plot(totals) for totals in ({}, {0: 9, 1: 4}, {0: 9, 1: 9, 2: 9})] == [None] * 3
    assert wounds_plot({0: 9, 1: 9, 2: 4})


@pytest.mark.parametrize("totals", [{1: 0, 2: 1}, {number: number * 5 for number in range(1, 1001)}])
def test_a_plot_keeps_few_labels_at_any_length(totals):
    plot = points_plot(totals)
    assert (4 <= plot.svg.count("<text") <= 16, dict(plot.rows)) == (True, totals)


def test_a_character_in_reserve_has_its_wounds_from_the_start(db):
    evening = Evening(pg("ada"), modules=["reserves"], initiative=False)
    evening.play(Use("deployment", "ada", choice="readied"), Answer(0))
    evening.play(Faces((6,), "ada"), Faces((1,), "e1"), Answer(1))
    assert wounds(evening) == {0: 6, 1: 6}


def test_a_building_that_falls_is_a_turning_point(db):
    evening = Evening(modules=["buildings"])
    evening.play(Use("damage_building", "ada", choice="1:10"))
    read = story(evening).events(MASTER, moments.READ)
    assert turns(read) == [(1, [("setback", "Building 1 falls")])]


def test_a_tray_throw_keeps_its_place_and_a_re_roll_strikes_out_only_what_was_played(duel, run_jobs):
    duel.play(SHOT, *dice(3, 4))
    duel.post(tray=1, dice="D20")
    run_jobs()
    duel.play(*dice(1))
    duel.play(Use("reroll", "ada", throw=1, dice=(0,)), *dice(2))
    thrown = [line.event for line in story(duel).lines(MASTER) if line.event.roll][-2:]
    assert [event.purpose for event in thrown] == ["tray", "wound"]
    assert tallies.faces(events(duel))["ada"] == Counter([6, 3, 4, 2])
