from django.urls import reverse

from accounts.services import create_account, create_guest
from tests.campaign.world import PASSWORD, build, signed_in
from tests.printing.routes import FOR_MASTERS, FOR_MEMBERS, OWNER_ONLY


def statuses(clients, url):
    return [client.get(url).status_code for client in clients]


def test_a_campaign_prints_for_its_own_people(world):
    world.start()
    other = build("Other", open_stage=False)
    clients = [world.client(member) for member in (world.master, world.anna, other.master, None)]
    for name, args in FOR_MEMBERS.items():
        assert statuses(clients, world.url(name, *args)) == [200, 200, 404, 302], name
    for name in FOR_MASTERS:
        assert statuses(clients, world.url(name, world.planned(1).pk)) == [200, 404, 404, 302], name
        assert clients[0].get(world.url(name, other.planned(1).pk)).status_code == 404
    assert statuses(clients, reverse("rules_summary")) == [200] * 4


def test_a_library_prints_for_its_owner(owner, things):
    users = (owner, create_guest("Gino"), create_account("Other", PASSWORD), None)
    clients = list(map(signed_in, users))
    for name, arguments in OWNER_ONLY.items():
        args = arguments(things)
        # With no argument, another master is sent back to their own empty library.
        assert statuses(clients, reverse(name, args=args)) == [200, 404, 404 if args else 302, 302], name


def test_a_player_is_offered_no_mission_before_its_stage_starts(world):
    player, name = world.client(world.anna), world.planned(1).mission.name
    assert name not in player.get(world.url("printing")).text
    assert player.get(world.url("print_stage", 1)).status_code == 404
    world.start()
    page = player.get(world.url("printing")).text
    assert world.url("print_stage", 1) in page
    assert "/print/missions/" not in page
    assert "/print/missions/" in world.client(world.master).get(world.url("printing")).text


def test_an_empty_deck_says_so(master, things):
    things.deck.entries.all().delete()
    response = master.get(reverse("stratagems:print_deck", args=[things.deck.pk]), follow=True)
    assert "There is nothing to print there yet." in response.text
