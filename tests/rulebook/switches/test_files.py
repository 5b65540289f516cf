"""Modules and their values in archives, packs and the chronicle."""

import json
import re

import pytest

from accounts.services import create_account
from battles.services import pause
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from common.refusals import Refused
from missions.models import Mission
from missions.packs.services import export_pack, import_pack
from tests.campaign.archive.rich import undated
from tests.campaign.world import PASSWORD
from tests.rulebook.switches.fitted import everything_is_fitted, fit_everything, most_modules

pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def heir(db):
    return create_account("Sergio", PASSWORD)


def test_files_with_no_modules_say_nothing_of_them(world):
    world.start()
    for data in (archive(world.campaign), export_pack([world.planned(1).mission])):
        assert [word for word in (b'"traits"', b'"modules"', b'"settings"') if word in data] == []


def test_an_archive_with_a_paused_battle_comes_back_the_same(world, heir):
    fit_everything()
    world.set_rules(modules=most_modules(), settings=(("casualties_beyond_range", 1),))
    pause(world.start().battle, "Supper", None)
    campaign = import_archive(heir, archive(world.campaign))
    assert undated(campaign) == undated(world.campaign)
    assert campaign.house_rules.modules == most_modules()
    assert everything_is_fitted()


def test_a_pack_comes_back_the_same_and_shares_no_enemy_that_differs_in_a_value(world, heir):
    import_pack(heir, export_pack([world.planned(1).mission]))
    profile = world.planned(1).mission.waves.first().profile
    profile.traits = (("agility", 5),)
    profile.save()
    for _attempt in range(2):
        data = export_pack([world.planned(1).mission])
        assert b"agility" in data
        numbered = export_pack(import_pack(heir, data).added)
        assert re.sub(rb" \(\d\)", b"", numbered) == data
        fit_everything()
        Mission.objects.filter(owner=heir).delete()


@pytest.mark.slow
def test_an_archive_with_bad_modules_or_values_is_refused_clearly(world, heir):
    world.start()
    data = archive(world.campaign)
    battle, sheet = ("stages", 0, "battle", "state", "battle"), ("party", 0, "character")
    mission = ("missions", 0, "mission")
    for path, key, value, message in (
        (("house_rules",), "modules", ["chess"], "no module called “chess”"),
        (("house_rules",), "modules", ["spread", "nearest_first"], "“Nearest model first” replace the same"),
        (("house_rules",), "settings", [["zeal", 1]], "No module asks for “zeal”"),
        ((*battle, "house_rules"), "modules", ["chess"], "no module called “chess”"),
        ((*battle, "house_rules"), "modules", ["spread", "nearest_first"], "replace the same rule"),
        ((*battle, "units", "pg1"), "traits", [["unit_type", "dragon"]], "“Unit type” cannot be “dragon”"),
        (sheet, "traits", [["agility", 0]], "“Agility” cannot be “0”"),
        ((*sheet, "weapons", 0), "traits", [["agility", 4]], "No module asks for “agility”"),
        (mission, "traits", [["psionic_budget", 99]], "cannot be “99”"),
        ((*mission, "profiles", 0), "traits", [["fleet", 1], ["fleet", 0]], "given twice"),
    ):
        part = whole = json.loads(data)
        for step in path:
            part = part[step]
        part[key] = value
        with pytest.raises(Refused, match=message):
            import_archive(heir, json.dumps(whole).encode())


def test_the_chronicle_names_the_modules_of_each_stage_and_words_their_lines(world, master):
    mission = world.planned(1).mission
    mission.traits = (("open_primary", "relic"),)
    mission.save()
    world.set_rules(modules=("spread", "open_missions"))
    world.start()
    world.set_rules()
    named = "Wounds spread over the squad, Missions on points"
    assert named in master.get(world.url("history")).text
    for format_ in ("markdown", "html", "csv"):
        text = master.get(world.url("export", format_)).content.decode()
        assert named in text
        assert "relic" in text
        assert "open_missions." not in text.replace("\\", "").replace(",open_missions.", "")
    assert master.get(world.url("export", "pdf")).content.startswith(b"%PDF")
