from django.urls import reverse

from accounts.services import create_account
from campaign.home.services import create_starter
from campaign.models import Campaign
from campaign.people.seats import take
from skirmish.models import Skirmish
from tests.campaign.world import PASSWORD, build, signed_in


def draw(user, character):
    form = signed_in(user).get(reverse("skirmish:index")).context["form"]
    sent = {name: form[name].value() for name in ("squad", "difficulty", "size", "round_limit")}
    signed_in(user).post(reverse("skirmish:index"), sent | {"leader": character.pk})
    return Skirmish.objects.filter(owner=user).first()


def test_a_character_leads_with_all_that_it_has_earned(db):
    world = build(open_stage=False)
    world.paper(deaths=[1])
    world.scar(1, 3)
    world.close()
    character = world.slot(1).character
    [leader] = draw(world.master.user, character).plan.setup.party
    assert leader == character.to_engine(leader.key)
    assert leader.rules


def test_a_player_may_take_only_the_character_that_they_play(db):
    world, user = build(open_stage=False), create_account("Carla", PASSWORD)
    take(world.campaign.members.create(user=user, role="player"), world.slot(3))
    assert draw(user, world.slot(4).character) is None
    assert draw(user, world.slot(3).character).plan.setup.party[0].name == str(world.slot(3))


def test_namesakes_are_told_apart_by_their_campaigns(db):
    world = build(open_stage=False)
    Campaign.objects.filter(pk=create_starter(world.master.user).pk).update(name="Thursdays")
    page = signed_in(world.master.user).get(reverse("skirmish:index")).text
    assert f"{world.slot(1).character} · Thursdays<" in page
