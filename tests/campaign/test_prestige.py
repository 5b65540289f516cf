import html

import pytest
from msgspec.structs import replace

from campaign.aftermath import applying, results, rewards
from campaign.home.services import create
from campaign.party import services as party
from campaign.stages import planned_missions, services
from characters.services.awards import grant
from common.refusals import Refused
from engine.data.base import Side
from engine.data.commands import ServerRoll
from stratagems.models import Card
from tests.campaign.careers.deeds import tv
from tests.campaign.world import World

SIX_POINTS = ("primary", "secondary1", "secondary2", "secondary3")


def due(world):
    return {reward.slot.number: reward.rule for reward in world.stage.rewards.filter(kind="prestige")}


def open_epilogue(world):
    services.open_epilogue(world.fresh(), services.next_number(world.campaign))


def sequel(world):
    campaign = create(world.master.user, "Sequel")
    planned_missions.add(campaign, world.planned(1).mission)
    return World(campaign, campaign.members.get(), None, None)


@pytest.mark.rule("PRE-1")
def test_prestige_goes_to_those_who_fought_in_the_campaign_and_never_died(world):
    results.set_fought(world.paper(3, deaths=[1], goals=SIX_POINTS), world.slot(6), fought=False)
    assert due(world) == {}
    world.scar(1, 1)
    world.close()
    party.retire(world.slot(5))
    stage = world.paper(2, deaths=[2])
    for absent in (3, 6):
        results.set_fought(stage, world.slot(absent), fought=False)
    results.set_finale(stage, finale=True)
    assert due(world) == {3: "blooded", 4: "blooded"}
    world.scar(2, 1)
    world.close()
    assert (world.earned(3), world.fresh().finished) == (["blooded"], True)
    with pytest.raises(Refused):
        world.start(3)


@pytest.mark.rule("PRE-1")
def test_by_chapter_a_death_counts_only_in_its_own(world):
    world.set_rules(prestige_when="chapter")
    world.paper(1, deaths=[1], goals=["primary"])
    assert due(world) == {}
    world.scar(1, 1)
    world.close()
    world.paper(2, goals=["primary"])
    assert due(world) == dict.fromkeys(range(2, 7), "blooded")
    world.close()
    world.paper(3, goals=SIX_POINTS)
    assert due(world) == {1: "blooded"} | dict.fromkeys(range(2, 7), "hardened")
    for character in range(2, 7):
        rewards.choose(world.reward(character, "prestige"), "toughness")
    world.close()
    open_epilogue(world)
    assert due(world) == {}


@pytest.mark.rule("PRE-1", "CAMP-6")
def test_a_veteran_keeps_prestige_and_is_in_one_unfinished_campaign_at_a_time(world):
    veteran, second = world.slot(1).character, sequel(world)
    world.paper()
    world.close()
    assert not party.veterans(second.master)
    with pytest.raises(Refused):
        party.enlist(second.campaign, veteran)
    open_epilogue(world)
    world.close()
    assert veteran in party.veterans(second.master)
    party.enlist(second.campaign, veteran)
    with pytest.raises(Refused):
        party.enlist(sequel(world).campaign, veteran)
    with pytest.raises(Refused):
        applying.take_back(world.stage, 0)
    results.set_finale(second.paper(), finale=True)
    assert (second.earned(1), due(second)) == (["blooded"], {1: "hardened"})


def test_finishing_can_be_taken_back_and_discarded(world):
    world.paper()
    world.close()
    open_epilogue(world)
    world.close()
    applying.take_back(world.stage, 0)
    services.discard(world.stage)
    assert (world.earned(1), world.fresh().finished, world.start(2).number) == ([], False, 2)


@pytest.mark.rule("PRE-5")
def test_a_legendary_character_picks_a_personal_card_and_takes_it_into_battle(world):
    world.set_rules(prestige_when="chapter")
    for row in world.campaign.prestige.rows.all()[:3]:
        grant(world.slot(1).character, row, source="", choice="strength" if row.rule == "hardened" else "")
    world.paper(3, goals=SIX_POINTS)
    unfit = next(card for card in Card.objects.all() if card.to_engine().reinforces)
    card = Card.objects.get(starter_key__endswith="searchlights")
    offer = 'name="card" value="{}"'.format
    page = world.client(world.master).get(world.url("stage", 1)).text
    assert (offer(card.pk) in page, offer(unfit.pk) in page) == (True, False)

    anna, reward = world.client(world.anna), world.reward(1, "prestige")
    api = f"/api/v1/campaigns/{world.campaign.pk}/stages/1/"

    def shown():
        pages = anna.get(world.url("stage", 1)).text + anna.get(api).text
        return [one for one in Card.objects.all() if one.name in html.unescape(pages)]

    assert anna.post(world.url("settle", 1, 1), {"reward": reward.pk, "offer": card.pk}).status_code == 404
    anna.post(world.url("settle", 1, 1), {"reward": reward.pk, "card": card.pk})
    anna.post(f"{api}rewards/{reward.pk}/", {"card": card.pk}, "application/json")
    assert (shown(), world.reward(1, "prestige").card) == ([], None)
    world.client(world.master).post(world.url("settle", 1, 1), {"reward": reward.pk, "offer": card.pk})
    assert shown() == [card]
    page = anna.get(world.url("stage", 1)).text
    assert ("The whole squad" in page, "All enemies" in page) == (True, False)
    assert offer(card.pk) not in world.client(world.bruno).get(world.url("stage", 1)).text
    with pytest.raises(Refused):
        rewards.choose_card(world.reward(1, "prestige"), unfit)
    with pytest.raises(Refused):
        world.confirm()
    anna.post(world.url("settle", 1, 1), {"reward": reward.pk, "card": card.pk})
    world.client(world.master).post(world.url("tell", 1), {"step": "prestige-1"})
    assert all(part in tv(world) for part in (card.name, "Hit roll +1", "The whole squad"))
    world.close()
    world.start(2)
    world.play(ServerRoll())
    held = next(held for held in world.state.units["pg1"].rules if held.rule == "legendary")
    assert (held.card, held.uses) == (replace(card.to_engine(), side=Side.SQUAD), 1)
    assert card.to_engine().side == Side.ENEMY


@pytest.mark.rule("CAMP-3")
def test_a_finale_opens_no_chapter(world):
    world.paper(3, goals=SIX_POINTS)
    world.close()
    results.set_finale(world.paper(4, goals=SIX_POINTS), finale=True)
    client = world.client(world.master)
    client.post(world.url("tell", 2), {"step": "result"})
    page = client.get(world.url("stage", 2)).text
    assert ("Chapter 2" in page, "hapter 3" in page, "next chapter" in page) == (True, False, False)
    world.close()
    slots = [("stage", 2), ("history",), ("export", "html"), ("export", "markdown")]
    for page in (client.get(world.url(*slot)).text for slot in slots):
        assert ("Chapter 2" in page, "hapter 3" in page) == (True, False)
    for address in (world.url("export", "json"), f"/api/v1/campaigns/{world.campaign.pk}/"):
        assert [client.get(address).json()[name] for name in ("points", "chapter")] == [12, 2]
