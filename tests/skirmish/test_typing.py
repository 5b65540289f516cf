import pytest

from skirmish import content
from skirmish.models import Fighter, Squad
from skirmish.squads.services import copy_ready_made
from tests.missions.notation.texts import example_in
from tests.skirmish.table import account, client_of, url
from tests.stratagems.library import fields_of

pytestmark = [pytest.mark.django_db, pytest.mark.rule("ABIL-10")]

LEADER = 'Ada 6" 4/4 7 3+ 3+ 4+ class Sniper\nRifle 36" 💥2'
VALUES = '6" 3/4 4 4+ 4+ 5+'


@pytest.fixture
def marta():
    return client_of(account("Marta"))


def send(client, text, query=""):
    return client.post(url("type_squad") + query, {"lines": text}, follow=True)


def arms(sheet):
    return [(weapon.name, weapon.count) for weapon in sheet.weapons]


def text_of(client, squad, language="en"):
    return fields_of(client.get(url("squad_lines", squad.pk), headers={"Accept-Language": language}).text)[
        None
    ]


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_example_makes_a_leader_and_four_followers(marta, language):
    send(marta, example_in(marta.get(url("type_squad"), headers={"Accept-Language": language}).text))
    lineup = Squad.objects.get().lineup()
    assert lineup.name in ("The Dock Rats", "I Ratti del Molo")
    assert [(one.class_, len(one.weapons)) for one in lineup.sheets] == [
        ("sniper", 1),
        ("", 2),
        *[("", 1)] * 3,
    ]


def test_counted_weapons_are_dealt_in_turn_and_namesakes_are_numbered(marta):
    weapons = '1x Mortar - near 12" 💥2\nMortar - far 48" 💥1\n1x Net 6" 💥1\n6x Knife 💥1'
    send(marta, f"{LEADER}\nRat x3 {VALUES}\n{weapons}\nRegeneration\nada {VALUES}")
    lineup = Squad.objects.get().lineup()
    assert lineup.name == "Ada’s squad"
    assert [(one.name, arms(one), len(one.abilities)) for one in lineup.followers] == [
        ("Rat", [("Mortar - near", 0), ("Mortar - far", 0), ("Knife", 2)], 1),
        ("Rat (2)", [("Net", 0), ("Knife", 2)], 1),
        ("Rat (3)", [("Knife", 2)], 1),
        ("ada (2)", [], 0),
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (f"{LEADER}\nRat x4 {VALUES}\nDog x2 {VALUES}", "5 followers at most. This line brings them to 6"),
        (f"{LEADER}\nRat x0 {VALUES}", "5 followers at most"),
        (f"Rat x4 {VALUES} class Tank", "the leader, who is one model"),
        (f"Ada {VALUES}\nRat {VALUES} class Tank", "Class: type one"),
        (f'{LEADER}\nRat x2 {VALUES}\n1x Net 6" 💥1\n1x Sling 12"', "Line 5"),
        (f"{LEADER}\nsee you on Friday", "mend it or remove it"),
        (f"Squad: Rats\n{LEADER}\n\nSquad: Dogs\n{LEADER}", "Another squad begins here"),
        (f"The Rats\n\n{LEADER}", "is written “Squad: Name”"),
        ("Squad: Rats", "no sheet is complete"),
        ("Tide Warden (80 points)\nHarbour Guard (65 points)", "looks like an army list"),
    ],
)
def test_a_squad_with_a_fault_is_given_back_whole(marta, text, told):
    page = send(marta, text).text
    assert told in page
    assert fields_of(page)["lines"].splitlines() == text.splitlines()
    assert Squad.objects.count() == Fighter.objects.count() == 0


def test_the_preview_saves_nothing_and_says_what_a_follower_loses(marta):
    page = send(marta, f"Squad: <b>Rats\n{LEADER}\nRat {VALUES} class Tank", "?preview").text
    assert all(told in page for told in ("&lt;b&gt;Rats", "2 ready", "Only the leader has one"))
    assert not Squad.objects.exists()


def test_the_same_squad_is_saved_once_and_a_namesake_is_numbered(marta):
    text = f"Squad: Rats\n{LEADER}\nRat x2 {VALUES}\nBrace"
    for each in (text, text, text.replace("x2", "x3"), text.replace("x2", "x3")):
        send(marta, each)
    assert [(one.name, one.fighters.count()) for one in Squad.objects.all()] == [("Rats", 3), ("Rats (2)", 4)]


def test_a_keyword_that_matches_nobody_is_told(marta):
    assert "the keyword “draghi”" in send(marta, f"{LEADER}\nRat {VALUES}\nPike 💥1, anti-draghi 3+").text


@pytest.mark.parametrize(("key", "language"), [("watch", "it"), ("smugglers", "en"), ("keepers", "it")])
def test_a_copied_squad_is_the_same_for_a_friend(key, language):
    squad = copy_ready_made(owner := account("Marta"), content.ready_made()[key])
    send(client_of(friend := account("Ugo")), text_of(client_of(owner), squad, language))
    assert Squad.objects.get(owner=friend).lineup() == squad.lineup()


def test_awkward_names_and_a_class_of_ones_own_come_back_too(marta):
    leader = f'«Mk 4+» {VALUES} class Seer\nClass ability: Psychic bolt\n2x Pistol 12" 💥1'
    send(marta, f"Squad: «*Rats* 3/4»\n{leader}\nRat, Medic x2 {VALUES} scout\nShy: it hides.")
    squad = Squad.objects.get()
    lineup = squad.lineup()
    assert (lineup.name, lineup.leader.class_name, lineup.followers[0].keywords) == (
        "*Rats* 3/4",
        "Seer",
        ("scout",),
    )
    assert [(one.of_class, len(one.effects)) for one in lineup.leader.abilities] == [(True, 1)]
    send(client_of(friend := account("Ugo")), text_of(marta, squad))
    assert Squad.objects.get(owner=friend).lineup() == lineup


@pytest.mark.parametrize("line", ["- Regeneration.", "Rigenerazione:"])
def test_a_ready_made_ability_is_known_with_a_stop_after_its_name(marta, line):
    send(marta, f"{LEADER}\n{line}")
    [ability] = Squad.objects.get().lineup().sheets[0].abilities
    assert ability.effects
