"""What became of a stage's awards outlasts taking the stage back."""

import json

import pytest

from campaign.aftermath import applying, results, rewards
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from campaign.party import services as party
from characters.models import Kind
from common.refusals import Refused
from tests.campaign.party.sagas import edit
from tests.campaign.world import World

PIERCING = 3


def hand(world, giver, taker, weapon=1):
    slot = world.slot(giver)
    award = slot.character.awards.filter(kind=Kind.MODIFICATION).first()
    party.hand_over(slot, award, world.slot(taker).character.weapons.get(number=weapon))


def take_back(world):
    applying.take_back(world.stage, world.stage.attempt)


def sheets(world):
    return [
        (
            slot.character.to_engine(slot.key),
            [repr(line.happening) for line in slot.character.history.all()],
        )
        for slot in world.fresh().slots.all()
    ]


@pytest.fixture
def won(world):
    """The first character has a scar, and a modification on its first weapon."""
    results.set_fought(world.paper(deaths=[1], crates=[1]), world.slot(6), fought=False)
    world.scar(1, 1)
    world.modify(1, PIERCING)
    world.close()
    return world


@pytest.mark.parametrize(("taker", "weapon"), [(2, 1), (1, 2)])
def test_confirming_again_leaves_the_sheets_as_they_were(won, taker, weapon):
    party.remove_scar(won.slot(1), won.slot(1).character.awards.get(kind=Kind.SCAR))
    hand(won, 1, taker, weapon)
    before = [(sheet, sorted(lines)) for sheet, lines in sheets(won)]
    for _again in range(2):
        take_back(won)
        page = won.client(won.anna).get(won.url("stage", 1)).text
        assert ("Handed on since" in page, "Removed since" in page) == (True, True)
        # Taking back before the job has run finds nothing on the sheets.
        won.confirm()
        take_back(won)
        won.close()
        assert [(sheet, sorted(lines)) for sheet, lines in sheets(won)] == before


def test_an_archive_made_meanwhile_remembers_it(won):
    party.remove_scar(won.slot(1), won.slot(1).character.awards.get(kind=Kind.SCAR))
    hand(won, 1, 2)
    take_back(won)
    whole = json.loads(archive(won.campaign))
    campaign = import_archive(won.master.user, json.dumps(whole).encode())
    copy = World(campaign, campaign.members.get(), None, None)
    copy.close()
    assert (copy.earned(1), copy.earned(2)) == ([], ["piercing"])
    whole["stages"][0]["rewards"][1]["handed_to"] = ["pg2", "w9"]
    with pytest.raises(Refused):
        import_archive(won.master.user, json.dumps(whole).encode())


def test_it_stays_handed_on_when_its_first_weapon_is_gone(won):
    hand(won, 1, 2)
    edit(won.slot(1), lambda weapons: list(weapons)[1:])
    take_back(won)
    won.close()
    assert (won.earned(1), won.earned(2)) == (["crippled"], ["piercing"])


def test_it_stays_handed_on_when_its_first_weapon_has_gained_a_twin(won):
    won.paper(2, crates=[2])
    won.modify(2, PIERCING)
    won.close()
    hand(won, 2, 3)
    hand(won, 1, 2)
    take_back(won)
    won.close()
    assert [won.earned(number) for number in (1, 2, 3)] == [["crippled"], ["piercing"], ["piercing"]]


def test_of_two_alike_the_one_that_moved_is_the_one_that_moves_again(world):
    stage = world.paper(crates=[1, 2])
    for finder in (1, 2):
        world.modify(finder, PIERCING)
    world.close()
    hand(world, 2, 3)
    take_back(world)
    results.set_crates(stage, world.slot(1), 0)
    world.close()
    assert [world.earned(number) for number in (1, 2, 3)] == [[], [], ["piercing"]]


def test_a_new_crate_cannot_give_its_twin_to_the_weapon_that_awaits_it(won):
    hand(won, 1, 2)
    take_back(won)
    results.set_crates(won.stage, won.slot(2), 1)
    won.modify(2, PIERCING)
    rewards.throw(won.reward(2, Kind.MODIFICATION), 4)
    won.close()
    assert won.earned(2) == ["piercing", "mastery"]


def test_a_die_thrown_afresh_is_a_new_award(won):
    hand(won, 1, 2)
    take_back(won)
    rewards.clear(won.reward(1, Kind.MODIFICATION))
    won.modify(1, 4)
    won.close()
    assert (won.earned(1), won.earned(2)) == (["crippled", "mastery"], [])


def test_whoever_awaits_it_cannot_be_taken_out_of_the_party(won):
    hand(won, 1, 6)
    take_back(won)
    with pytest.raises(Refused):
        party.take_out(won.slot(6))


def test_one_that_left_the_party_with_its_bearer_is_neither_taken_nor_given_again(won):
    hand(won, 1, 6)
    bearer = won.slot(6).character
    party.take_out(won.slot(6))
    take_back(won)
    won.close()
    assert (won.earned(1), bearer.awards.count()) == (["crippled"], 1)
