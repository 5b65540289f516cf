import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from battles.forecasts.subject import play
from campaign.forecasts.offline import starter_subject
from campaign.forecasts.services import subject_of
from campaign.models import Campaign
from missions.models import Mission


def test_on_an_empty_install_it_gives_the_result_of_the_page(make_server, world, mission):
    done = make_server().command("forecast", "--games", 5, "--seed", 4, "--party", 2, "--json")
    found = json.loads(done.stdout)
    world.campaign.slots.filter(number__gt=2).update(resting=True)
    tally = play(subject_of(world.fresh(), mission), 4, range(5))
    assert (found["games"], found["win_rate"], found["party"]) == (5, tally.wins / 5, 2)
    assert (found["mean_points"], found["mean_rounds"]) == (tally.mean_points, tally.mean_rounds)
    assert (found["seconds"] > 0, done.stderr) == (True, "")


def test_without_json_it_prints_a_few_lines_and_stores_nothing(db):
    out = StringIO()
    with translation.override("en"):
        call_command("forecast", games=1, party=1, stdout=out)
    assert out.getvalue().startswith("The Silent Station\nGames played by bots: 1,")
    assert "Chance to win the primary" in out.getvalue()
    assert (Campaign.objects.count(), Mission.objects.count()) == (0, 0)


def test_with_modules_it_plays_the_games_of_a_campaign_that_has_them_on(world, mission):
    out = StringIO()
    call_command("forecast", "--modules", "buildings, open_movement", "--json", games=2, party=2, stdout=out)
    found = json.loads(out.getvalue())
    world.campaign.slots.filter(number__gt=2).update(resting=True)
    world.set_rules(modules=tuple(found["modules"]))
    subject = subject_of(world.fresh(), mission)
    tally = play(subject, 1, range(2))
    assert sorted(found["modules"]) == ["buildings", "open_movement"]
    assert (found["mean_points"], found["mean_rounds"]) == (tally.mean_points, tally.mean_rounds)


@pytest.mark.parametrize("name", ["relay", "the silent station", "La stazione muta"])
def test_a_starter_mission_answers_to_its_key_and_both_names(db, name):
    assert starter_subject(name, 6) == starter_subject(None, 6)


def test_a_stored_mission_is_found_by_its_name(world):
    Mission.objects.filter(pk=world.planned(2).mission_id).update(name="Dell'Ombra")
    assert starter_subject("dell'ombra", 6)[0] == "Dell'Ombra"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"games": 0}, "--games"),
        ({"games": 10_001}, "10000"),
        ({"party": 7}, "--party"),
        ({"modules": "spread,jetpacks"}, "jetpacks.*--modules.*open_missions"),
        ({"modules": "spread,nearest_first"}, "la stessa regola"),
        ({"modules": "spread,spread"}, "due volte"),
        ({"mission": "Nowhere"}, "Nowhere.*La stazione muta"),
    ],
)
def test_a_mistake_is_refused(db, arguments, said):
    with pytest.raises(CommandError, match=said):
        call_command("forecast", **arguments)
