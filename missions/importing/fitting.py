"""Making a model fit a sheet: every value present and within bounds, and each change listed."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from characters.forms import TROOP_SKILLS
from characters.models.bases import LIST_LENGTH, MOST_WEAPONS
from common.refusals import listed
from engine.data.dice import Dice
from engine.data.stats import BOUNDS, MOST_MODELS, SHEET_STATS, SHEET_VALUES, Stat
from engine.names import NAME_LENGTH
from engine.rules.weapon_abilities import NOTE, read_ability
from missions.importing.units import Loss, Model, Weapon
from missions.importing.values import brief, label
from rulebook.effects import STATS

UNLESS_GIVEN = {value.stat: value.usual for value in SHEET_VALUES if value.default is None}
UNLESS_GIVEN |= {Stat.STRENGTH: 3, Stat.WOUNDS: 3, **TROOP_SKILLS}
RANGE_UNLESS_GIVEN = 12


class Fitter:
    def __init__(self) -> None:
        self.losses: list[Loss] = []

    def _changed(self, field: object, was: object, value: object) -> None:
        if was is None:
            self.losses.append(
                Loss(str(field), _("It has no value, so %(value)s is used.") % {"value": value})
            )
        elif was != value:
            why = _("%(was)s is beyond the limits, so %(value)s is used.")
            self.losses.append(Loss(str(field), why % {"was": was, "value": value}))

    def _left_out(self, field: str, names: object) -> None:
        self.losses.append(Loss(field, _("Left out, for lack of room: %(names)s.") % {"names": names}))

    def _bounded(
        self, stat: Stat, value: int | None, subject: str = "", default: int | None = None
    ) -> int | None:
        low, high = BOUNDS[stat]
        fitted = default if value is None else min(max(value, low), high)
        if fitted is not None:
            self._changed(label(subject, STATS[stat]), value, fitted)
        return fitted

    def _dice(self, stat: Stat, text: str | None, subject: str) -> str:
        dice, (low, high) = Dice.parse(text or "1"), BOUNDS[stat]
        if low <= dice.lowest <= dice.highest <= high:
            return str(dice)
        fitted = str(min(max((dice.lowest + dice.highest) // 2, low), high))
        self._changed(label(subject, STATS[stat]), text, fitted)
        return fitted

    def _name(self, name: str) -> str:
        if len(name) > NAME_LENGTH:
            why = _("It is cut to %(most)s characters.") % {"most": NAME_LENGTH}
            self.losses.append(Loss(label(name, _("Name")), why))
        return name[:NAME_LENGTH].rstrip()

    def _words(self, field: str, words: list[str]) -> list[str]:
        room = len(words)
        while len(", ".join(words[:room])) > LIST_LENGTH:
            room = min(room - 1, LIST_LENGTH)
        if words[room:]:
            self._left_out(field, brief(listed(words[room:])))
        return words[:room]

    def _weapon(self, weapon: Weapon) -> Weapon:
        name, ranged = weapon.name, weapon.type == "ranged"
        abilities = self._words(label(name, _("Abilities")), weapon.abilities)
        if notes := [text for text in abilities if read_ability(text).rule == NOTE]:
            why = _("Kept as a note, for you to apply: %(names)s.") % {"names": listed(notes)}
            self.losses.append(Loss(label(name, _("Abilities")), why))
        if weapon.count > 1:
            why = _("Each model carries %(count)s, and one is imported.") % {"count": weapon.count}
            self.losses.append(Loss(brief(name), why))
        return Weapon(
            self._name(name),
            weapon.type,
            range=self._bounded(Stat.RANGE, weapon.range, name, RANGE_UNLESS_GIVEN) if ranged else None,
            attacks=self._dice(Stat.ATTACKS, weapon.attacks, name),
            strength=self._bounded(Stat.STRENGTH, weapon.strength, name),
            skill=self._bounded(Stat.BALLISTIC_SKILL if ranged else Stat.MELEE_SKILL, weapon.skill, name),
            ap=self._bounded(Stat.AP, weapon.ap, name),
            damage=self._dice(Stat.DAMAGE, weapon.damage, name),
            abilities=abilities,
        )

    def _weapons(self, weapons: list[Weapon]) -> list[Weapon]:
        kept, rest = weapons[:MOST_WEAPONS], weapons[MOST_WEAPONS:]
        if rest:
            # The last place goes to a kind of weapon that the model would otherwise lose altogether.
            kinds = {weapon.type for weapon in kept}
            if other := next((weapon for weapon in rest if weapon.type not in kinds), None):
                rest[rest.index(other)], kept[-1] = kept[-1], other
            self._left_out(_("Weapons"), listed(brief(weapon.name) for weapon in rest[:20]))
        return [self._weapon(weapon) for weapon in kept]

    def _values(self, model: Model) -> Model:
        fitted = replace(model, name=self._name(model.name))
        for stat in SHEET_STATS:
            if stat == Stat.BALLISTIC_SKILL and not model[stat] and not _needs_aim(model):
                fitted[stat] = UNLESS_GIVEN[stat]
            else:
                fitted[stat] = self._bounded(stat, model[stat], default=UNLESS_GIVEN.get(stat))
        fitted.weapons = self._weapons(model.weapons)
        return fitted

    def enemy(self, model: Model) -> Model:
        fitted = self._values(model)
        fitted.class_id, fitted.count = None, min(model.count, MOST_MODELS)
        self._changed(_("Models in a unit"), model.count, fitted.count)
        fitted.keywords = self._words(_("Keywords"), model.keywords)
        if model.class_id:
            self.losses.append(Loss(_("Class"), _("An enemy has none, so it is left out.")))
        return fitted

    def character(self, model: Model) -> Model:
        fitted = self._values(model)
        fitted.count, fitted.keywords = 1, []
        if model.keywords:
            self.losses.append(Loss(_("Keywords"), _("A character has none, so they are left out.")))
        if model.count > 1:
            self.losses.append(Loss(_("Models in a unit"), _("A character is a single model.")))
        return fitted


def _needs_aim(model: Model) -> bool:
    return any(weapon.type == "ranged" and "torrent" not in weapon.abilities for weapon in model.weapons)
