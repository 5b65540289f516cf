import pytest

from campaign.models import Proposal
from tests.campaign.party.test_proposals import answer
from tests.campaign.party.test_sources import make_room
from tests.campaign.world import play_a_stage
from tests.missions.notation.test_reading import sheet_of
from tests.missions.notation.texts import BRUTE, example_in
from tests.stratagems.library import fields_of, submit

pytestmark = pytest.mark.rule("ABIL-10")

SEER = """Sibilla 6" 4/4 6 3+ 3+ 4+ 5++ classe Veggente, psionico
Fucile 36" F5 danno 2
Abilità di classe: Presagio: agisce per prima."""
TWO = f"{SEER}\n\n{BRUTE} tank"


def propose(world, text):
    return submit(world.client(world.anna), world.url("type_proposal"), {"lines": text})


def test_the_master_types_several_characters(world):
    submit(make_room(world, 5, 6), world.url("type_characters"), {"lines": TWO})
    assert world.slot(7).character.to_engine("offer") == sheet_of(SEER, as_character=True)
    assert world.slot(8).character.class_id == "tank"


def test_more_than_the_party_has_room_for_saves_none_and_keeps_the_text(world):
    page = submit(make_room(world, 6), world.url("type_characters"), {"lines": TWO}).text
    assert "6 characters at most" in page
    assert fields_of(page)["lines"].splitlines() == TWO.splitlines()
    assert world.campaign.slots.count() == 6


def test_a_typed_proposal_joins_as_it_was_typed(world):
    propose(world, SEER)
    assert world.campaign.slots.count() == 6
    answer(world, "approve", Proposal.objects.get(), place=world.slot(6).pk)
    assert world.slot(7).player == world.anna
    assert world.slot(7).character.to_engine("offer") == sheet_of(SEER, as_character=True)


def test_a_typed_proposal_is_changed_in_the_full_form_or_typed_again(world):
    propose(world, SEER)
    submit(world.client(world.anna), world.url("propose"), {"wounds": "7"})
    assert (Proposal.objects.get().draft.wounds, Proposal.objects.get().draft.class_name) == (7, "Veggente")
    propose(world, f"{BRUTE} tank")
    assert Proposal.objects.get().draft.name == "Bruto"


def test_a_player_proposes_one_character_with_a_name_of_its_own(world):
    assert "here are several: Sibilla" in propose(world, TWO).text
    assert propose(world, SEER.replace("Sibilla", world.slot(1).character.name)).context["box"].form.errors
    assert not Proposal.objects.exists()


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_example_can_be_typed_as_it_is_shown(world, language):
    page = world.client(world.anna).get(world.url("type_proposal"), headers={"Accept-Language": language})
    assert sheet_of(example_in(page.text), as_character=True).class_ == "sniper"


def test_a_veteran_is_copied_with_base_values_and_its_awards_in_words(world):
    play_a_stage(world)
    stored = world.slot(1).character.to_engine("")
    copy = world.client(world.anna).get(world.url("character_lines", 1)).context["copy"]
    read = sheet_of(*copy.parts, as_character=True)
    assert stored.rules
    assert (read.stats, read.rules) == (stored.stats, ())
    assert set(copy.in_words) <= {ability.name for ability in read.abilities}
    assert len(read.abilities) > len(stored.abilities)
