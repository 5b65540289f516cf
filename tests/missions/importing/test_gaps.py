import pytest
from msgspec.structs import replace

from common.refusals import Refused
from missions.importing.fitting import Fitter
from missions.importing.services import import_profiles
from missions.models import EnemyProfile
from tests.missions.importing.files import as_json, blade, body, gear, gun, offers, roster, selection

ORC = {
    "Nome": "Orco",
    "Modelli": "",
    "Movimento": "5",
    "Forza": "5",
    "Costituzione": "4",
    "PF": "3",
    "Mischia": "4+",
    "Balistica": "5+",
    "Armatura": "5+",
    "Invulnerabile": "",
    "Arma": "Trombone",
    "Gittata": "12",
    "Attacchi": "2",
    "Danno": "1",
    "AP": "0",
    "Abilità": "",
    "Copie": "",
}


def orc(fit=Fitter.enemy, **cells):
    row = ORC | cells
    (offer,) = offers(f"{';'.join(row)}\n{';'.join(row.values())}", fit)
    return offer


def asked(offer):
    return [(gap.title(offer.model), gap.written) for gap in offer.gaps]


@pytest.mark.parametrize(
    ("text", "saves"),
    [
        *((none, (7, 7, 7)) for none in ("0", "no", "Nessuna", "-", "7+")),
        ("3+/4++", (3, 4, 7)),
        ("3+ (4++)", (3, 4, 7)),
        ("3+ 4++ 5+++", (3, 4, 5)),
        ("-/5++", (7, 5, 7)),
    ],
)
def test_saves_with_a_plain_meaning_are_read(text, saves):
    offer = orc(Armatura=text)
    stats = offer.sheet.stats
    assert ((stats.save, stats.invulnerable, stats.ignore_wounds), offer.gaps) == (saves, [])


@pytest.mark.parametrize(
    ("text", "inches"), [("60 cm", 24), ("120cm", 48), ("7,5 cm", 3), ("mischia", 0), ("0", 0)]
)
def test_ranges_with_a_plain_meaning_are_read(text, inches):
    offer = orc(Gittata=text)
    assert (offer.sheet.weapons[0].range, offer.gaps) == (inches, [])


@pytest.mark.parametrize(
    ("column", "text", "title"),
    [
        ("Gittata", "6-36", "Trombone · Range"),
        ("Gittata", "999", "Trombone · Range"),
        ("Attacchi", "*", "Trombone · Attacks"),
        ("Attacchi", "20D6", "Trombone · Attacks"),
        ("Danno", "", "Trombone · Damage"),
        ("AP", "*", "Trombone · AP"),
        ("Copie", "41", "Trombone · How many in the unit"),
        ("Copie", "alcuni", "Trombone · How many in the unit"),
        ("Armatura", "", "Save"),
        ("Armatura", "1", "Save"),
        ("Armatura", "3+/4+", "Save"),
        ("Invulnerabile", "sì", "Invulnerable save"),
        ("PF", "120", "Wounds"),
        ("Forza", "", "Strength"),
        ("Mischia", "", "Melee skill"),
        ("Balistica", "", "Ballistic skill"),
        ("Modelli", "5-10", "Models in a unit"),
        ("Modelli", "30", "Models in a unit"),
    ],
)
def test_any_other_cell_is_asked_for(column, text, title):
    assert asked(orc(**{column: text})) == [(title, text)]


def test_two_invulnerable_saves_that_disagree_are_asked_about():
    assert asked(orc(Armatura="3+/4++", Invulnerabile="5+")) == [("Invulnerable save", "4++ / 5+")]
    assert asked(orc(Armatura="3+/4++", Invulnerabile="4+")) == []


@pytest.mark.parametrize("cells", [{"Gittata": ""}, {"Abilità": "torrent"}])
def test_a_skill_that_nothing_uses_is_not_asked_for(cells):
    assert asked(orc(Balistica="*", **cells)) == []


def test_a_character_is_not_asked_how_many_it_is():
    assert asked(orc(Fitter.character, Modelli="5-10")) == []


def hero(*parts):
    (offer,) = offers(as_json(roster(selection("model", "Eroe", 1, *parts))))
    return offer


def test_a_missing_profile_is_asked_for_and_cannot_be_saved_without(owner):
    offer = hero(gear(1, blade()))
    assert [title for title, _text in asked(offer)] == ["Movement", "Toughness", "Wounds", "Save"]
    assert offer.stat_line.startswith("? 4/? 🩸?")
    with pytest.raises(Refused, match="Eroe has cells to fill in"):
        import_profiles(owner, [orc(), offer])
    assert not EnemyProfile.objects.exists()


def test_a_rosters_weapon_borrows_nothing_from_another():
    offer = hero(body(), gear(1, blade()), gear(1, gun()), gear(1, gun("Faro", S="", BS="N/A")))
    assert asked(offer) == [("Faro · Strength", ""), ("Faro · Hit roll", "N/A")]


@pytest.mark.parametrize(
    ("cells", "text", "check"),
    [
        ({"Armatura": "?"}, "3+/4++", lambda sheet: (sheet.stats.save, sheet.stats.invulnerable) == (3, 4)),
        ({"Invulnerabile": "?"}, "no", lambda sheet: sheet.stats.invulnerable == 7),
        ({"AP": "?"}, "-2", lambda sheet: sheet.weapons[0].ap == 2),
        ({"Danno": "?"}, "d6+1", lambda sheet: str(sheet.weapons[0].damage) == "D6+1"),
        ({"Modelli": "30"}, "10", lambda sheet: (sheet.models, sheet.weapons[0].count) == (10, 0)),
        ({"Modelli": "?", "Copie": "1"}, "5", lambda sheet: (sheet.models, sheet.weapons[0].count) == (5, 1)),
    ],
)
def test_what_is_filled_in_reads_like_a_cell(cells, text, check):
    offer = orc(**cells)
    (gap,) = offer.gaps
    assert not gap.fill(offer.model, "boh")
    assert gap.fill(offer.model, text)
    assert check(replace(offer, gaps=[]).sheet)


def test_a_file_with_more_gaps_than_a_form_can_post_is_refused():
    with pytest.raises(Refused, match="Too many values are missing"):
        offers("Nome,Movimento,Forza\n" + "".join(f"Orco {n},*,*\n" for n in range(450)))


def test_a_range_may_be_answered_with_melee():
    offer = orc(Gittata="", Abilità="pesante")
    assert offer.gaps[0].fill(offer.model, "Mischia")
    assert not offer.sheet.weapons[0].ranged


def test_a_character_never_fires_everything():
    cells = {"Parole chiave": "veicolo"}
    assert [orc(fit, **cells).sheet.fires_everything for fit in (Fitter.enemy, Fitter.character)] == [
        True,
        False,
    ]
