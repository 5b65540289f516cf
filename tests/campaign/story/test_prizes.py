import pytest
from msgspec.structs import replace

from campaign.aftermath import applying, results
from campaign.aftermath.ceremony import ceremony
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.party.services import hand_over
from campaign.prizes import services
from characters.archive import RowRecord, character_record
from characters.drafts import WeaponValues
from common.refusals import Refused
from engine.data.abilities import Ability
from missions.story.data import EarnedBy, Prize, PrizeKind
from tests.battles.test_pages import text_of
from tests.campaign.archive.rich import undated
from tests.campaign.story.telling import go_to, play, tell_of, tv
from tests.campaign.world import World

SWORD = Prize(
    "sword",
    PrizeKind.WEAPON,
    "Dawn",
    weapon=WeaponValues(
        name="Dawn", range=0, attacks="3", damage="2", ap=1, strength=None, skill=None, abilities=""
    ),
)
EDGE = Prize("edge", PrizeKind.MODIFICATION, "Saint’s Edge", row=RowRecord("mastery", "", "", ()))
GIFT = Prize("gift", PrizeKind.ABILITY, "Sea legs", ability=Ability("Sea legs", "Never falls."))
CURE = Prize("cure", PrizeKind.HEALING, "The doctor")
NOTE = Prize("note", PrizeKind.HANDOUT, "A letter", text="Trust nobody.", secret=True)
ARMOURY = replace(EDGE, name="", earned_by=EarnedBy.CRATE, crate=1, place="The armoury")


def won(world, key, stage=None):
    return (stage or world.stage).prizes.get(key=key)


def give(world, key, taker, member=None):
    services.choose(member or world.master, won(world, key), taker)


def sheet(world, number):
    """But for its history."""
    return replace(character_record(world.slot(number).character), history=())


def scarred(world):
    world.paper(2, deaths=[1])
    world.scar(1, 1)
    world.close()


@pytest.mark.rule("STORY-4")
def test_each_kind_goes_on_the_sheet_and_taking_the_stage_back_takes_it_off(world):
    scarred(world)
    before, scar = sheet(world, 1), world.earned(1)[0]
    tell_of(world, 1, SWORD, EDGE, GIFT, CURE)
    world.paper(1, goals=["primary"])
    for key, taker in (("sword", "1"), ("edge", "1 w1"), ("gift", "1"), ("cure", f"1 {scar}:")):
        give(world, key, taker)
    assert sheet(world, 1) == before
    world.close()
    after = sheet(world, 1)
    assert (after.weapons[-1].name, after.abilities[-1].name) == ("Dawn", "Sea legs")
    assert [(award.rule, award.label) for award in after.awards] == [("mastery", "Saint’s Edge")]
    applying.take_back(world.stage, 0)
    assert sheet(world, 1) == before
    world.close()
    assert sheet(world, 1) == after


@pytest.mark.rule("STORY-4")
def test_a_prize_is_earned_once_however_often_its_mission_is_played(world):
    tell_of(world, 1, SWORD, replace(GIFT, earned_by=EarnedBy.LOSING))
    earned = []
    for result in (False, False, True, True):
        play(world, 1, won=result)
        earned.append([one.key for one in world.stage.prizes.filter(earned=True)])
    assert earned == [["gift"], [], ["sword"], []]


def test_a_prize_that_nobody_takes_waits_and_goes_back_with_its_own_stage_alone(world):
    tell_of(world, 1, CURE)
    play(world, 1, won=True)
    first = world.stage
    scarred(world)
    scar, anna = world.earned(1)[0], world.client(world.anna)
    assert "The doctor" in anna.get(world.url("campaign")).text
    for _tap in range(2):
        anna.post(world.url("settle_prize", 1), {"prize": "cure", "taker": f"1 {scar}:"})
    assert (world.earned(1), won(world, "cure", first).given) == ([], True)
    applying.take_back(world.stage, 0)
    world.close()
    assert world.earned(1) == []


def test_a_player_claims_only_for_their_own_character_and_only_what_is_free(world):
    tell_of(world, 1, SWORD, NOTE)
    world.paper(1, goals=["primary"])
    give(world, "sword", "1", world.anna)
    for key, taker, member in (
        ("sword", "2", world.bruno),
        ("sword", "2", world.anna),
        ("note", "1", world.anna),
    ):
        with pytest.raises(Refused):
            give(world, key, taker, member)
    give(world, "sword", "2")
    assert won(world, "sword").slot.number == 2


def test_a_modification_that_was_handed_on_goes_there_again(world):
    tell_of(world, 1, EDGE)
    world.paper(1, goals=["primary"], crates=[1])
    world.modify(1, 4, weapon=2)
    give(world, "edge", "1 w1")
    world.close()
    named = world.slot(1).character.awards.get(label=EDGE.name)
    hand_over(world.slot(1), named, world.slot(2).character.weapons.first())
    after = sheet(world, 1), sheet(world, 2)
    applying.take_back(world.stage, 0)
    world.close()
    assert (sheet(world, 1), sheet(world, 2)) == after


def test_a_prize_that_a_die_has_made_useless_waits_for_another_weapon(world):
    tell_of(world, 1, EDGE)
    world.paper(1, goals=["primary"], crates=[1])
    give(world, "edge", "1 w1")
    world.modify(1, 4)
    world.close()
    assert (world.earned(1), won(world, "edge").given, world.stage.status) == (["mastery"], False, "done")


def armed_with_a_modified_prize(world):
    """Dawn carries a modification of an earlier stage, and one that another character rolled in its own."""
    world.paper(2, crates=[1])
    world.modify(1, 4)
    world.close()
    tell_of(world, 1, SWORD)
    world.paper(1, goals=["primary"], crates=[2])
    world.modify(2, 3)
    give(world, "sword", "1")
    world.close()
    dawn = world.slot(1).character.weapons.last()
    for slot in (world.slot(1), world.slot(2)):
        hand_over(slot, slot.character.awards.get(), dawn)


def test_a_weapon_that_is_taken_back_and_given_again_has_its_modifications(world):
    armed_with_a_modified_prize(world)
    after = sheet(world, 1), sheet(world, 2)
    applying.take_back(world.stage, 0)
    assert not world.slot(1).character.weapons.filter(name="Dawn")
    assert [award.spare for award in world.slot(1).character.awards.all()] == [True]
    world.close()
    assert (sheet(world, 1), sheet(world, 2)) == after


@pytest.mark.parametrize("prizes", [(SWORD, EDGE), (EDGE, SWORD)])
@pytest.mark.parametrize("given_later", [False, True])
def test_a_prize_that_was_put_on_another_prize_is_there_again(world, prizes, given_later):
    tell_of(world, 1, *prizes)
    world.paper(1, goals=["primary"])
    give(world, "sword", "1")
    if not given_later:
        give(world, "edge", "1 w1")
    world.close()
    character = world.slot(1).character
    if given_later:
        give(world, "edge", f"1 {character.weapons.last().key}")
    else:
        hand_over(world.slot(1), character.awards.get(), character.weapons.last())
    applying.take_back(world.stage, 0)
    world.close()
    assert [award.weapon.name for award in world.slot(1).character.awards.all()] == ["Dawn"]


def test_a_weapon_that_goes_to_somebody_else_takes_its_modifications_along(world):
    armed_with_a_modified_prize(world)
    applying.take_back(world.stage, 0)
    give(world, "sword", "3")
    world.close()
    assert (world.earned(1), world.slot(3).character.weapons.last().awards.count()) == ([], 2)


def test_a_weapon_that_is_no_longer_earned_loses_nobody_a_modification(world):
    armed_with_a_modified_prize(world)
    applying.take_back(world.stage, 0)
    results.tick_goal(world.stage, "primary", done=False)
    world.close()
    assert [[award.spare for award in world.slot(n).character.awards.all()] for n in (1, 2)] == [
        [True],
        [False],
    ]


@pytest.mark.rule("SCENE-7")
def test_a_named_crate_gives_its_find_in_place_of_the_die_once(world):
    tell_of(world, 1, ARMOURY)
    world.start()
    assert world.state.markers[2].label == "The armoury"
    world.fight(crates=[1, 2])
    assert [reward.slot.number for reward in world.stage.rewards.all()] == [2]
    world.modify(2, 3)
    give(world, "edge", "1 w1", world.anna)
    world.close()
    assert (world.earned(1), world.slot(2).character.awards.get().occasion.find.crate) == (["mastery"], 2)
    world.start()
    world.fight(crates=[1])
    assert (world.stage.rewards.count(), world.stage.prizes.count()) == (1, 0)


@pytest.mark.rule("SCENE-7")
def test_on_paper_the_master_says_who_opened_it_and_players_never_hear_of_one_left_shut(world):
    tell_of(world, 1, ARMOURY)
    world.paper(1)
    go_to(world, "end")
    assert "The armoury" not in world.client(world.anna).get(world.url("stage", 1)).text
    world.client(world.master).post(
        world.url("settle_prize", 1), {"prize": "edge", "finder": world.slot(1).pk}
    )
    assert "The armoury" in world.client(world.anna).get(world.url("stage", 1)).text


@pytest.mark.rule("STORY-4", "STORY-6")
def test_the_ceremony_tells_the_outcome_and_each_prize_and_a_secret_to_one_player(world):
    tell_of(world, 1, SWORD, NOTE, victory="The mast *sings*.")
    world.start()
    world.fight(goals=["primary"])
    keys = [step.key for step in ceremony(world.stage).steps]
    assert keys[:2] + keys[-3:] == ["result", "outcome", "prize-sword", "prize-note", "end"]
    go_to(world, "outcome")
    assert "The mast <em>sings</em>." in tv(world).text
    go_to(world, "prize-note")
    give(world, "note", "1")
    pages = [tv(world), *(world.client(one).get(world.url("stage", 1)) for one in (world.bruno, world.anna))]
    assert [("Trust nobody" in page.text, "A letter" in page.text) for page in pages] == [
        (False, False)
    ] * 2 + [(True, True)]


def test_the_master_adds_a_prize_once_for_a_double_click_and_the_recap_tells_it(world):
    world.paper(1)
    answers = {"revision": 0, "weapon-name": "Relic", "weapon-attacks": "d3", "weapon-damage": "2"}
    for _click in range(2):
        world.client(world.master).post(world.url("add_prize", 1) + "?kind=weapon", answers)
    give(world, "added1", "2")
    world.close()
    assert [weapon.attacks for weapon in world.slot(2).character.weapons.filter(name="Relic")] == ["D3"]
    assert "Reward: Relic" in text_of(world.client(world.anna).get(world.url("recap", 1)))


def test_a_change_of_prize_makes_an_older_confirmation_stale(world):
    tell_of(world, 1, SWORD)
    seen = results.version(world.paper(1, goals=["primary"]))
    give(world, "sword", "1")
    assert results.version(world.stage) != seen


def test_an_imported_campaign_can_take_its_prizes_back(world):
    scarred(world)
    before = sheet(world, 1)
    tell_of(world, 1, SWORD, EDGE, CURE)
    world.paper(1, goals=["primary"])
    for key, taker in (("sword", "1"), ("edge", "1 w1"), ("cure", f"1 {world.earned(1)[0]}:")):
        give(world, key, taker)
    world.close()
    copy = World(import_archive(world.master.user, archive(world.campaign)), None, None, None)
    assert undated(copy.campaign) == undated(world.campaign)
    applying.take_back(copy.stage, 0)
    assert sheet(copy, 1) == before
    assert copy.slot(1).character.awards.get().source == copy.campaign.stages.first().source


def test_the_last_stage_offers_once_more_what_has_waited(world):
    tell_of(world, 1, SWORD)
    play(world, 1, won=True)
    first, master = world.stage, world.client(world.master)
    results.set_finale(world.paper(2), finale=True)
    assert "Give them now" in master.get(world.url("stage", 2)).text
    master.post(world.url("settle_prize", 1), {"prize": "sword", "taker": "2"})
    assert won(world, "sword", first).given
    assert "Give them now" not in master.get(world.url("stage", 2)).text
