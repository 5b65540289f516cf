import re

import pytest

from accounts.services import create_account
from campaign.aftermath import applying
from campaign.home import deletion
from campaign.party import services as party
from campaign.people import account_deletion
from characters.models import Character
from common.refusals import Refused
from tests.campaign.party.sagas import finish, live_on, play, sequel_of, whole
from tests.campaign.world import PASSWORD
from tests.printing.reading import fetch
from tests.rulebook.switches.fitted import most_modules


def as_read(world):
    client = world.client(world.anna)
    pages = [client.get(world.url(name, 1)).text for name in ("character", "career", "stage")]
    # What only its player may write goes with the veteran.
    pages = [
        re.sub(
            r'(?s)<details id="note-.*?</details>|<a class="btn" href="[^"]*(frame|story)/.*?</a>', "", page
        )
        for page in pages
    ]
    pages = [
        " ".join(re.sub(r'data-(hash|revision)="[^"]*"|id="award-\d+"', "", page).split()) for page in pages
    ]
    return (
        [re.sub(r'(name="csrfmiddlewaretoken" value|data-csrf)="\w+"', "", page) for page in pages],
        [client.get(world.url("export", name)).content for name in ("markdown", "csv")],
        client.get(world.url("portrait", 1)).content,
        client.get(f"/api/v1/campaigns/{world.campaign.pk}/sheets/1/").json(),
        fetch(client, world.url("print_sheet", 1)).pages,
        whole(world.campaign),
    )


def named(world, name):
    return list(party.characters_of(world.master).filter(name=name))


def test_a_finished_campaign_reads_the_same_whatever_befalls_its_veterans(world):
    before = as_read(finish(play(world)))
    sequel = sequel_of(world, 1, 2)()
    assert (sequel.earned(1), sequel.earned(2)) == (["crippled", "piercing"], ["blooded"])
    live_on(sequel)
    assert sequel.earned(2) == ["piercing", "blooded", "fatigued"]
    assert as_read(world) == before


def test_a_recovered_campaign_has_its_characters_as_they_were(world):
    before, begin = whole(play(world).campaign), sequel_of(world, 1, 2)
    deletion.delete(world.campaign.pk)
    sequel = live_on(begin())
    later = whole(sequel.campaign)
    assert [slot.number for slot in deletion.recover(world.campaign.pk)] == [1, 2]
    assert whole(world.campaign) == before
    applying.take_back(world.stage, 0)
    assert (world.earned(1), whole(sequel.campaign)) == ([], later)
    world.close()
    assert (world.earned(1), whole(sequel.campaign)) == (["crippled", "piercing"], later)


def test_a_veteran_is_listed_once_with_all_its_campaigns(world):
    second = finish(sequel_of(finish(play(world)), 1)())
    third = sequel_of(second, 1)()
    found = third.client(third.master).get(third.url("characters")).context["found"]
    listed = {character: campaigns for character, _values, campaigns, _veteran in found}
    assert len(listed) == 6
    assert listed[third.slot(1).character] == [world.campaign, second.campaign, third.campaign]


def test_a_finale_is_taken_back_once_its_sequel_is_deleted(world):
    sequel = live_on(sequel_of(finish(play(world)), 1, 2)())
    later, master = whole(sequel.campaign), world.client(world.master)

    def take_back():
        return master.post(world.url("take_back", 2), {"attempt": 0}, follow=True).text

    assert "has joined another campaign since" in take_back()
    deletion.delete(sequel.campaign.pk)
    take_back()
    assert (world.fresh().finished, world.earned(1), world.earned(2)) == (False, ["crippled", "piercing"], [])
    deletion.recover(sequel.campaign.pk)
    assert whole(sequel.campaign) == later
    world.close()
    assert (world.earned(2), whole(sequel.campaign)) == (["blooded"], later)
    assert world.slot(2).character in party.veterans(sequel.master)


@pytest.mark.parametrize("undo", ["take out", "delete", "erase"])
def test_a_veteran_to_whom_nothing_happened_comes_back_as_one_character(world, undo):
    name = finish(play(world)).slot(2).character.name
    sequel = sequel_of(world, 2)()
    if undo == "take out":
        party.take_out(sequel.slot(1))
    elif undo == "delete":
        deletion.delete(sequel.campaign.pk)
    else:
        deletion.erase(sequel.campaign)
    applying.take_back(world.stage, 0)
    assert (named(world, name), world.earned(2)) == ([world.slot(2).character], [])
    if undo == "delete":
        deletion.recover(sequel.campaign.pk)
        assert (sequel.earned(1), len(named(world, name))) == (["blooded"], 2)


def test_the_first_of_three_campaigns_stays_finished_while_the_second_stands(world):
    second = finish(sequel_of(finish(play(world)), 1, 2)())
    third = live_on(sequel_of(second, 1, 2)())
    deletion.delete(third.campaign.pk)
    applying.take_back(second.stage, 0)
    with pytest.raises(Refused):
        applying.take_back(world.stage, 0)


def test_a_campaigns_own_copies_are_erased_with_it(world):
    sequel = sequel_of(finish(play(world)), 1, 2)()
    deletion.erase(world.fresh())
    assert (Character.objects.count(), sequel.earned(1)) == (6, ["crippled", "piercing"])


def test_a_finished_campaign_can_be_renamed_but_keeps_its_house_rules(world):
    world.set_rules(round_limit=12, modules=most_modules())
    rules = finish(world).fresh().house_rules
    with pytest.raises(Refused):
        world.set_rules()
    master = world.client(world.master)
    assert 'name="round_limit"' not in master.get(world.url("settings")).text
    master.post(world.url("settings"), {"name": "Old times", "revision": 1})
    assert (world.fresh().name, world.fresh().house_rules) == ("Old times", rules)


def test_a_veteran_outlives_its_owners_account_in_the_first_campaign_and_the_second(world):
    before = whole(finish(play(world)).campaign)
    sequel = sequel_of(world, 1, 2)()
    party.take_out(sequel.slot(2))
    heirs = [create_account(name, PASSWORD) for name in ("Ugo", "Ida")]
    for one, heir in zip((world, sequel), heirs, strict=True):
        one.campaign.members.create(user=heir, role="master")
    account_deletion.hand_over(world.master.user, None)
    assert [Character.objects.filter(owner=heir).count() for heir in heirs] == [7, 1]
    assert whole(world.campaign)["party"] == before["party"]
