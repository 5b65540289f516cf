import pytest

from missions.models import EnemyProfile
from tests.rulebook.switches.fitted import everything_is_fitted, fit_everything


def configure(api, world, send="put", **rules):
    home = f"campaigns/{world.campaign.pk}/"
    body = {"name": "Tide", "revision": api.get(home)["revision"], "house_rules": rules}
    return api.put(home, body)["house_rules"] if send == "put" else api.refused("put", home, body)


def without_traits(body):
    weapons = {"weapons": list(map(without_traits, body["weapons"]))} if "weapons" in body else {}
    return {name: value for name, value in body.items() if name != "traits"} | weapons


def test_modules_are_written_and_a_client_that_does_not_know_them_leaves_them_on(api, world):
    chosen = {"modules": ["nearest_first"], "settings": [["casualties_beyond_range", 1]]}
    assert configure(api, world, **chosen) == chosen
    assert configure(api, world, round_limit=9) == chosen | {"round_limit": 9}
    assert configure(api, world, modules=[], settings=[]) == {}


@pytest.mark.parametrize(
    "rules",
    [{"modules": ["spread", "nearest_first"]}, {"modules": ["chess"]}, {"settings": [["agility", 4]]}],
)
def test_bad_modules_are_refused(api, world, rules):
    assert configure(api, world, "refused", **rules) == (400, "invalid", *rules)


def test_values_stay_whether_they_are_sent_back_or_left_out(api, world):
    fit_everything()
    sheet = f"campaigns/{world.campaign.pk}/sheets/1/"
    for change in (dict, without_traits):
        api.put(sheet, change(api.get(sheet)["written"]))
        for path in (
            f"profiles/{EnemyProfile.objects.first().pk}/",
            f"missions/{world.planned(1).mission_id}/",
        ):
            api.put(path, change(api.get(path)))
        assert everything_is_fitted()


def test_values_are_replaced_whole_and_come_back_in_order(api, world):
    fit_everything()
    sheet = f"campaigns/{world.campaign.pk}/sheets/1/"
    body = api.get(sheet)["written"] | {"traits": [["fleet", 1], ["discipline", 7], ["agility", 5]]}
    body["weapons"][0]["traits"] = []
    written = api.put(sheet, body)["written"]
    assert (written["traits"], written["weapons"][0]["traits"]) == ([["agility", 5], ["fleet", 1]], [])


def test_bad_values_are_refused(api, world):
    sheet = f"campaigns/{world.campaign.pk}/sheets/1/"
    body = api.get(sheet)["written"]
    for traits in ([["agility", 99]], [["agility", "4"]], [["fleet", 1]] * 2, [["starts_as", "waiting"]]):
        assert api.refused("put", sheet, body | {"traits": traits}) == (400, "invalid", "traits")
    body["weapons"][1]["traits"] = [["agility", 4]]
    assert api.refused("put", sheet, body) == (400, "invalid", "weapons[1].traits")
