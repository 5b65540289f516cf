import msgspec
import pytest

from characters.archive import CharacterRecord, character_record
from characters.history_entries import Fought
from characters.models import Award, Character, HistoryLine, Kind
from characters.services import awards
from characters.services.history import record
from characters.services.sheets import set_portrait
from characters.services.tables import standard_table
from characters.templatetags.characters import sheet_values
from common.refusals import Refused
from engine.data.attached import Attached
from engine.data.cards import Card
from engine.data.effects import Reinforce
from engine.views.units import view_sheet


def values(character):
    return view_sheet(Character.objects.get(pk=character.pk).to_engine("pg"))


def history(character):
    return [str(line) for line in character.history.all()]


@pytest.fixture
def mastery(party, row):
    return awards.grant(party[0], row("mastery"), source="stage:1", weapon=party[0].weapons.first())


@pytest.mark.rule("SCAR-8")
def test_different_scars_add_up_and_none_comes_twice(party, row):
    bruna = party[0]
    awards.grant(bruna, row("crippled"), source="a")
    awards.grant(bruna, row("battle_weary"), source="a", choice="melee_skill")

    with pytest.raises(Refused, match="already has"):
        awards.grant(bruna, row("crippled"), source="b")
    assert (values(bruna).move.value, values(bruna).melee_skill.value) == (4, 4)
    assert [left.face for left in awards.open_rows(bruna, standard_table(Kind.SCAR))] == [3, 4, 5, 6]


@pytest.mark.rule("PRE-1", "PRE-5")
def test_prestige_comes_in_order_and_asks_for_its_choices(party):
    table, card, earned = standard_table(Kind.PRESTIGE), Card("Mine"), []
    while left := awards.open_rows(party[0], table):
        row = left[0]
        asked = awards.asks(row)
        choice = asked.choices[-1] if asked.choices else ""
        earned.append(
            awards.grant(party[0], row, source="a", choice=choice, card=card if asked.card else None)
        )

    assert [award.to_engine() for award in earned] == [
        Attached("blooded"),
        Attached("hardened", arg="toughness"),
        Attached("heroic"),
        Attached("legendary", card=card, uses=1),
    ]


@pytest.mark.parametrize(
    ("rule", "given"),
    [
        ("hardened", {}),
        ("hardened", {"choice": "move"}),
        ("legendary", {}),
        ("legendary", {"card": Card("Friends", effects=(Reinforce(),))}),
    ],
)
def test_an_award_without_what_it_needs_is_refused(party, row, rule, given):
    with pytest.raises(Refused):
        awards.grant(party[0], row(rule), source="a", **given)
    assert not Award.objects.exists()
    assert not HistoryLine.objects.exists()


@pytest.mark.rule("MOD-7")
def test_a_modification_is_handed_over(party, mastery):
    awards.hand_over(mastery, party[1].weapons.first())

    assert str(values(party[0]).weapons[0].damage.value) == "1"
    assert str(values(party[1]).weapons[0].damage.value) == "D3+2"
    assert history(party[0])[-1] == f"Gave {mastery} to Niccolò Vespri"
    assert history(party[1]) == [f"Received {mastery} from Bruna Ferrante, on Long rifle “Patience”"]


@pytest.mark.rule("SCAR-8")
def test_a_weapon_does_not_take_a_modification_twice(party, row, mastery):
    rifle = party[1].weapons.first()
    awards.grant(party[1], row("mastery"), source="stage:1", weapon=rifle)

    with pytest.raises(Refused, match="already has"):
        awards.hand_over(mastery, rifle)
    assert party[0].awards.count() == 1


def test_the_second_of_two_hand_overs_from_one_page_is_refused(party, mastery):
    stale = Award.objects.get()
    awards.hand_over(mastery, party[1].weapons.first())

    with pytest.raises(Refused, match="no longer"):
        awards.hand_over(stale, party[2].weapons.first())
    assert Award.objects.get().character == party[1]


def test_taking_back_finds_a_modification_wherever_it_went(party, row, mastery):
    record(party[0], Fought(1, "M", "C", died=True), source="stage:1")
    kept = awards.grant(party[0], row("crippled"), source="stage:2")
    awards.hand_over(mastery, party[1].weapons.first())

    awards.take_back("stage:1", party)

    assert list(Award.objects.all()) == [kept]
    assert [str(line) for line in HistoryLine.objects.all()] == [f"Gained {kept}"]


@pytest.mark.rule("SCAR-7")
def test_removing_a_scar_twice_is_written_once(party, row):
    scar = awards.grant(party[0], row("crippled"), source="a", origin="The pit")

    awards.remove_award(scar)
    awards.remove_award(scar)

    assert values(party[0]).move.value == 5
    assert history(party[0]) == [f"Gained {scar} · The pit", f"The master removed {scar}"]


@pytest.mark.rule("SHEET-6")
def test_the_sheet_gives_the_reason_for_each_difference(party, row, mastery):
    scar = awards.grant(party[0], row("crippled"), source="a")

    page = sheet_values(party[0], [])

    assert f"{scar} (−1)" in page
    assert "Clearing flamer · Damage" in page
    assert f"{mastery} (+1)" in page


def test_the_archive_record_is_whole_and_plain(party, mastery):
    set_portrait(party[0], b"\xff\xd8")

    kept = character_record(party[0])

    assert (kept.awards[0].weapon, len(kept.history), kept.portrait) == ("w1", 1, b"\xff\xd8")
    assert b"stage:1" not in msgspec.json.encode(kept)
    assert msgspec.json.decode(msgspec.json.encode(kept), type=CharacterRecord) == kept


def test_a_character_with_modifications_can_be_deleted(party, mastery):
    party[0].delete()

    assert not Award.objects.exists()
