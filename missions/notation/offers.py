"""Typed sheets as the importer's offers, each with what it lacks before it can be saved."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict, replace

from common.refusals import listed
from engine.core.armament import identity
from engine.core.hooks import Family, of_family
from engine.data.abilities import OWN_CLASS, Ability
from engine.data.sheet import Sheet
from engine.data.stats import SHEET_VALUES, Stat
from engine.names import NAME_LENGTH, folded, unnumbered
from missions.importing.fitting import Fitter
from missions.importing.gaps import Gap
from missions.importing.offers import Offer
from missions.importing.services import name_to_import
from missions.importing.units import COUNT, Loss, Model, Reminder
from missions.importing.values import brief
from missions.notation.blocks import Problem
from missions.notation.reading import TypedSheet
from missions.notation.words import class_named
from rulebook.effects import STATS
from rulebook.names import class_title, rule_name

_EXAMPLES: dict[str, str] = {
    **{value.stat.value: f"{value.sign}{value.usual}{value.unit}" for value in SHEET_VALUES},
    **dict.fromkeys((Stat.STRENGTH, Stat.TOUGHNESS), "3/4"),
    Stat.INVULNERABLE: "4++",
    Stat.IGNORE_WOUNDS: "5+++",
    COUNT: "x5",
}
_WEAPON_EXAMPLES: dict[str, str] = {
    Stat.RANGE: '24"',
    Stat.ATTACKS: "A2",
    Stat.STRENGTH: "F4",
    Stat.HIT: "3+",
    Stat.AP: "+1 AP",
    Stat.DAMAGE: "💥1",
    COUNT: "1x",
}


class TypedModel(Model, kw_only=True):
    """It fires everything only if it says so, whatever its keywords."""

    says_it_fires_everything: bool = False

    @property
    def fires_everything(self) -> bool:
        return self.says_it_fires_everything


class TypedOffer(Offer, kw_only=True):
    class_name: str = ""
    class_ability: int | None = None
    working: dict[int, Ability] = {}

    @property
    def _abilities(self) -> tuple[Ability, ...]:
        return tuple(
            replace(self.working.get(place, held), name=held.name, of_class=place == self.class_ability)
            for place, held in enumerate(super()._abilities)
        )

    @property
    def abilities_typed(self) -> list[tuple[Reminder, bool]]:
        """Each, and whether it is a ready-made one."""
        return [(each, place in self.working) for place, each in enumerate(self.model.abilities)]

    def columns(self) -> dict[str, Any]:
        return super().columns() | ({"class_name": self.class_name} if self.class_name else {})

    @property
    def sheet(self) -> Sheet:
        return replace(super().sheet, class_name=self.class_name)

    @property
    def class_title(self) -> str:
        return class_title(self.model.class_id, self.class_name) if self.model.class_id else ""

    def is_the_same_as(self, sheet: Sheet) -> bool:
        renamed = replace(sheet, name=self.model.name)
        return stem_of(sheet.name) == stem_of(self.model.name) and not name_to_import(self, [renamed])


def stem_of(name: str) -> str:
    """What a name shares with its numbered namesakes, which may have been cut to make room for the number."""
    return folded(unnumbered(name)[: NAME_LENGTH - len(" (99)")])


class Entry(Struct):
    """A sheet of the text. It is saved only if it `lacks` nothing. `news` says if its name is taken."""

    offer: TypedOffer
    lacks: list[Problem]
    typed: TypedSheet
    news: str = ""


def _lack(gap: Gap, typed: TypedSheet, model: Model) -> Problem:
    statement = typed.block.head if gap.weapon is None else typed.weapon_lines[gap.weapon]
    example = (_EXAMPLES if gap.weapon is None else _WEAPON_EXAMPLES)[gap.key]
    details = {"what": gap.title(model), "text": gap.written, "wanted": gap.wanted, "example": example}
    if gap.written:
        return statement.problem(_("%(what)s: “%(text)s” does not fit. %(wanted)s") % details)
    if gap.key == Stat.RANGE:
        return statement.problem(_("%(what)s: type it, as in %(example)s, or else “melee”.") % details)
    return statement.problem(_("%(what)s: type it, as in %(example)s.") % details)


def _class_of(typed: TypedSheet) -> tuple[str | None, str]:
    """The class or, if there is none, why not."""
    if typed.class_name and typed.class_ability is not None:
        return OWN_CLASS, ""
    if class_id := class_named(typed.class_name):
        return class_id, ""
    classes = listed(rule_name(each) for each in of_family(Family.CLASS) if each != OWN_CLASS)
    if not typed.class_name:
        return None, _("Class: type one after the values. The format has %(classes)s.") % {"classes": classes}
    why = _(
        "“%(name)s” is not among %(classes)s. "
        "For a class of your own, add a line “Class ability: Name: text”."
    )
    return None, why % {"name": brief(typed.class_name), "classes": classes}


def _remarks(typed: TypedSheet, offer: TypedOffer, *, as_character: bool, follows: bool) -> Iterator[Loss]:
    guns = {identity(weapon) for weapon in offer.sheet.weapons if weapon.ranged}
    if not guns and typed.model[Stat.BALLISTIC_SKILL] != offer.model[Stat.BALLISTIC_SKILL]:
        yield Loss(
            str(STATS[Stat.BALLISTIC_SKILL]), _("It has no gun, so the one shown is never used."), minor=True
        )
    if typed.class_name and not as_character:
        yield Loss(_("Class"), _("An enemy has none, so it is left out."), minor=True)
    if typed.class_name and follows:
        yield Loss(_("Class"), _("Only the leader has one, so it is left out."))
    if typed.fires_everything and follows:
        yield Loss(_("Weapons"), _("Only an enemy “fires everything”, so it is left out."))
    elif typed.fires_everything and as_character:
        yield Loss(_("Weapons"), _("A character fires one weapon at a time."))
    if typed.model.fires_everything and not (typed.fires_everything or as_character) and len(guns) > 1:
        why = _("It picks one of the guns that every model has. To fire them all, add “fires everything”.")
        yield Loss(_("Weapons"), why, minor=True)


def entry_of(number: int, typed: TypedSheet, *, as_character: bool, follows: bool = False) -> Entry:
    """One that `follows` a squad's leader is a character with no class."""
    fitter, (class_id, no_class) = Fitter(), _class_of(typed) if as_character and not follows else (None, "")
    fitted = (fitter.character if as_character else fitter.enemy)(replace(typed.model, class_id=class_id))
    model = TypedModel(**asdict(fitted), says_it_fires_everything=typed.fires_everything and not as_character)
    offer = TypedOffer(
        number, model, typed.losses + fitter.losses, fitter.gaps, fitter.immobile, as_character
    )
    offer.working = {place: each for place, each in typed.working.items() if place < len(model.abilities)}
    if class_id == OWN_CLASS:
        offer.class_name, offer.class_ability = typed.class_name[:NAME_LENGTH].rstrip(), typed.class_ability
    if typed.fault:
        offer.losses = []
        return Entry(offer, [typed.fault], typed)
    lacks = [_lack(gap, typed, fitted) for gap in fitter.gaps]
    lacks += [typed.block.head.problem(no_class)] if no_class else []
    if not lacks:
        offer.losses += _remarks(typed, offer, as_character=as_character, follows=follows)
    return Entry(offer, sorted(lacks, key=lambda lack: lack.line), typed)


def tell_namesakes(entries: Sequence[Entry], held: Sequence[Sheet]) -> None:
    """Says of each complete sheet what saving it beside those `held` would do to its name."""
    sheets = list(held)
    for entry in (entry for entry in entries if not entry.lacks):
        if not (name := name_to_import(entry.offer, sheets)):
            entry.news = _("It is already there, so it is not added again.")
            continue
        if name != entry.offer.model.name:
            entry.news = _("Another sheet has this name, so it is saved as “%(name)s”.") % {"name": name}
        sheets.append(replace(entry.offer.sheet, name=name))
