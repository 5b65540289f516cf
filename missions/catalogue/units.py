"""A datasheet, with a choice of its size and wargear, as the unit that an import takes."""

import re
from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from common.refusals import listed
from common.search import fold
from engine.data.stats import Stat
from missions.catalogue.composition import Kind
from missions.catalogue.datasheets import Export, Profile
from missions.catalogue.loadouts import Loadout
from missions.catalogue.prose import closest, plain
from missions.catalogue.wargear import Wargear, is_ranged, is_wargear
from missions.importing.abilities import only_a_reminder
from missions.importing.saves import only_bars_rerolls, saves_in
from missions.importing.units import Loss, Model, Reading, Reminder, Unit, Weapon
from missions.importing.values import Values, brief, is_nothing, label, words_in
from rulebook.effects import STATS

_FOOTNOTE = re.compile(r"(?<=[0-9+\"]) ?\*+$")
_SHARED = ("core", "faction")


class Picked(NamedTuple):
    """`totals` has the copies that all these models carry, by the wargear's place in the datasheet's."""

    kind: Kind
    size: int
    totals: dict[int, int]


def _values(cells: dict[Stat, str], subject: str, losses: list[Loss]) -> Values:
    texts = {stat: plain(cell) for stat, cell in cells.items()}
    for stat, text in texts.items():
        if _FOOTNOTE.search(text):
            texts[stat] = _FOOTNOTE.sub("", text)
            why = _("“%(text)s” has a footnote: see the datasheet’s abilities.") % {"text": brief(text)}
            losses.append(Loss(label(subject, STATS[stat]), why))
    return Values(texts, subject, losses)


def _weapons(item: Wargear, losses: list[Loss]) -> list[Weapon]:
    weapons, modes = [], Counter(map(is_ranged, item.weapons))
    for line in item.weapons:
        name = plain(line.name) or _("Unnamed weapon")
        name += f" (D6: {plain(line.dice)})" if line.dice else ""
        cells = {
            Stat.RANGE: line.range,
            Stat.ATTACKS: line.attacks,
            Stat.HIT: line.skill,
            Stat.STRENGTH: line.strength,
            Stat.AP: line.ap,
            Stat.DAMAGE: line.damage,
        }
        weapon = _values(cells, name, losses).weapon(name, ranged=is_ranged(line))
        weapon.abilities = words_in(plain(line.abilities).lower())
        # A spreadsheet may leave these to be understood. A datasheet never does.
        given = [Stat.ATTACKS, Stat.STRENGTH, *[Stat.HIT] * ("torrent" not in weapon.abilities)]
        weapon.unread |= {stat.value: "" for stat in given if is_nothing(cells[stat])}
        weapon.mode_of = item.name if modes[is_ranged(line)] > 1 else ""
        weapons.append(weapon)
    return weapons


def _is_for(kind: Kind, models: str, loadout: Loadout) -> bool:
    """Whether a row that names some `models`, as in "ALL MODELS" or "WARDEN MODEL", holds for a kind."""
    names = [other.name for other in loadout.kinds]
    parts = re.split(r",| and ", re.sub(r"\b(?:models?|only)\b", "", plain(models).lower()))[:10]
    named = {closest(part, names) for part in parts} - {None}
    return kind.name in named or not named


def _give(model: Model, ability: Reminder, losses: list[Loss]) -> None:
    """A save that always holds becomes a value. The rest is a reminder."""
    saves = list(saves_in(ability, [model.name]))
    for save in saves:
        if save.conditional:
            only_a_reminder(save.stat, ability.name, losses)
        else:
            model[save.stat] = min(save.roll, model[save.stat] or save.roll)
    if not saves or any(save.conditional or not save.is_all for save in saves):
        model.abilities.append(ability)


def _body(kind: Kind, losses: list[Loss]) -> Model:
    if not kind.profile:
        losses.append(Loss(label(kind.name, _("Profile")), _("The file has no profile for this model.")))
    profile = kind.profile or Profile()
    roll, note = plain(profile.invulnerable), plain(profile.invulnerable_note)
    conditional = not is_nothing(roll) and ("*" in roll or bool(note and not only_bars_rerolls(note)))
    cells = {
        Stat.MOVE: profile.move,
        Stat.TOUGHNESS: profile.toughness,
        Stat.SAVE: profile.save,
        Stat.WOUNDS: profile.wounds,
        Stat.INVULNERABLE: "" if conditional else roll,
    }
    model = _values(cells, kind.name, losses).model(kind.name)
    name = f"{STATS[Stat.INVULNERABLE]} {roll.strip('*+')}+"
    if conditional:
        only_a_reminder(Stat.INVULNERABLE, name, losses)
    if conditional or (note and not is_nothing(roll)):
        model.abilities.append(Reminder(name, note.lstrip("* ")))
    return model


def _model(picked: Picked, loadout: Loadout, losses: list[Loss]) -> Model:
    kind, datasheet = picked.kind, loadout.datasheet
    model = _body(kind, losses)
    model.count = picked.size
    keywords = (plain(each.word) for each in datasheet.keywords if _is_for(kind, each.model, loadout))
    model.keywords = [word for word in dict.fromkeys(keywords) if word and fold(word) != fold(datasheet.name)]
    lines = [item.ability for place in picked.totals if (item := loadout.wargear[place]).ability]
    lines += [
        line for line in datasheet.abilities if not is_wargear(line) and _is_for(kind, line.model, loadout)
    ]
    # A sheet has room for few, so the rules that many datasheets share come last.
    for line in sorted(lines, key=lambda line: line.type.lower() in _SHARED):
        _give(model, Reminder(plain(f"{line.name} {line.parameter}") or "?", plain(line.text)), losses)
    for place, total in sorted(picked.totals.items()):
        weapons = _weapons(loadout.wargear[place], losses)
        model.weapons += [replace(weapon, total=total).shared_by(model.count) for weapon in weapons]
    model.take_values_from_weapons()
    return model


def unit_of(loadout: Loadout, picks: list[Picked]) -> Unit:
    losses: list[Loss] = []
    models = [_model(picked, loadout, losses) for picked in picks]
    if loadout.unmatched:
        why = _("Left out, having no profile in the file: %(names)s.")
        losses.append(Loss(_("Weapons and wargear"), why % {"names": listed(map(brief, loadout.unmatched))}))
    return Unit(loadout.datasheet.name, models, list(dict.fromkeys(losses)))


def with_every_weapon(export: Export) -> Reading:
    """Each datasheet at its smallest size, with all the weapons that it may take."""
    units = []
    for loadout in map(Loadout, export.datasheets):
        weapons = {place: 1 for place, item in enumerate(loadout.wargear) if item.weapons}
        picks = [
            Picked(kind, size, {place: each * size for place, each in (weapons | kind.starts_with).items()})
            for kind in loadout.kinds
            for size in [kind.size or 1]
        ]
        units.append(unit_of(loadout, picks))
    return Reading(units, export.losses)
