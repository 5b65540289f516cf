import pytest

from missions.models import EnemyProfile
from tests.api.test_library import STATS
from tests.characters.gifted import ABILITIES, assert_psyker, assert_squad, make_psyker, make_squad

KEPT = ("abilities", "ignore_wounds", "fires_everything", "class_name", "count", "mode_of")


def without(body, names):
    weapons = [{name: value for name, value in one.items() if name not in names} for one in body["weapons"]]
    return {name: value for name, value in body.items() if name not in names} | {"weapons": weapons}


def profile(answer):
    return EnemyProfile.objects.get(pk=answer["id"]).to_engine("")


@pytest.fixture
def squad(world, master):
    return master.get(f"profiles/{make_squad(world.client(world.master)).pk}/")


@pytest.fixture
def psyker(world, master, home):
    make_psyker(world)
    return master.get(home + "sheets/1/")["written"]


def test_an_enemy_that_is_read_can_be_written_as_a_new_one(master, squad):
    assert_squad(profile(master.post("profiles/", squad)))


def test_a_character_that_is_read_can_be_written_over_another(world, master, home, psyker):
    master.put(home + "sheets/2/", psyker | {"name": "Ugo", "revision": world.slot(2).character.revision})
    assert_psyker(world.slot(2).character.to_engine(""))


def test_a_program_that_knows_none_of_it_loses_none_of_it(world, master, home, squad, psyker):
    assert_squad(profile(master.put(f"profiles/{squad['id']}/", without(squad, KEPT))))
    master.put(home + "sheets/1/", without(psyker, (*KEPT, "keywords", "invulnerable")))
    assert_psyker(world.slot(1).character.to_engine(""))


def test_what_is_given_empty_is_cleared(master, squad):
    cleared = {"abilities": [], "fires_everything": False, "ignore_wounds": 7}
    assert cleared.items() <= master.put(f"profiles/{squad['id']}/", squad | cleared).items()


def test_a_written_class_can_be_given_up(world, master, home, psyker):
    master.put(home + "sheets/1/", without(psyker, KEPT) | {"class_id": "tank"})
    character = world.slot(1).character
    assert (character.class_name, character.abilities) == ("", ABILITIES)


MEND = {"effect": "heal", "dice": {"count": 1, "sides": 3}}
FASTER = {"effect": "change", "stat": "move", "amount": 1}


@pytest.mark.parametrize(
    ("abilities", "field", "words"),
    [
        ([{"name": ""}], "abilities", "name"),
        ([{"name": "x"}] * 9, "abilities", "8"),
        ([{"name": "x", "of_class": True}], "abilities", "class"),
        ([{"name": "x", "reach": "friends"}], "abilities[0]", "how far the area reaches"),
        ([{"name": "x", "test_dice": 2, "test_need": 13}], "abilities[0]", "dice"),
        ([{"name": "x", "colour": "red"}], "abilities[0].colour", "unknown"),
        ([{"name": "x", "effects": [MEND], "condition": "unhurt"}], "abilities", "would do nothing"),
        ([{"name": "x", "effects": [FASTER, FASTER]}], "abilities", "overlap"),
    ],
)
def test_an_ability_that_the_editor_would_refuse_is_refused_in_words(master, abilities, field, words):
    error = master.send("post", "profiles/", {"name": "a", **STATS, "abilities": abilities}).json()["error"]
    assert (error["code"], words in error["fields"][field][0]) == ("invalid", True), error


@pytest.mark.rule("ABIL-6")
@pytest.mark.parametrize("wrong", [{"class_name": ""}, {"abilities": []}])
def test_a_written_class_needs_its_name_and_its_ability(master, home, psyker, wrong):
    assert master.refused("put", home + "sheets/1/", psyker | wrong) == (400, "invalid", *wrong)
