import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.starter import create_party
from common.refusals import Refused
from engine.driver import Driver
from missions.models import EnemyProfile, Mission, Secondary
from missions.packs import files
from missions.packs.services import export_pack, import_pack
from missions.services import save_mission, setup_of
from stratagems.models import Card, Deck
from tests.missions.packs.routes import COVERED
from tests.stratagems.library import AWKWARD, check_owner_only, starter_missions
from tests.support.waiting import at_once


@pytest.fixture
def pack(db):
    """From another install, as it were: its missions are nobody's."""
    missions = starter_missions(None)
    missions[0].name = AWKWARD
    missions[0].notes = '"[{\\' * 50
    return export_pack(missions)


def library(owner):
    return [
        model.objects.filter(owner=owner).count() for model in (Mission, EnemyProfile, Secondary, Deck, Card)
    ]


def upload(client, data):
    return client.post(
        reverse("missions:packs"), {"pack": SimpleUploadedFile("gift.json", data)}, follow=True
    )


def download(client, missions):
    return client.get(reverse("missions:export_pack"), {"missions": [mission.pk for mission in missions]})


@pytest.mark.parametrize("name", sorted(COVERED))
def test_packs_are_for_masters(client, owner, name):
    check_owner_only(client, owner, name, [])


def test_export_import_export_gives_the_same_file(master, owner, pack):
    page = upload(master, pack)
    response = download(master, Mission.objects.filter(owner=owner))

    assert "Imported 8 missions" in page.text
    assert "<b>" not in page.text
    assert library(owner) == library(None)
    assert response.content == pack
    assert response["Content-Disposition"].startswith("attachment")


def test_only_ones_own_missions_are_exported(master, owner, pack):
    starter_missions(owner)
    response = download(master, Mission.objects.filter(owner=None))
    assert "missions" in response.context["exporting"].errors


def test_a_second_import_adds_only_what_has_changed_since(master, owner, pack):
    upload(master, pack)
    before = library(owner)
    Mission.objects.filter(owner=owner, name=AWKWARD).update(briefing="Mine now")

    page = upload(master, pack)

    assert "Imported 1 mission:" in page.text
    assert "Already among your missions" in page.text
    assert library(owner) == [before[0] + 1, *before[1:]]


def test_two_equal_missions_stay_two(owner):
    twins = [save_mission(Mission(name="Twin", primary="Win"), [], []) for _ in range(2)]
    assert [len(import_pack(owner, export_pack(twins)).added) for _ in range(2)] == [2, 0]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_double_click_imports_once(owner, pack):
    at_once(*[lambda: import_pack(owner, pack)] * 2)
    assert library(owner) == library(None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_saved_again_on_windows_reads_the_same(pack, encoding):
    assert files.read(pack.decode().replace("\n", "\r\n").encode(encoding)) == files.read(pack)


def changed(pack, **changes):
    return json.dumps(json.loads(pack) | changes).encode()


def last_with(pack, **changes):
    *others, last = json.loads(pack)["missions"]
    return changed(pack, missions=[*others, last | changes])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda pack: pack[:-20], "cut off"),
        (lambda pack: pack[: pack.index("🎲".encode()) + 2], "cut off"),
        (lambda pack: pack + pack, "damaged"),
        (lambda pack: changed(pack, version="1"), "version: It must be"),
        (lambda pack: pack.decode().encode("cp1252", "replace"), "not in UTF-8"),
        (lambda pack: b"PK\x03\x04\xff\xfe", "not a pack"),
        (lambda pack: b'{"roster": {}}', "not a pack"),
        (lambda pack: changed(pack, version=99, missions="else"), "newer Drappello"),
        (lambda pack: changed(pack, format="drappello-campaign"), "whole campaign"),
        (lambda pack: changed(pack, format="drappello-campaign") + b" " * files.MOST_BYTES, "whole campaign"),
        (lambda pack: pack + b" " * files.MOST_BYTES, "50 MB at most"),
        (lambda pack: b'{"a":' + b"[" * 100_000, "32 levels"),
        (lambda pack: changed(pack, missions=[]), "from 1 to 200"),
        (lambda pack: last_with(pack, crates="two"), "missions[7].crates"),
        (lambda pack: last_with(pack, crates=99), "“Weapon crates” is not valid"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(master, owner, pack, spoil, cause):
    (error,) = upload(master, spoil(pack)).context["importing"].errors["pack"]

    assert "gift.json" in error
    assert cause in error
    assert library(owner) == [0] * 5


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


@pytest.mark.slow
def test_whatever_is_accepted_can_be_shown_and_played(master, owner):
    pack = export_pack(starter_missions(None)[2:3])
    party = tuple(one.to_engine(f"pg{n}") for n, one in enumerate(create_party(None)))
    dice, accepted = random.Random(1), []
    for _ in range(150):
        data = json.loads(pack)
        holder, key = dice.choice(list(slots(data["missions"])))
        holder[key] = dice.choice([0, -1, 7, 10**30, "", "\0", "\ud800", "x" * 5000, "D0", None, [], {}])
        try:
            accepted += import_pack(owner, json.dumps(data).encode()).added
        except Refused:
            continue

    assert 0 < len(accepted) < 100
    assert master.get(reverse("missions:index")).status_code == 200
    for mission in accepted:
        assert master.get(reverse("missions:edit", args=[mission.pk])).status_code == 200
        assert not Driver.start(setup_of(mission, lambda sides: 1, party), lambda sides: 1).battle.ending


def test_what_a_revised_pack_changes_comes_in_numbered_and_only_once(master, owner, pack):
    import_pack(owner, pack)
    revised = json.loads(pack)
    revised["missions"] = [mission := revised["missions"][1]]
    mission["profiles"][0]["stats"]["wounds"] += 1
    mission["secondaries"][0]["text"] = mission["deck"]["cards"][0]["card"]["text"] = "Revised"
    before = library(owner)

    (added,) = import_pack(owner, json.dumps(revised).encode()).added
    again = import_pack(owner, json.dumps(revised).encode())

    assert (added.name, again.added, again.already_there) == (f"{mission['name']} (2)", [], [mission["name"]])
    assert library(owner) == [count + 1 for count in before]
    for model in (Mission, EnemyProfile, Secondary, Deck, Card):
        names = model(owner=owner).names_in_library()
        assert len(set(names)) == len(names)
