"""In format 1 a veteran's campaigns shared its one sheet."""

import json
from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader

from campaign.aftermath import applying
from campaign.archive.services import import_archive
from campaign.home import deletion
from campaign.party import services as party
from characters.archive import character_record
from characters.models import Character, Kind
from characters.models.bases import comma_separated
from characters.services.tables import copy_table, standard_table
from characters.templatetags.characters import EXAMPLES
from common.refusals import Refused
from engine import formats
from engine.data.attached import EFFECTS
from engine.data.commands import Correct
from engine.data.effects import Change
from engine.data.stats import Stat
from engine.rules.weapon_abilities import read_ability
from tests.campaign.party import sagas
from tests.campaign.party.sagas import edit, finish, live_on, play, sequel_of
from tests.campaign.world import build


def whole(campaign):
    """A battle keeps a weapon's abilities, but not how they were spelt. Format 1 has no award's occasion."""
    found = sagas.whole(campaign)
    for weapon in (one for slot in found["party"] for one in slot["character"]["weapons"]):
        weapon["abilities"] = [read_ability(text) for text in comma_separated(weapon["abilities"])]
    for award in (one for slot in found["party"] for one in slot["character"]["awards"]):
        del award["occasion"]
    return found


def share(campaign, character):
    campaign.slots.create(character=character, number=campaign.slots.count() + 1)


def migrate():
    migration = import_module("campaign.migrations.0010_rebuild_sheets")
    migration.rebuild_sheets(MigrationLoader(None).project_state().apps, None)


def with_own_scars(world):
    table = copy_table(standard_table(Kind.SCAR), world.master.user)
    limp = formats.stored([Change(Stat.MOVE, -1)])
    table.rows.filter(face=1).update(rule=EFFECTS, label="Limp", text="Limps.", effects=limp)
    world.set_rules([table])
    return world


def test_migrating_gives_a_finished_campaign_its_sheets_back(world):
    before = whole(finish(play(with_own_scars(world))).campaign)
    sequel = live_on(sequel_of(world, 1, 2, enlist=share)())
    later = whole(sequel.campaign)
    assert whole(world.campaign) != before
    for _run in range(2):
        migrate()
        assert (whole(world.campaign), whole(sequel.campaign)) == (before, later)
        assert (party.characters_of(world.master).count(), Character.objects.count()) == (6, 8)


@pytest.mark.slow
def test_each_of_three_campaigns_gets_its_own(world):
    first = whole(finish(play(world)).campaign)
    second = sequel_of(world, 1, 2, enlist=share)()
    second.paper(deaths=[2])
    second.scar(2, 4)
    second.close()
    edit(second.slot(2), move=9)
    between = whole(finish(second).campaign)
    live_on(sequel_of(second, 1, 2, enlist=share)())
    migrate()
    assert whole(world.campaign) == first
    assert whole(second.campaign) == between


@pytest.mark.slow
def test_a_sequel_that_was_erased_leaves_its_veteran_in_the_library(world):
    before = whole(finish(play(world)).campaign)
    sequel = live_on(sequel_of(world, 1, 2, enlist=share)())
    deletion.erase(sequel.campaign)
    migrate()
    assert whole(world.campaign) == before
    assert party.characters_of(world.master).filter(name="Renamed").exists()
    applying.take_back(world.stage, 0)
    assert world.earned(2) == []


@pytest.mark.slow
def test_a_deleted_campaign_is_recovered_as_it_was(world):
    before, begin = whole(play(world).campaign), sequel_of(world, 1, 2, enlist=share)
    deletion.delete(world.campaign.pk)
    live_on(begin())
    migrate()
    deletion.recover(world.campaign.pk)
    assert whole(world.campaign) == before


@pytest.mark.slow
def test_sheets_that_nothing_later_touched_stay_as_they_are(world):
    playing = play(build("Ugo", open_stage=False))
    edit(playing.slot(1), wounds=9)
    edit(play(world).slot(1), wounds=9)
    party.hand_over(
        world.slot(1), world.slot(1).character.awards.last(), world.slot(3).character.weapons.first()
    )
    before = whole(finish(world).campaign), whole(playing.campaign)
    migrate()
    assert (whole(world.campaign), whole(playing.campaign), Character.objects.count()) == (*before, 12)


@pytest.mark.slow
def test_a_removed_weapon_comes_back_from_the_last_battle_with_any_ability(world):
    world.slot(1).character.weapons.filter(number=1).update(
        abilities="pistola, pesante, cadenza rapida 1, termica 2, torrente, colpi letali, colpi sostenuti 1, "
        "ferite devastanti, binata, lancia, ignora copertura, esplosione, anti-golem 4+, rischiosa, Puzza"
    )
    before = finish(play(world)).slot(1).character.to_engine("")
    of_format_1 = {example for example in EXAMPLES if example.rule not in ("cleave", "hunter")}
    assert of_format_1 < set(before.weapons[0].rules)
    live_on(sequel_of(world, 1, 2, enlist=share)())
    migrate()
    assert world.slot(1).character.to_engine("") == before


@pytest.mark.parametrize("doubt", ["paper", "corrected", "edited"])
@pytest.mark.slow
def test_a_weapon_that_no_battle_vouches_for_is_not_made_up(world, doubt):
    if doubt == "paper":
        world.paper()
    else:
        world.start()
        if doubt == "corrected":
            world.play(Correct("ap", 3, "pg1", weapon="w1"))
        else:
            edit(world.slot(1), lambda held: [setattr(one, "ap", 3) or one for one in held])
        world.fight()
    world.close()
    others = [weapon.name for weapon in finish(world).slot(1).character.weapons.all()][1:]
    edit(sequel_of(world, 1, enlist=share)().slot(1), lambda held: list(held)[1:])
    migrate()
    assert [weapon.name for weapon in world.slot(1).character.weapons.all()] == others


def test_an_archive_of_format_1_is_rebuilt_and_its_veterans_are_kept(world):
    before = whole(finish(play(with_own_scars(world))).campaign)
    sequel = live_on(sequel_of(world, 1, 2, enlist=share)())
    file = sagas.whole(world.campaign) | {"version": 1, "exported_at": before["created_at"]}
    heir = build("Ugo", open_stage=False).master.user
    campaign = import_archive(heir, json.dumps(file).encode())
    assert whole(campaign) == before
    veteran = party.characters_of(campaign.members.get()).get(name="Renamed")
    assert character_record(veteran) == character_record(sequel.slot(1).character)


@pytest.mark.slow
def test_a_modification_stays_on_the_second_of_two_weapons_of_one_name(world):
    world.slot(1).character.weapons.update(name="Pistol")
    world.paper(crates=[1])
    world.modify(1, 3, weapon=2)
    world.close()
    before = whole(finish(world).campaign)
    edit(sequel_of(world, 1, enlist=share)().slot(1), move=9)
    migrate()
    assert whole(world.campaign) == before


@pytest.mark.parametrize(
    ("what", "was"),
    [("wounds", "-1"), ("wounds", "9" * 30), ("save", "40"), ("name", ""), ("class", "piercing")],
)
@pytest.mark.slow
def test_an_archive_whose_history_leads_to_an_unsound_sheet_is_refused(world, what, was):
    edit(sequel_of(finish(world), 1, enlist=share)().slot(1), move=9)
    file = sagas.whole(world.campaign)
    file |= {"version": 1, "exported_at": file["created_at"]}
    difference = {"what": what, "before": was, "after": "tank" if what == "class" else "4"}
    file["party"][0]["character"]["history"][-1]["happening"]["differences"] = [difference]
    with pytest.raises(Refused):
        import_archive(world.master.user, json.dumps(file).encode())
    assert Character.objects.count() == 6
