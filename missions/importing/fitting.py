"""Making a model fit a sheet. A value that is needed, and is missing or out of bounds, becomes a gap."""

from typing import TypeVar

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from msgspec.structs import replace

from characters.forms import TROOP_SKILLS
from characters.models.bases import LIST_LENGTH, MOST_WEAPONS
from common.owned import TEXT_LENGTH
from common.refusals import listed
from engine.data.abilities import MOST_ABILITIES
from engine.data.stats import BOUNDS, MOST_COPIES, MOST_MODELS, NO_SAVE, SHEET_STATS, Stat
from engine.names import NAME_LENGTH
from engine.rules.weapon_abilities import NOTE, TORRENT, read_ability
from missions.importing.gaps import OPTIONAL, Gap, fits
from missions.importing.units import COUNT, Loss, Model, Reminder, Weapon
from missions.importing.values import brief, label
from rulebook.effects import STATS

V = TypeVar("V", int, str)

# A sheet must hold a number even where none of its weapons reads it.
_UNUSED = {Stat.STRENGTH: 3, **TROOP_SKILLS}
_BARE_HANDED = (Stat.STRENGTH, Stat.MELEE_SKILL)


def _rolls_to_hit(weapon: Weapon) -> bool:
    return all(read_ability(text).rule != TORRENT for text in weapon.abilities)


def _is_needed(stat: Stat, model: Model) -> bool:
    """Strength and the skills are needed only by a weapon that has none of its own."""
    if stat not in _UNUSED:
        return stat not in OPTIONAL or model[stat] is not None or stat in model.unread
    if stat in _BARE_HANDED and stat in model.unread and not model.has_melee_weapon:
        return True
    if stat == Stat.STRENGTH:
        return any(weapon.strength is None and stat not in weapon.unread for weapon in model.weapons)
    kind = "melee" if stat == Stat.MELEE_SKILL else "ranged"
    return any(
        weapon.type == kind
        and weapon.skill is None
        and Stat.HIT not in weapon.unread
        and _rolls_to_hit(weapon)
        for weapon in model.weapons
    )


class Fitter:
    """Fits one model. Afterwards it has that model's `losses` and `gaps`, and says if it is `immobile`."""

    def __init__(self) -> None:
        self.losses: list[Loss] = []
        self.gaps: list[Gap] = []
        self.immobile = False

    def _left_out(self, field: str, names: object, *, minor: bool = True) -> None:
        self.losses.append(Loss(field, _("Left out, for lack of room: %(names)s.") % {"names": names}, minor))

    def _needed(
        self, key: str, value: V | None, unread: dict[str, str], weapon: int | None = None
    ) -> V | None:
        if value is not None and fits(key, value, of_weapon=weapon is not None):
            return value
        self.gaps.append(Gap(str(key), unread.get(key, "") if value is None else str(value), weapon))
        return None

    def _name(self, name: str) -> str:
        if len(name) > NAME_LENGTH:
            why = _("It is cut to %(most)s characters.") % {"most": NAME_LENGTH}
            self.losses.append(Loss(label(name, _("Name")), why, minor=True))
        return name[:NAME_LENGTH].rstrip()

    def _words(self, field: str, words: list[str]) -> list[str]:
        room = len(words)
        while len(", ".join(words[:room])) > LIST_LENGTH:
            room = min(room - 1, LIST_LENGTH)
        if words[room:]:
            self._left_out(field, brief(listed(words[room:])), minor=False)
        return words[:room]

    def _total(self, weapon: Weapon, place: int, model: Model) -> int | None:
        """None while it only depends on the number of models."""
        sized = COUNT not in model.unread and model.count <= MOST_MODELS
        total = weapon.total or weapon.count * (model.count if sized else MOST_MODELS)
        # In a unit that is to be made smaller, nobody knows which models are left.
        shrinks = model.count > MOST_MODELS and (weapon.total or 1) > 1
        if COUNT in weapon.unread or total > MOST_COPIES or shrinks:
            self.gaps.append(Gap(COUNT, weapon.unread.get(COUNT, str(model.total_of(weapon))), place))
        return weapon.total

    def _weapon(self, weapon: Weapon, place: int, model: Model) -> Weapon:
        def needed(stat: Stat, value: V | None) -> V | None:
            return self._needed(stat, value, weapon.unread, place)

        def if_given(stat: Stat, value: V | None, blank: V | None = None) -> V | None:
            return blank if value is None and stat not in weapon.unread else needed(stat, value)

        abilities = self._words(label(weapon.name, _("Abilities")), weapon.abilities)
        if notes := [text for text in abilities if read_ability(text).rule == NOTE]:
            why = _("Kept as a note, for you to apply: %(names)s.") % {"names": listed(notes)}
            self.losses.append(Loss(label(weapon.name, _("Abilities")), why, minor=True))
        return Weapon(
            self._name(weapon.name),
            weapon.type,
            range=needed(Stat.RANGE, weapon.range) if weapon.type == "ranged" else None,
            # The format's notation leaves out one attack, and no AP.
            attacks=if_given(Stat.ATTACKS, weapon.attacks, "1"),
            strength=if_given(Stat.STRENGTH, weapon.strength),
            skill=if_given(Stat.HIT, weapon.skill) if _rolls_to_hit(weapon) else None,
            ap=if_given(Stat.AP, weapon.ap, 0),
            damage=needed(Stat.DAMAGE, weapon.damage),
            abilities=abilities,
            count=weapon.count,
            total=self._total(weapon, place, model),
            mode_of=weapon.mode_of[:NAME_LENGTH].rstrip(),
        )

    def _with_room(self, weapons: list[Weapon]) -> list[Weapon]:
        kept, rest = weapons[:MOST_WEAPONS], weapons[MOST_WEAPONS:]
        if rest:
            # The last place goes to a kind of weapon that the model would otherwise lose altogether.
            kinds = {weapon.type for weapon in kept}
            if other := next((weapon for weapon in rest if weapon.type not in kinds), None):
                rest[rest.index(other)], kept[-1] = kept[-1], other
            self._left_out(_("Weapons"), listed(brief(weapon.name) for weapon in rest[:20]), minor=False)
        return kept

    def _reminders(self, reminders: list[Reminder]) -> list[Reminder]:
        different = list(dict.fromkeys(reminders))
        room = MOST_ABILITIES - self.immobile
        kept, rest = different[:room], different[room:]
        if rest:
            self._left_out(_("Abilities"), listed(brief(each.name) for each in rest[:20]), minor=False)
        if long := [brief(each.name) for each in kept if len(each.text) > TEXT_LENGTH]:
            why = _("The text is cut to %(most)s characters: %(names)s.")
            self.losses.append(
                Loss(_("Abilities"), why % {"most": TEXT_LENGTH, "names": listed(long)}, minor=True)
            )
        return [Reminder(self._name(each.name), Truncator(each.text).chars(TEXT_LENGTH)) for each in kept]

    def _fill_unused(self, fitted: Model) -> None:
        fitted.take_values_from_weapons()
        asked = {gap.key for gap in self.gaps if gap.weapon is None}
        unused = {stat: value for stat, value in _UNUSED.items() if not fitted[stat] and stat not in asked}
        for stat, value in unused.items():
            fitted[stat] = value
        if not fitted.has_melee_weapon and unused.keys() & _BARE_HANDED:
            why = _(
                "The file gives it no melee weapon. "
                "Bare-handed it has Strength %(strength)s, and hits on %(skill)s+."
            )
            details = {"strength": fitted[Stat.STRENGTH] or "?", "skill": fitted[Stat.MELEE_SKILL] or "?"}
            self.losses.append(Loss(_("Melee"), why % details))

    def _immobilise(self, model: Model) -> None:
        self.immobile, model[Stat.MOVE] = True, BOUNDS[Stat.MOVE][0]
        why = _(
            "It does not move. The sheet has the least that one can, %(least)s inch, "
            "and the ability “Immobile”, which forbids moving and charging."
        )
        self.losses.append(Loss(str(STATS[Stat.MOVE]), why % {"least": model[Stat.MOVE]}))

    def _sheet(self, model: Model) -> Model:
        model = replace(model, weapons=self._with_room(model.weapons))
        if model[Stat.MOVE] == 0:
            self._immobilise(model)
        fitted = Model(self._name(model.name), model.count, model.class_id)
        self._needed(COUNT, None if COUNT in model.unread else model.count, model.unread)
        for stat in SHEET_STATS:
            if _is_needed(stat, model):
                fitted[stat] = self._needed(stat, model[stat], model.unread)
            elif (value := model[stat]) and fits(stat, value):
                fitted[stat] = value
            elif stat in OPTIONAL:
                fitted[stat] = NO_SAVE
        fitted.weapons = [self._weapon(weapon, place, model) for place, weapon in enumerate(model.weapons)]
        self._fill_unused(fitted)
        fitted.keywords = self._words(_("Keywords"), model.keywords)
        fitted.abilities = self._reminders(model.abilities)
        return fitted

    def enemy(self, model: Model) -> Model:
        if model.class_id:
            self.losses.append(Loss(_("Class"), _("An enemy has none, so it is left out."), minor=True))
        return self._sheet(replace(model, class_id=None))

    def character(self, model: Model) -> Model:
        if model.count > 1:
            self.losses.append(Loss(_("Models in a unit"), _("A character is a single model.")))
        weapons = [
            replace(weapon, count=-(-model.total_of(weapon) // model.count), total=None)
            for weapon in model.weapons
        ]
        unread = {key: text for key, text in model.unread.items() if key != COUNT}
        return self._sheet(replace(model, count=1, weapons=weapons, unread=unread))
