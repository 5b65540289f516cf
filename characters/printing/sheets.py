from collections.abc import Mapping
from pathlib import Path

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from characters.models import Award, Character, Kind
from characters.printing import notation
from characters.services.sheets import square_portrait
from common import emblems
from common.paging import chunks
from common.paper import FITTED_WEIGHT, Pdf, typeset_parts, weight
from engine.core.hooks import Family, of_family
from engine.data.setup import HouseRules
from engine.data.stats import Stat
from engine.views.units import Values, view_sheet
from rulebook.effects import STATS, describe_effect
from rulebook.extras.display import on_sheet
from rulebook.extras.traits import CHARACTER, Modules
from rulebook.names import rule_name, rule_text
from stratagems.printing.cards import sentences, terms

TEMPLATE = Path(__file__).with_name("sheets.typ")

Entry = tuple[str, str]


def _entry(award: Award) -> Entry:
    name = f"{award.name} ({award.chosen})" if award.chosen else award.name
    if card := award.engine_card:
        lines = (*map(describe_effect, card.effects), *(text for _label, text in terms(card)))
        return name, f"{award.description} {sentences(*lines)}. {card.text}"
    return name, award.description


def _earned(character: Character, kind: Kind) -> list[Entry]:
    """A modification that several weapons have is explained once."""
    return list(dict.fromkeys(_entry(award) for award in character.awards.all() if award.kind == kind))


def _abilities(values: Values) -> list[Entry]:
    tags = (tag for weapon in values.weapons for tag in weapon.tags)
    rules = dict.fromkeys(tag.rule for tag in tags if tag.family == Family.ABILITY and tag.rule != "note")
    return [(rule_name(rule), rule_text(rule)) for rule in rules]


def _shock(character: Character, values: Values) -> str:
    """Below half (SHOCK-1), which a medic ignores (CLASS-5)."""
    most = (values.wounds.value - 1) // 2
    if character.class_id == "medic" or most < 1:
        return ""
    return _("Shocked with %(wounds)s or fewer left") % {"wounds": most}


def sheet_data(key: str, character: Character, portrait: str | None, modules: Modules) -> dict[str, object]:
    """`portrait` is the name of its file among the template's."""
    sheet = character.to_engine(key)
    values = view_sheet(sheet)
    sections = [(kind.label, _earned(character, kind)) for kind in (Kind.SCAR, Kind.PRESTIGE)]
    sections += [(Kind.MODIFICATION.label, _earned(character, Kind.MODIFICATION))]
    sections += [(_("Weapon abilities"), _abilities(values))]
    sections += [
        (_("Values for modules"), [(one.name, one.text) for one in on_sheet(CHARACTER, sheet, modules)])
    ]
    return {
        "name": character.name,
        "portrait": portrait,
        "emblem": emblems.drawing(key),
        "class": (character.class_title, character.class_text),
        "class_uses": sum(notation.boxes(ability) for ability in sheet.abilities if ability.of_class),
        "keywords": values.keywords,
        "abilities": notation.abilities(values),
        "stats": notation.statline(values),
        "wounds": values.wounds.value,
        "shock": _shock(character, values),
        "weapons": [notation.weapon_row(weapon) for weapon in values.weapons],
        "sections": [(title, entries) for title, entries in sections if entries],
    }


def _words(house_rules: HouseRules) -> dict[str, object]:
    shared = house_rules.tactic_uses == "squad"
    return {
        "name": _("Name"),
        "class": _("Class"),
        "base": _("base"),
        "wounds": STATS[Stat.WOUNDS],
        "weapons": _("Weapons"),
        "abilities": pgettext("sheet", "Abilities"),
        "headings": [*notation.weapon_headings(), _("Ammunition")],
        "key": _(
            "Tick a box for each shooting phase, and the circle after the first reload: "
            "the next ones need an ammunition marker. An underlined value differs from its base."
        ),
        "tactics": _("Tactics"),
        "uses": _("Each once a battle, for the whole squad") if shared else _("Each once a battle"),
        "notes": _("Notes"),
    }


def _typeset(title: str, sheets: list[dict[str, object]], rules: HouseRules, files: dict[str, bytes]) -> Pdf:
    tactics = [(rule_name(rule), rule_text(rule)) for rule in of_family(Family.TACTIC)]
    data = {"title": title, "words": _words(rules), "tactics": tactics}
    parts = [data | {"sheets": some} for some in chunks(sheets, weight, FITTED_WEIGHT)]
    return typeset_parts(TEMPLATE, parts, notation.module() | files)


def print_sheets(title: str, characters: Mapping[str, Character], house_rules: HouseRules) -> Pdf:
    """A page for each character. Its key gives its emblem."""
    sheets, portraits = [], {}
    for key, character in characters.items():
        name = f"portrait{character.pk}.jpg"
        if jpeg := square_portrait(character):
            portraits[name] = jpeg
        sheets.append(sheet_data(key, character, name if jpeg else None, house_rules.modules))
    return _typeset(title, sheets, house_rules, portraits)


def print_blank_sheet(house_rules: HouseRules) -> Pdf:
    sheet: dict[str, object] = {
        "name": None,
        "portrait": None,
        "stats": notation.statline(None),
        "wounds": 20,
        "shock": _("Shocked below half"),
        "weapons": [],
        "abilities": [],
        "sections": [(kind.label, []) for kind in (Kind.SCAR, Kind.PRESTIGE, Kind.MODIFICATION)],
    }
    return _typeset(_("Blank sheet"), [sheet], house_rules, {})
