import re

import pytest

from battles.services import Actor
from battles.tasks import throw_in_tray
from campaign.aftermath import results
from campaign.history.chronicle import chronicle
from campaign.history.exports import download
from characters.models import Character, Weapon
from engine.data.commands import MASTER, Seat
from engine.data.dice import Dice
from missions.models import Mission
from tests.battles.test_hidden_secrets import Onlooker
from tests.campaign.history.reading import exported, rows


def table(member):
    member.campaign.refresh_from_db()
    return rows(download(member, "csv").content)


def columns(found, event, *names):
    return [tuple(row[name] for name in names) for row in found if row["Event"] == event]


def test_the_columns_are_those_that_were_published(played):
    assert list(table(played.anna)[0]) == [
        *("Chapter", "Stage", "Mission", "Date", "Round", "Event", "Unit", "Target", "Weapon", "Throw"),
        *("Dice", "Needed", "Amount", "Wounds left", "Kills", "Thrown with", "Description"),
    ]


def test_a_paper_stage_has_its_goals_fates_awards_and_points_once_it_is_confirmed(world):
    stage = world.paper(deaths=[1], crates=[2], goals=["secondary1"])
    world.scar(1, 1)
    world.modify(2, 3)
    results.set_finale(stage, finale=True)
    assert table(world.anna) == []
    world.close()
    found, first, second = table(world.anna), str(world.slot(1)), world.slot(2)
    assert {(row["Stage"], row["Mission"], row["Round"]) for row in found} == {("1", stage.name, "0")}
    assert columns(found, "stage_goal_missed", "Amount") == [("0",)]
    assert columns(found, "stage_goal_achieved", "Amount") == [("1",)]
    assert columns(found, "stage_death", "Unit") == [(first,)]
    assert len(columns(found, "stage_survival")) == len(columns(found, "stage_prestige")) == 5
    assert columns(found, "stage_scar", "Unit", "Dice", "Thrown with") == [(first, "[1]", "real dice")]
    assert columns(found, "stage_modification", "Unit", "Weapon") == [
        (str(second), second.character.weapons.first().name)
    ]
    assert (found[-1]["Event"], found[-1]["Amount"]) == ("stage_points", "1")


def test_the_points_are_those_that_the_master_confirmed(world):
    world.start()
    world.fight(goals=["primary"])
    results.tick_goal(world.stage, "secondary1", done=True)
    world.close()
    world.start(2)
    assert columns(table(world.anna), "stage_points", "Stage", "Round", "Amount") == [("1", "1", "4")]


def test_what_people_typed_stays_text_in_the_results(world):
    for model in (Character, Weapon, Mission):
        model.objects.update(name="=1+1")
    Mission.objects.update(primary="-2+3")
    world.paper(deaths=[1], crates=[2], goals=["primary"])
    world.scar(1, 1)
    world.modify(2, 3)
    world.close()
    cells = [one for row in table(world.anna) for one in row.values()]
    assert ("'=1+1" in cells, [one for one in cells if one.startswith(tuple("=+-@"))]) == (True, [])


@pytest.fixture
def thrown(world, run_jobs):
    battle = world.start().battle
    throw_in_tray(battle, Actor(Seat(units=("pg1",))), Dice(3, 6, 1))
    throw_in_tray(battle, Actor(MASTER), Dice(7, 20), secret=True)
    run_jobs()
    world.fight()
    world.close()
    return world


@pytest.mark.parametrize(("reader", "secret"), [("master", True), ("anna", False)])
def test_tray_throws_are_in_every_log_and_secret_ones_only_in_a_masters(thrown, reader, secret):
    member = getattr(thrown, reader)
    page = thrown.client(member).get(thrown.url("stage_log", 1)).text
    for text in (page, *(exported(member, name) for name in ("markdown", "html", "csv"))):
        assert ("Dice tray (3D6+1)" in text, "7D20" in text) == (True, secret)


def test_the_historys_log_hides_its_secrets_from_an_onlooker(thrown):
    page = thrown.client(thrown.master).get(thrown.url("stage_log", 1)).text
    seen, card = str(Onlooker(page).seen), re.search(r"The master draws (\w+ ?\w*)", page)[0]
    assert ["3D6+1" in seen, "7D20" in seen, card in seen] == [True, False, False]


def test_tray_throws_do_not_pass_for_the_dice_of_play(thrown):
    found = table(thrown.master)
    assert columns(found, "tray_thrown", "Unit") == [(str(thrown.slot(1)),), ("",)]
    assert ("Dice tray",) not in columns(found, "rolled", "Throw")
    assert chronicle(thrown.fresh(), MASTER).faces["pg1"].total() == 1
