"""A campaign, and a sequel in which everything happens to two of its characters."""

import json

from campaign.archive.writing import archive
from campaign.home.services import create
from campaign.party import services as party
from campaign.stages import planned_missions, services
from characters.models import Character, Weapon
from characters.services.sheets import save_character, set_portrait
from tests.campaign.archive.rich import jpeg
from tests.campaign.world import World


def whole(campaign):
    return json.loads(archive(campaign)) | {"exported_at": None}


def play(world):
    """The first character ends with a scar and a modification, and the second with nothing."""
    set_portrait(world.slot(1).character, jpeg())
    world.start()
    world.fight(deaths=[1], crates=[1], goals=["primary"])
    world.scar(1, 1)
    world.modify(1, 3)
    world.close()
    return world


def finish(world):
    services.open_epilogue(world.fresh(), services.next_number(world.campaign))
    world.close()
    return world


def sequel_of(world, *numbers, enlist=party.enlist):
    characters, mission = [world.slot(n).character for n in numbers], world.planned(1).mission
    campaign = create(world.master.user, "Sequel")
    planned_missions.add(campaign, mission)

    def begin():
        for character in characters:
            enlist(campaign, character)
        return World(campaign, campaign.members.get(), None, None)

    return begin


def edit(slot, weapons=list, **values):
    character = Character.objects.get(pk=slot.character_id)
    for name, value in values.items():
        setattr(character, name, value)
    wanted = weapons(character.weapons.all())
    party.edit(slot, character.name, lambda: save_character(character, wanted, character.revision))


def _rearm(weapons):
    _first, second, *others = weapons
    second.name, second.ap, second.damage, second.abilities = "Reforged", 4, "D6", "melta 2"
    return [second, *others, Weapon(name="Spingarda", range=12)]


def live_on(sequel):
    first, second = sequel.slot(1), sequel.slot(2)
    awards = first.character.awards
    party.hand_over(first, awards.get(kind="modification"), first.character.weapons.get(number=2))
    party.hand_over(first, awards.get(kind="modification"), second.character.weapons.first())
    party.remove_scar(first, awards.get(kind="scar"))
    edit(first, _rearm, name="Renamed", class_id="medic", wounds=17, armour=2)
    sequel.paper(deaths=[1, 2], crates=[1])
    sequel.scar(1, 4)
    sequel.scar(2, 3)
    sequel.modify(1, 4, weapon=sequel.slot(1).character.weapons.last().number)
    sequel.close()
    return sequel
