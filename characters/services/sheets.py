import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from characters.history_entries import Difference, Edited
from characters.models import Award, Character, Portrait, Weapon
from characters.models.bases import BaseWeapon, comma_separated
from characters.portraits import Frame, framed
from characters.services.history import record
from common.refusals import Refused
from engine.data.abilities import Ability
from engine.data.sheet import Sheet
from engine.data.stats import SHEET_STATS


def save_weapons(stored: Iterable[BaseWeapon], wanted: Sequence[BaseWeapon]) -> None:
    """Makes one sheet's weapons the wanted ones. Those that stay keep their numbers."""
    last = 0
    for weapon in stored:
        last = max(last, weapon.number)
        if weapon not in wanted:
            weapon.delete()
    for weapon in wanted:
        if weapon.pk is None:
            weapon.number = last = last + 1
        weapon.save()


def _ability_differences(old: Sequence[Ability], new: Sequence[Ability]) -> Iterator[Difference]:
    gone = dict.fromkeys(ability.name for ability in old if ability not in new)
    come = dict.fromkeys(ability.name for ability in new if ability not in old)
    for name in come | gone:
        yield Difference("ability", name if name in gone else "", name if name in come else "")


def _differences(old: Sheet, new: Sheet) -> Iterator[Difference]:
    pairs = {"name": (old.name, new.name), "class": (old.class_, new.class_)}
    pairs["class_name"] = old.class_name, new.class_name
    pairs["keywords"] = ", ".join(old.keywords), ", ".join(new.keywords)
    pairs |= {stat.value: (getattr(old.stats, stat), getattr(new.stats, stat)) for stat in SHEET_STATS}
    yield from (Difference(what, str(a), str(b)) for what, (a, b) in pairs.items() if a != b)
    before = {weapon.key: weapon for weapon in old.weapons}
    for weapon in new.weapons:
        if (was := before.pop(weapon.key, None)) != weapon:
            yield Difference("weapon", was.name if was else "", weapon.name)
    yield from (Difference("weapon", weapon.name) for weapon in before.values())
    yield from _ability_differences(old.abilities, new.abilities)


def _refuse_losing_modifications(character: Character, weapons: Sequence[Weapon]) -> None:
    kept = [weapon.pk for weapon in weapons if weapon.pk]
    if award := Award.objects.filter(weapon__character=character).exclude(weapon__in=kept).first():
        raise Refused(
            _("%(weapon)s carries %(award)s. Hand that to another weapon before you remove this one.")
            % {"weapon": award.weapon, "award": award.name}
        )


@transaction.atomic
def save_character(character: Character, weapons: Sequence[Weapon], revision: int = 0) -> Character:
    """Creates or changes a sheet. `weapons` is all that it is to have; an edit goes into its history."""
    stored = Character.objects.filter(pk=character.pk)
    before = stored.get().to_engine("") if character.pk else None
    character.save_over(revision)
    _refuse_losing_modifications(character, weapons)
    for weapon in weapons:
        weapon.character = character
    save_weapons(Weapon.objects.filter(character=character), weapons)
    if before and (differences := tuple(_differences(before, stored.get().to_engine("")))):
        record(character, Edited(differences))
    character.refresh_from_db()
    return character


def keywords_of(owner: User) -> list[str]:
    written = Character.objects.filter(owner=owner).order_by().values_list("keywords", flat=True).distinct()
    return [keyword for keywords in written for keyword in comma_separated(keywords)]


@transaction.atomic
def set_portrait(
    character: Character, jpeg: bytes | None, whole: bytes | None = None, frame: Frame | None = None
) -> None:
    """`whole` and `frame` are given together, for a `jpeg` that was cut from a larger picture."""
    if jpeg:
        columns = {"jpeg": jpeg, "whole": whole, "frame": msgspec.to_builtins(frame)}
        Portrait.objects.update_or_create(character=character, defaults=columns)
    else:
        Portrait.objects.filter(character=character).delete()
    character.portrait_tag = hashlib.sha256(jpeg).hexdigest()[:16] if jpeg else ""
    character.save(update_fields=["portrait_tag"])


def portrait_of(character: Character) -> bytes | None:
    jpeg = Portrait.objects.filter(character=character).values_list("jpeg", flat=True).first()
    return bytes(jpeg) if jpeg else None


def square_portrait(character: Character) -> bytes | None:
    """For print, which would crop a picture that was never framed around its middle."""
    jpeg = portrait_of(character)
    return framed(jpeg, Frame()) if jpeg else None


class Framing(NamedTuple):
    whole: bytes
    frame: Frame


def framing_of(character: Character) -> Framing | None:
    """The picture that a portrait was cut from, if it has been framed."""
    row = (
        Portrait.objects.filter(character=character, whole__isnull=False)
        .values_list("whole", "frame")
        .first()
    )
    return Framing(bytes(row[0] or b""), msgspec.convert(row[1], Frame)) if row else None
