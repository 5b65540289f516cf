import json

import pytest
from django.urls import reverse

from campaign.aftermath import applying, rewards
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from characters.models import Weapon
from common.refusals import Refused
from engine.data.commands import ServerRoll
from tests.campaign.history.reading import exported
from tests.printing.reading import Printed


@pytest.fixture
def unarmed(world):
    world.slot(1).character.weapons.all().delete()
    return world


def find(world, face):
    world.paper(crates=[1])
    rewards.throw(world.reward(1, "modification"), face)
    world.close()
    return world.slot(1).character.awards.last()


@pytest.mark.rule("MOD-7")
def test_a_character_with_no_weapon_rolls_keeps_it_and_hands_it_over(unarmed):
    world, anna = unarmed, unarmed.client(unarmed.anna)
    world.paper(crates=[1])
    with pytest.raises(Refused):
        world.confirm()
    assert "no weapon to put it on" in anna.get(world.url("stage", 1)).text
    anna.post(world.url("settle", 1, 1), {"reward": world.reward(1, "modification").pk, "face": 3})
    world.close()
    award, weapon = world.slot(1).character.awards.get(), world.slot(2).character.weapons.first()
    assert f"Put {award.name} on" in anna.get(world.slot(1).get_absolute_url()).text
    anna.post(world.url("hand_over", 1), {"award": award.pk, "weapon": weapon.pk})
    assert (world.earned(1), [one.rule for one in weapon.awards.all()]) == ([], ["piercing"])


@pytest.mark.rule("MOD-7")
def test_it_does_nothing_until_it_is_on_a_weapon(unarmed):
    find(unarmed, 4)
    unarmed.start(2)
    unarmed.play(ServerRoll())
    assert "mastery" not in repr(unarmed.state.units["pg1"])


def test_every_sheet_says_that_it_is_on_no_weapon(unarmed):
    award, anna = find(unarmed, 3), unarmed.client(unarmed.anna)
    assert "on no weapon" in anna.get(unarmed.slot(1).get_absolute_url()).text
    assert f"{award.name} (on no weapon)" in exported(unarmed.anna, "markdown")
    assert f"{award.name} (on no weapon)" in Printed(anna.get(unarmed.url("print_party")).content)
    sheet = anna.get(reverse("api:sheet", args=[unarmed.campaign.pk, 1])).json()
    assert sheet["spare_modifications"] == [award.name]


@pytest.mark.rule("SCAR-8")
def test_one_that_is_already_spare_is_rolled_again(unarmed):
    find(unarmed, 3)
    unarmed.paper(crates=[1])
    for face in (3, 4):
        rewards.throw(unarmed.reward(1, "modification"), face)
    unarmed.close()
    assert unarmed.earned(1) == ["piercing", "mastery"]


def test_it_outlasts_a_new_weapon_a_stage_taken_back_and_an_archive(unarmed):
    find(unarmed, 3)
    weapon = unarmed.slot(2).character.weapons.first()
    Weapon.objects.filter(pk=weapon.pk).update(character=unarmed.slot(1).character)
    applying.take_back(unarmed.stage, 0)
    unarmed.close()
    copy = import_archive(None, archive(unarmed.fresh()))
    assert [(one.rule, one.weapon) for one in copy.slots.first().character.awards.all()] == [
        ("piercing", None)
    ]


def test_an_archive_confirmed_without_that_die_opens_with_the_die_due(unarmed):
    unarmed.paper(crates=[1])
    whole = json.loads(archive(unarmed.fresh()))
    whole["stages"][0]["status"] = "applying"
    assert import_archive(None, json.dumps(whole).encode()).stages.get().status == "reckoning"
