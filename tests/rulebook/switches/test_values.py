import re

from django.urls import reverse
from msgspec.structs import replace

from accounts.services import create_account
from campaign.home.services import create
from campaign.models import Proposal
from campaign.party import proposals
from characters.models import Character
from missions.importing.offers import Offer
from missions.importing.services import import_profiles
from missions.importing.units import Model
from missions.models import EnemyProfile
from missions.services import copy_mission, copy_profile
from rulebook.extras.traits import CHARACTER, ENEMY
from tests.campaign.world import PASSWORD, signed_in
from tests.printing.reading import fetch
from tests.rulebook.switches.fitted import everything_is_fitted, fit_everything, most_modules, unusual
from tests.stratagems.library import fields_of, submit


def asked(client, url):
    return set(re.findall(r"trait_(\w+?)(?:_shown)?(?: |$)", " ".join(fields_of(client.get(url).text))))


def editors(world):
    planned = world.planned(1)
    profile = planned.mission.waves.first().profile
    return [
        world.url("edit_character", 1),
        world.url("edit_mission", planned.pk),
        reverse("missions:edit_profile", args=[profile.pk]),
        reverse("missions:edit", args=[planned.mission_id]),
    ]


def test_editors_ask_for_what_the_modules_that_are_on_need(world, master):
    world.set_rules(modules=("reserves",))
    own, depth = {"battlegroup", "airborne"}, {"deployment_depth"}
    assert [asked(master, url) for url in editors(world)] == [own, depth, own | {"starts_as"}, depth]


def test_a_campaign_goes_by_its_own_modules_and_a_library_by_those_that_its_user_masters(world, master):
    world.set_rules(modules=("reserves",))
    other = create(world.master.user, "Plain")
    assert asked(master, reverse("campaign:new_mission", args=[other.pk])) == set()
    player = create_account("Pia", PASSWORD)
    world.campaign.members.create(user=player, role="player")
    assert asked(signed_in(player), reverse("missions:new_profile")) == set()


def test_values_go_from_the_editors_to_the_sheets_and_the_battle(world, master):
    world.set_rules(modules=("open_movement", "buildings", "battlegroups"))
    character, mission, profile, _library = editors(world)
    submit(
        master, character, {"trait_fleet": "on", "trait_agility": "5", "weapons-0-trait_move_and_fire": "4"}
    )
    submit(master, mission, {"trait_large_buildings": "2"})
    submit(master, profile, {"trait_unit_type": "bike"})
    sheet = world.client(world.anna).get(world.url("character", 1)).text
    assert all(words in sheet for words in ("Agility: 5", ">Fleet<", "Move and fire: 4", "Command value: 1"))
    assert "Unit type: Bike" in master.get(reverse("missions:profiles")).text
    world.start()
    state = world.state
    assert state.units["pg1"].traits == (("agility", 5), ("fleet", 1))
    assert state.units["pg1"].weapons[0].traits == (("move_and_fire", "4"),)
    assert (state.traits, state.profiles[0].traits) == ((("large_buildings", 2),), (("unit_type", "bike"),))
    submit(master, character, {"trait_fleet": [], "trait_agility": ""})
    assert world.slot(1).character.traits == ()


def test_a_bad_value_is_refused_at_its_field(world, master):
    world.set_rules(modules=("open_movement",))
    page = submit(master, editors(world)[0], {"trait_agility": "11", "trait_unit_type": "bike"}).text
    assert "Write a whole number from 1 to 10." in page
    assert fields_of(page)["trait_unit_type"] == "bike"
    assert world.slot(1).character.traits == ()


def test_an_untouched_weapon_row_is_no_weapon(world, master):
    world.set_rules(modules=("battlegroups",))
    submit(master, reverse("missions:new_profile"), {"name": "Unarmed"})
    assert not EnemyProfile.objects.get(name="Unarmed").weapons.exists()


def test_saving_keeps_the_values_whether_their_modules_are_off_or_on(world, master):
    fit_everything()
    for modules in ((), ("open_assault",), most_modules()):
        world.set_rules(modules=modules)
        assert [submit(master, url).status_code for url in editors(world)] == [302] * 4
        assert everything_is_fitted()


def test_a_page_from_before_a_switch_leaves_its_values_alone(world, master):
    fit_everything()
    url = editors(world)[0]
    old = fields_of(master.get(url).text)
    world.set_rules(modules=most_modules())
    assert master.post(url, old).status_code == 302
    assert everything_is_fitted()


def test_copies_keep_the_values(world, master):
    fit_everything()
    copy_mission(world.planned(1).mission)
    copy_profile(EnemyProfile.objects.first())
    other = create(world.master.user, "Another")
    submit(
        master,
        reverse("campaign:new_character", args=[other.pk], query={"copy": Character.objects.first().pk}),
    )
    assert other.slots.get().character.traits == unusual(CHARACTER)
    assert everything_is_fitted()


def test_a_proposal_shows_its_values_to_the_master_and_keeps_them_while_they_are_off(world, master):
    world.set_rules(modules=("open_movement",))
    anna = world.client(world.anna)
    template = re.search(r"\?template=\w+", anna.get(world.url("templates")).text)[0]
    submit(anna, world.url("propose") + template, {"name": "Vera", "trait_agility": "6"})
    assert "Agility: 6" in master.get(world.url("campaign")).text
    world.set_rules()
    submit(anna, world.url("propose"), {"move": "7"})
    assert "Agility" not in master.get(world.url("campaign")).text
    slot = proposals.approve(Proposal.objects.get(), 2, retiring=world.slot(6))
    assert (slot.character.move, slot.character.traits) == (7, (("agility", 6),))


def test_importing_a_roster_again_finds_the_profile_that_was_given_values(world):
    values = dict.fromkeys(
        ("move", "strength", "toughness", "wounds", "melee_skill", "ballistic_skill", "save"), 4
    )
    offers = [Offer(0, replace(Model(name="Raider", count=1), **values), [])]
    [profile] = import_profiles(world.master.user, offers)
    fit_everything()
    assert import_profiles(world.master.user, offers) == []
    assert EnemyProfile.objects.get(pk=profile.pk).traits == unusual(ENEMY)


def test_prints_have_the_values_of_the_modules_that_are_on(world, master):
    fit_everything()
    world.set_rules(modules=("reserves",))
    planned = world.planned(1).pk
    for url, shown in (
        (world.url("print_sheet", 1), "Carried by aircraft"),
        (world.url("print_enemies", planned), "At the start: Readied"),
        (world.url("print_masters_briefing", planned), "Depth of deployment: 1"),
    ):
        printed = fetch(master, url)
        assert shown in printed
        assert "Agility" not in printed
