import json
import random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import translation

from battles import validation
from campaign.archive import reading
from campaign.archive.services import import_archive
from campaign.models import Campaign
from common.refusals import Refused
from engine.bots import next_command
from engine.data.commands import MASTER
from engine.driver import Driver
from missions.packs.services import export_pack
from missions.services import setup_of
from tests.campaign.world import signed_in

STATE = "stages.2.battle.state.battle"
SPOILT = {
    "version": (99, "newer Drappello"),
    "stages.2.battle.state.format": (99, "newer Drappello"),
    "name": ("a\0b", "Name of the campaign"),
    "created_at": ("0001-01-01T00:00:00+02:00", "created_at"),
    "party": ("six", r"party: It must be"),
    "party.1.key": ("pg1", "The party"),
    "party.0.character.portrait": ("AAAA", "Portrait"),
    "house_rules.round_limit": (0, "House rules"),
    "tables.0.kind": ("scar", "Tables"),
    "missions.0.chapter": (10**20, "chapter"),
    "stages.0.status": ("reckoning", "stages"),
    "stages.0.ending": ("rain", "ending"),
    "stages.0.mission": ("mission99", "mission"),
    "stages.0.points": (40, "points"),
    "stages.0.account": ("\0", "account"),
    "stages.0.parts.0.character": ("pg9", "parts"),
    "stages.0.rewards.0.faces": ([7], "Awards"),
    "stages.0.battle.entries": ([], "Log"),
    "stages.0.battle.entries.1.number": (1, "Log"),
    "stages.0.battle.entries.1.events": ([{"kind": "died", "round": 10**9}], "Log"),
    "stages.0.battle.entries.1.events.0.roll.was": ([1, 2, 3], "Log"),
    "stages.0.battle.entries.2.events": ([{"kind": "corrected", "round": 1, "rule": "wounds_left"}], "Log"),
    "stages.2.battle.closed": (True, "Battle"),
    "stages.2.battle.pause.photo": ("AAAA", "photo"),
    f"{STATE}.order": (["nobody"], "Battle"),
    f"{STATE}.stack.0.step": ("sing", "Battle"),
    f"{STATE}.units.pg1.models": ([], "Battle"),
    f"{STATE}.units.pg1.class_": ("bard", "Battle"),
    f"{STATE}.units.pg1.weapons.0.attacks": ({"count": 10**9}, "Battle"),
    f"{STATE}.cards.hand": ([900], "Battle"),
}


def changed(data, path, value):
    holder = whole = json.loads(data)
    *way, last = (int(step) if step.isdecimal() else step for step in path.split("."))
    for step in way:
        holder = holder[step]
    holder[last] = value
    return json.dumps(whole).encode()


def rows():
    return {model: model.objects.count() for model in apps.get_models()}


def upload(client, data, key="one"):
    return client.post(
        reverse("campaign:import"), {"archive": SimpleUploadedFile("<b>.json", data), "key": key}
    )


def test_a_bad_file_is_refused_for_its_fault_and_changes_nothing(rich, data, heir):
    files = [(changed(data, path, value), words) for path, (value, words) in SPOILT.items()]
    files += [(data[:cut], "cut off") for cut in (1, 200, len(data) // 2, -2)]
    files += [(junk, "not the archive") for junk in (b"", b"[]", b"{}", b"PK\3\4\xff", b"SQLite format 3\0")]
    files += [
        (export_pack([rich.planned(1).mission]), "pack of missions"),
        (b'{"a":' + b"[" * 10**5, "nested"),
    ]
    before = rows()
    for file, words in files:
        with translation.override("en"), pytest.raises(Refused, match=words):
            import_archive(heir, file)
    assert rows() == before


@pytest.mark.parametrize("mission", range(1, 7))
@pytest.mark.slow
def test_no_state_that_play_reaches_is_taken_for_unsound(world, mission):
    chance = random.Random(mission)

    def die(sides):
        return chance.randint(1, sides)

    party = tuple(slot.character.to_engine(slot.key) for slot in world.campaign.slots.all())
    driver = Driver.start(setup_of(world.planned(mission).mission, die, party), die)
    for step in range(120):
        assert validation.in_bounds(driver.battle)
        if step % 10 == 0:
            validation.rehearse(driver.battle)
        if not driver.battle.ending:
            driver.send(MASTER, [next_command(driver.battle, die)])
    assert validation.in_bounds(driver.events)


@pytest.mark.slow
def test_the_command_names_the_file_and_takes_an_owner(data, heir, tmp_path):
    file = tmp_path / "salt.json"
    with pytest.raises(CommandError, match=r"salt\.json"):
        call_command("import", file)
    with file.open("wb") as sparse:
        sparse.truncate(reading.MOST_BYTES + 1)
    with pytest.raises(CommandError, match=r"salt\.json.*200 MB"):
        call_command("import", file)
    file.write_bytes(data)
    with pytest.raises(CommandError, match="Anna"):
        call_command("import", file, "--owner", "Anna")
    call_command("import", file, "--owner", "sergio")
    call_command("import", file)
    assert [campaign.owner.name for campaign in Campaign.objects.all()] == ["Marta", "Sergio", "Marta"]


@pytest.mark.slow
def test_importing_twice_makes_two_and_a_double_click_one(data, heir):
    client = signed_in(heir)
    first, again, second = (upload(client, data, key).url for key in ("one", "one", "two"))
    assert first == again != second
    assert Campaign.objects.filter(owner=heir).count() == 2


def test_a_refused_upload_is_named_at_the_field(data, heir):
    page = upload(signed_in(heir), data[:500]).text
    assert "Nothing was imported from “&lt;b&gt;.json”. The file is cut off." in page


def test_any_master_may_import_and_nobody_else(rich, data, heir):
    assert upload(rich.client(rich.anna), data).status_code == 404
    assert upload(signed_in(None), data).url.startswith(reverse("accounts:sign_in"))
    assert Campaign.objects.count() == 1
    for user in (rich.master.user, heir):
        assert (
            upload(signed_in(user), data).url == Campaign.objects.filter(owner=user).last().get_absolute_url()
        )
    assert Campaign.objects.count() == 3
