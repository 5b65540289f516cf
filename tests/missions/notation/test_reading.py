import pytest

from common.refusals import Refused
from engine.data.abilities import OWN_CLASS, Ability
from engine.data.dice import Dice
from engine.data.stats import NO_SAVE
from missions.notation.offers import entry_of
from missions.notation.reading import read_sheets
from tests.missions.notation.texts import BRUTE, GUARDS

pytestmark = pytest.mark.rule("ABIL-10")


def entries(text, as_character=False):
    typed = read_sheets(text, as_characters=as_character)
    return [entry_of(0, sheet, as_character=as_character) for sheet in typed.sheets]


def sheet_of(text, as_character=False):
    (entry,) = entries(text, as_character)
    assert (entry.lacks, read_sheets(text, as_characters=as_character).unread) == ([], [])
    return entry.offer.sheet


def figures(weapon):
    return weapon.name, weapon.range, str(weapon.attacks), weapon.strength, str(weapon.damage), weapon.ap


def test_the_formats_own_example():
    sheet = sheet_of(GUARDS)
    stats, (carbine, tube) = sheet.stats, sheet.weapons
    assert (sheet.name, sheet.models, sheet.keywords) == ("Guardie del porto", 5, ("fanteria",))
    assert (stats.move, stats.strength, stats.toughness, stats.wounds) == (6, 3, 4, 2)
    assert (stats.melee_skill, stats.ballistic_skill, stats.save) == (4, 3, 4)
    assert figures(carbine) == ("Carabina", 24, "2", None, "1", 1)
    assert figures(tube) == ("Lanciarazzi", 36, "1", 9, "D6", 2)
    assert (carbine.count, tube.count, [held.rule for held in carbine.rules]) == (0, 1, ["rapid_fire"])


PASTED = {
    "word": "\ufeff" + GUARDS.replace('"', "”").replace("\n", "\r\n•\t").replace("   ", "\xa0"),
    "primes and tabs": GUARDS.replace('"', "″").replace("   ", "\t"),
    "apostrophes": GUARDS.replace('"', "''"),
    "no variation selectors": GUARDS.replace("\ufe0f", ""),
    "more of them": GUARDS.replace("🩸", "❤️").replace("💥", "💥\ufe0f "),
    "chat": "[31/12/26, 18:02] Marta: " + GUARDS.replace("Carabina", "- *Carabina*"),
    "no symbols": "Guardie del porto x5 6 3/4 2 4+ 3+ 4+ fanteria\n"
    "Carabina 24 A2 1 +1 AP, rapid fire 1\n1x Lanciarazzi 36 F9 D6 +2 AP",
    "labels": 'Guardie del porto x5\nMovimento 6"\nForza 3\nCostituzione 4\nPF 2\nMischia 4+\n'
    "Tiro 3+\nTS 4+\n"
    "Parole chiave: fanteria\nArmi:\nCarabina: 60 cm, 2 attacchi, danno 1, PA -1, rapid fire 1\n"
    '1x Lanciarazzi 36" S9 AP-2 damage D6',
}


@pytest.mark.parametrize("text", PASTED.values(), ids=PASTED)
def test_it_reads_the_same_however_it_was_pasted(text):
    assert sheet_of(text) == sheet_of(GUARDS)


@pytest.mark.parametrize("save", ["-", "0", "no", "nessuna", "🛡️no", "nessuna bestia"])
def test_no_save(save):
    sheet = sheet_of(f'Bruto 6" 5/5 4 3+ 5+ {save}')
    assert (sheet.stats.ballistic_skill, sheet.stats.save) == (5, NO_SAVE)
    assert sheet.keywords == tuple(save.split()[1:])


def test_the_plus_signs_tell_the_saves_apart():
    stats = sheet_of('Bruto 6" 5/5 4 3+ 2+ 3+/4++ 5+++').stats
    assert (stats.save, stats.invulnerable, stats.ignore_wounds) == (3, 4, 5)


def test_a_datasheets_columns():
    (gun,) = sheet_of(f'{BRUTE}\nFucile\t24"\tD6\t3+\t4\t-1\t2').weapons
    assert (*figures(gun), gun.skill) == ("Fucile", 24, "D6", 4, "2", 1, 3)


@pytest.mark.parametrize("name", ["Fucile M16", "Spada a 2 mani", "Pistola 9mm", "«Mk 4+»"])
def test_a_number_in_a_name_is_no_value(name):
    (gun,) = sheet_of(f'{BRUTE}\n{name} 12" 💥2').weapons
    assert (*figures(gun), gun.skill) == (name.strip("«»"), 12, "1", None, "2", 0, None)


def test_an_ability_changes_no_value_whatever_it_says():
    sheet = sheet_of(f'{BRUTE}\nFurtivo: -1 a colpire oltre 12"\nScudo: 4++')
    assert sheet.abilities == (Ability("Furtivo", '-1 a colpire oltre 12"'), Ability("Scudo", "4++"))
    assert (sheet.stats, sheet.weapons) == (sheet_of(BRUTE).stats, ())


def test_modes_share_a_name_and_a_count():
    sheet = sheet_of(GUARDS + '\n2x Mortaio - vicino 12" 💥2\nMortaio - lontano 48" 💥1')
    assert [(weapon.mode_of, weapon.count) for weapon in sheet.weapons[2:]] == [("Mortaio", 2)] * 2


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ('Bruto 6" 5/5 🩸4 🗡️3+ 🎯4+', 1, "Save: type it"),
        ('Bruto 6" 5/5 🗡️3+ 🎯4+ 🛡️4+', 1, "Wounds: type it"),
        ('Bruto 6" 5/5 4 3+ 4+\nFucile 24" 💥1', 1, "not clear which value “3+ 4+”"),
        (BRUTE.replace("🛡️4+", "🛡️1+"), 1, "“1” does not fit"),
        (BRUTE.replace("Bruto", "Bruto x21"), 1, "“21” does not fit"),
        (BRUTE.removeprefix("Bruto"), 1, "begins with its name"),
        (f'{BRUTE}\nFucile 24" A2', 2, "Damage: type it"),
        (f'{BRUTE}\nMortaio 6-36" 💥2', 2, '“6-36"” does not fit'),
        (f"{BRUTE}\nAscia 💥*", 2, "“*” does not fit"),
        (f"{BRUTE}\nAscia 💥1 +9 AP", 2, "“9” does not fit"),
        (f"{BRUTE}\nAscia F+2 💥1", 2, "“+2” does not fit"),
        (f"{BRUTE}\nAscia Forza +2 💥1", 2, "“+2” does not fit"),
        (f"{BRUTE}\nAscia Fx2 💥1", 2, "“x2” does not fit"),
        (f"{BRUTE}\nAscia A+1 💥1", 2, "“+1” does not fit"),
    ],
)
def test_no_value_is_invented(text, line, told):
    (entry,) = entries(text)
    (lack,) = entry.lacks
    assert lack.line == line
    assert told in lack.why


def test_a_number_read_by_its_place_is_said_to_be():
    (entry,) = entries(f"{BRUTE}\nColtello 2")
    assert entry.offer.sheet.weapons[0].damage == Dice.parse("2")
    assert [loss.field for loss in entry.offer.losses] == ["Coltello · Damage"]


@pytest.mark.parametrize(
    "line",
    ["ci vediamo domani", "[31/12/26, 18:03] Luca: arrivo alle 9", "Ascia 💥1 | Spada 💥2", "x" * 1001],
    ids=["words", "a later message", "two weapons", "too long"],
)
def test_a_line_that_cannot_be_read_is_named_and_the_rest_is_kept(line):
    text = GUARDS.replace("\n1x", f"\n{line}\n1x")
    assert [problem.line for problem in read_sheets(text).unread] == [3]
    assert [entry.offer.sheet for entry in entries(text)] == [sheet_of(GUARDS)]


def test_a_sheet_that_lacks_its_values_keeps_its_own_weapons():
    brute, other = entries(f"{BRUTE}\n\nOrso\nZampe A4 💥2")
    assert (brute.offer.weapon_names, other.offer.weapon_names) == ([], ["Zampe"])
    assert other.lacks


@pytest.mark.parametrize(("line", "kind"), [("Lama {}a 💥1", "weapons"), ("Dote {}a: fa cose", "abilities")])
def test_a_ninth_is_named(line, kind):
    text = "\n".join([BRUTE, *map(line.format, range(9))])
    assert [problem.line for problem in read_sheets(text).unread] == [10]
    assert len(getattr(entries(text)[0].offer.sheet, kind)) == 8


@pytest.mark.parametrize(
    "text", [f"{BRUTE} cecchino", f"{BRUTE}\nClass: Sniper", BRUTE.replace("o ", "o (Sniper) ")]
)
def test_a_characters_class(text):
    sheet = sheet_of(text, as_character=True)
    assert (sheet.name, sheet.class_, sheet.keywords) == ("Bruto", "sniper", ())


def test_a_class_is_asked_for_and_ones_own_needs_its_ability():
    assert "Class: type one" in entries(BRUTE, True)[0].lacks[0].why
    assert "“Seer” is not among" in entries(f"{BRUTE} class Seer", True)[0].lacks[0].why
    sheet = sheet_of(f"{BRUTE} class Seer\nClass ability: Omen: she acts first.", as_character=True)
    assert (sheet.class_, sheet.class_name) == (OWN_CLASS, "Seer")
    assert sheet.abilities == (Ability("Omen", "she acts first.", of_class=True),)


@pytest.mark.parametrize(
    ("piece", "most", "told"),
    [(f"{BRUTE}\n", 50, "50 sheets"), ("a\n", 1000, "1000 lines"), ("a", 50_000, "50000 characters")],
)
def test_the_limits(piece, most, told):
    read_sheets(piece * most)
    with pytest.raises(Refused, match=told):
        read_sheets(piece * (most + 1))


ORC = 'Orco 6" 3/4 1 4+ 4+ 5+\n'


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("Mortaio 6-36 danno 1", "6-36"),
        ("Mortaio 6 - 36 danno 1", "6 - 36"),
        ("Mortaio: 6-36, danno 1", "6-36"),
        ("Mortaio danno 1 6–36", "6–36"),
        ("Bombarda gittata 6-36 danno 1", "6-36"),
        ("Bombarda gittata illimitata danno 1", "illimitata"),
        ("Arco 1 m danno 1", "1 m"),
        ("Arco gittata 10 metri danno 1", "10 metri"),
        ("Lanciafiamme sagoma AD6 danno 1, torrente", "sagoma"),
        ("Pistola A1 danno 1, pistola", ""),
        ("Fucile danno 1, colpi letali cadenza rapida 1", ""),
        ("Fucile danno 1, assalto", ""),
    ],
)
def test_a_gun_with_no_plain_range_waits(line, written):
    (entry,) = entries(ORC + line)
    assert [(gap.key, gap.written) for gap in entry.offer.gaps] == [("range", written)]
    assert "“melee”" in entry.lacks[0].why


@pytest.mark.parametrize(
    ("line", "reach"),
    [
        ("Maglio mischia danno 2, pesante", 0),
        ("Maglio pesante danno 2", 0),
        ("«Mk 6-36» danno 1", 0),
        ("Spada danno 1, spinge di 2 m il bersaglio", 0),
        ('Cannone 20 mm 36" danno 1, sagoma', 36),
    ],
)
def test_what_only_looks_like_such_a_gun_does_not(line, reach):
    assert sheet_of(ORC + line).weapons[0].range == reach


@pytest.mark.parametrize(
    ("line", "roll", "reminders"),
    [
        ("Insensibile al dolore: 5+", 5, 0),
        ("Insensibile al dolore 5+", 5, 0),
        ("Insensibile al dolore: 5+, fanteria", 5, 0),
        ("Insensibile al dolore: 5+ contro il fuoco", NO_SAVE, 1),
        ("FNP: 5+ (solo di notte)", NO_SAVE, 1),
    ],
)
def test_ignoring_wounds_by_its_name(line, roll, reminders):
    sheet = sheet_of(ORC + line)
    assert (sheet.stats.ignore_wounds, len(sheet.abilities)) == (roll, reminders)


def test_a_save_with_a_condition_does_not_become_a_value():
    (entry,) = entries(ORC.strip() + " 4++ contro le frecce")
    assert "“4++” has a condition" in entry.lacks[0].why
