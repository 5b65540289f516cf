from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils.html import escape
from msgspec.structs import replace

from battles.forecasts import sample
from battles.forecasts.balance import Evening
from battles.forecasts.subject import unsimulated
from battles.live.feeds import current
from battles.models import Forecast
from campaign.forecasts.services import start
from campaign.home.services import create
from missions.boards.data import Objective
from missions.models import EnemyProfile, Mission
from rulebook.names import rule_name
from tests.campaign.forecasts.routes import MASTERS_ONLY
from tests.campaign.world import build, signed_in


@pytest.fixture
def master(world):
    return world.client(world.master)


def test_forecasts_are_for_the_campaigns_masters_alone(world, mission, master):
    other = build("Olga", open_stage=False)
    urls = {reverse(name, args=[world.campaign.pk, mission.pk]): how for name, how in MASTERS_ONLY.items()}
    urls[reverse("campaign:forecast_party", args=[mission.pk])] = "get"
    for url, method in urls.items():
        assert getattr(master, method)(url, follow=True).status_code == 200
        for stranger in (world.client(world.anna), other.client(other.master)):
            assert getattr(stranger, method)(url).status_code == 404
        assert "next=" in getattr(signed_in(None), method)(url).url
    assert master.get(world.url("forecast", other.planned(1).mission_id)).status_code == 404

    theirs = start(other.master, other.planned(1).mission, seed=1)
    master.post(world.url("steer_forecast", mission.pk), {"stop": theirs.pk})
    assert Forecast.objects.get().running
    key = str(other.master.user.pk)
    assert current(other.master.user, "forecasts", key)
    assert current(world.master.user, "forecasts", key) is None


def test_the_page_shows_progress_then_the_figures(world, mission, master, oracle, run_jobs):
    url = world.url("forecast", mission.pk)
    assert url in master.get(world.url("missions")).text
    assert "<progress" in master.post(url, {"games": "50", "seed": "5"}, follow=True).text
    run_jobs()
    page, forecast = master.get(url).text, Forecast.objects.get()
    assert "<progress" not in page
    assert "Bots played 50 games, with seed 5." in page
    assert f'id="win">{2 * forecast.trials[0].tally.wins}%' in page
    assert escape("Ada Dell'Ombra") in page
    assert unsimulated(forecast.subject)
    assert all(escape(one.name) in page for one in unsimulated(forecast.subject))
    assert "changed since" not in page

    world.set_rules(round_limit=9)
    assert "The mission or the house rules have changed" in master.get(url).text
    world.campaign.slots.filter(number=1).update(resting=True)
    assert "The party has changed" in master.get(url).text


@pytest.mark.parametrize("typed", [{"games": "10001"}, {"games": "many"}, {"games": "5", "seed": "-1"}])
def test_a_bad_number_is_kept_and_starts_nothing(world, mission, master, typed):
    page = master.post(world.url("forecast", mission.pk), typed).text
    assert "Write a whole number" in page
    assert all(f'value="{value}"' in page for value in typed.values())
    assert not Forecast.objects.exists()


def test_with_no_party_the_page_says_so(world, mission, master):
    world.campaign.slots.update(resting=True)
    assert "at least one character" in master.post(world.url("forecast", mission.pk), {"games": "5"}).text
    assert not Forecast.objects.exists()


def test_a_forecast_running_elsewhere_can_be_stopped_here(world, mission, master):
    elsewhere = start(world.master, world.planned(2).mission, seed=1)
    assert "is still running" in master.get(world.url("forecast", mission.pk)).text
    page = master.post(world.url("steer_forecast", mission.pk), {"stop": elsewhere.pk}, follow=True)
    assert "Run the forecast" in page.text


@pytest.mark.parametrize(("button", "revisions"), [("accept", 1), ("decline", 0)])
def test_the_master_accepts_a_proposal_or_not(world, mission, master, oracle, run_jobs, button, revisions):
    master.post(world.url("balance", mission.pk), {"evening": Evening.DEADLY})
    run_jobs()
    assert "Accept these numbers" in master.get(world.url("forecast", mission.pk)).text
    page = master.post(
        world.url("steer_forecast", mission.pk), {button: Forecast.objects.get().pk}, follow=True
    )
    assert "Accept these numbers" not in page.text
    assert Mission.objects.get(pk=mission.pk).revision == mission.revision + revisions


def test_a_forecast_names_its_modules_and_shows_what_they_add_to_the_board(world, mission, master, run_jobs):
    modules = ("open_movement", "open_missions", "terrain_classes", "buildings")
    world.set_rules(modules=modules, round_limit=2)
    Mission.objects.filter(pk=mission.pk).update(traits=[["open_primary", "bases"]])
    master.post(world.url("forecast", mission.pk), {"games": "1", "seed": "1"})
    run_jobs()

    page = master.get(world.url("forecast", mission.pk)).text
    assert f"Modules that the bots play</h3><p>{escape(', '.join(map(rule_name, modules)))}</p>" in page
    assert ('id="win"' in page, "do not read the master’s notes" in page) == (True, True)
    forecast = Forecast.objects.get()
    game, scenario = forecast.sample_game, forecast.subject.scenario([])
    steps = [sample.step(scenario, game, number) for number in range(1, len(game.frames) + 1)]
    assert scenario.board.count(Objective) < 5
    assert (
        ">5</text>"
        in sample.step(
            scenario, replace(game, frames=(replace(game.frames[-1], units=(), events=(), acting=""),)), 1
        ).board
    )
    assert not any("?" in line.text for step in steps for line in step.lines)


def test_a_stopped_search_says_so(world, mission, master):
    search = start(world.master, mission, seed=1, evening=Evening.FAIR)
    page = master.post(world.url("steer_forecast", mission.pk), {"stop": search.pk}, follow=True).text
    assert ("You stopped this search" in page, 'id="evenings"' in page) == (True, True)


def test_running_it_again_plays_as_many_games_with_new_dice(world, mission, master, oracle, run_jobs):
    url = world.url("forecast", mission.pk)
    master.post(url, {"games": "30", "seed": "5"})
    run_jobs()
    start(world.master, mission, seed=1, evening=Evening.FAIR)
    run_jobs()
    form = master.get(url).context["form"]
    assert (form["games"].value(), form["seed"].value()) == ("30", None)


def test_a_library_mission_asks_whose_party_to_use(world, mission, master):
    url = reverse("campaign:forecast_party", args=[mission.pk])
    assert url in master.get(reverse("missions:edit", args=[mission.pk])).text
    assert (
        world.url("forecast", mission.pk) in master.get(world.url("edit_mission", world.planned(1).pk)).text
    )
    assert master.get(url).url == world.url("forecast", mission.pk)
    second = reverse("campaign:forecast", args=[create(world.master.user, "Seconda").pk, mission.pk])
    assert second in master.get(url).text
    assert escape("Ada Dell'Ombra") in master.get(url).text
    world.campaign.slots.update(resting=True)
    assert escape("Ada Dell'Ombra") not in master.get(url).text
    assert master.get(second).status_code == 200


def test_a_sample_game_is_told_step_by_step(world, mission, master, run_jobs):
    start(world.master, mission, seed=2, games=1)
    run_jobs()
    forecast, url = Forecast.objects.get(), world.url("sample_game", mission.pk)
    game, scenario = forecast.sample_game, forecast.subject.scenario([])
    last = len(game.frames)
    assert game.won == bool(forecast.trials[0].tally.wins)
    for wanted, shown in (("", 1), ("2", 2), ("0", 1), ("x", 1), ("9" * 30, last)):
        assert f"Step {shown} of {last}" in master.get(url, {"step": wanted}).text
    told = "\n".join(line.text for n in range(last) for line in sample.step(scenario, game, n + 1).lines)
    assert "?" not in told
    for sheets in (scenario.setup.party, scenario.setup.profiles):
        assert any(weapon.name in told for sheet in sheets for weapon in sheet.weapons)


@pytest.mark.parametrize(
    ("modules", "unit_type", "stays"),
    [
        (("spread", "open_movement"), "bike", True),
        (("open_movement",), "jump", False),
        (("spread",), "jump", True),
        (("buildings",), "bike", False),
        (("open_missions",), "bike", False),
    ],
)
def test_the_upgrade_deletes_figures_from_games_that_lacked_a_module(
    world, mission, modules, unit_type, stays
):
    world.set_rules(modules=modules)
    EnemyProfile.objects.update(traits=[["unit_type", unit_type]])
    start(world.fresh().members.get(role="master"), Mission.objects.get(pk=mission.pk), seed=1)
    import_module("battles.migrations.0006_forecasts_without_their_modules").delete_them(apps, None)
    assert Forecast.objects.exists() == stays
