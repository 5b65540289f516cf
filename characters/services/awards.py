"""Earning, moving and losing awards. A refusal is `Refused`, with a message for the person who asked."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from characters.history_entries import Earned, Gave, Lost, Moved, Received
from characters.models import Award, Character, HistoryLine, Kind, Table, TableRow, Weapon
from characters.models.awards import Result
from characters.outings import Occasion
from characters.services.history import record
from common.refusals import Refused
from engine import formats
from engine.core.hooks import RULES
from engine.data.cards import Card
from engine.rules.prestige import LEGENDARY


class Asks(NamedTuple):
    """What must be chosen before a row can be granted: one of `choices`, or a personal card."""

    choices: tuple[str, ...]
    card: bool


def asks(row: TableRow) -> Asks:
    return Asks(tuple(map(str, RULES[row.rule].choices)), row.rule == LEGENDARY)


def already_has(holder: Character | Weapon, row: Result) -> bool:
    """Whether the character has this result or, for a modification, the weapon has."""
    awards = holder.awards.all() if isinstance(holder, Weapon) else holder.awards.filter(weapon=None)
    return any(award.identity == row.identity for award in awards)


def open_rows(holder: Character | Weapon, table: Table) -> list[TableRow]:
    """The rows that it could still gain. With none, there is nothing to roll for."""
    return [row for row in table.rows.all() if not already_has(holder, row)]


def _lock(*characters: int) -> None:
    """Two changes to one character's awards must not both pass the check for a duplicate."""
    list(Character.objects.select_for_update().filter(pk__in=characters).values_list("pk"))


def _refuse_duplicate(holder: Character | Weapon, row: Result) -> None:
    if already_has(type(holder).objects.get(pk=holder.pk), row):
        raise Refused(_("%(name)s already has %(award)s.") % {"name": holder.name, "award": row.name})


def _check_choices(row: TableRow, choice: str, card: Card | None) -> None:
    asked = asks(row)
    if choice not in (asked.choices or ("",)):
        raise Refused(_("Choose one of the options of %(award)s.") % {"award": row.name})
    if asked.card != (card is not None):
        raise Refused(_("A personal card goes with the legendary prestige, and with nothing else."))
    if card and card.reinforces:
        raise Refused(_("A personal card cannot bring reinforcements."))


class Provenance(NamedTuple):
    """What an award keeps of how it was earned."""

    occasion: Occasion | None = None
    note: str = ""

    def columns(self) -> dict[str, object]:
        return {"occasion_data": msgspec.to_builtins(self.occasion), "note": self.note}


_UNTOLD = Provenance()


def _create(character: Character, row: TableRow, **columns: object) -> Award:
    result = {"rule": row.rule, "label": row.label, "text": row.text, "effects": row.effects}
    return Award.objects.create(character=character, kind=row.table.kind, **result, **columns)


def _record_handing(giver: Character, award: Award, weapon: Weapon) -> None:
    """The lines carry the award's source, so that they go if the award is taken back."""
    taker, what = weapon.character, (award.rule, award.label, weapon.name)
    if giver == taker:
        record(giver, Moved(*what), source=award.source)
    else:
        record(giver, Gave(*what, taker.name), source=award.source)
        record(taker, Received(*what, giver.name), source=award.source)


@transaction.atomic
def grant(
    character: Character,
    row: TableRow,
    *,
    source: str,
    origin: str = "",
    weapon: Weapon | None = None,
    choice: str = "",
    card: Card | None = None,
    provenance: Provenance = _UNTOLD,
) -> Award:
    """Gives a character a table's result.

    `source` is the key that takes it back. `origin` is shown as it is: a mission's name, say.
    """
    kind = row.table.kind
    if weapon and (kind != Kind.MODIFICATION or weapon.character_id != character.pk):
        raise Refused(_("A modification, and nothing else, goes on one of the character's weapons."))
    _check_choices(row, choice, card)
    _lock(character.pk)
    _refuse_duplicate(weapon or character, row)
    record(character, Earned(row.rule, row.label, weapon.name if weapon else "", origin), source=source)
    stored = card and formats.stored(card)
    earned = {"source": source, "origin": origin, **provenance.columns()}
    return _create(character, row, weapon=weapon, choice=choice, card=stored, **earned)


@transaction.atomic
def grant_and_move(
    character: Character,
    row: TableRow,
    earned: Earned,
    *,
    source: str,
    now_on: Weapon | None,
    provenance: Provenance,
) -> None:
    """Grants an award, and at once moves it to `now_on` or, with None, removes it."""
    record(character, earned, source=source)
    if now_on is None:
        record(character, Lost(row.rule, row.label), source=source)
        return
    _lock(now_on.character_id)
    _refuse_duplicate(now_on, row)
    award = _create(
        now_on.character, row, weapon=now_on, source=source, origin=earned.origin, **provenance.columns()
    )
    _record_handing(character, award, now_on)


@transaction.atomic
def take_back(source: str, party: Iterable[Character]) -> None:
    """Removes a source's awards and lines of history, whoever in the party has them now."""
    if source:
        Award.objects.filter(source=source, character__in=party).delete()
        HistoryLine.objects.filter(source=source, character__in=party).delete()


@transaction.atomic
def hand_over(award: Award, weapon: Weapon) -> None:
    if award.kind != Kind.MODIFICATION:
        raise Refused(_("Only a modification can be handed over."))
    giver, taker = award.character, weapon.character
    _lock(giver.pk, taker.pk)
    _refuse_duplicate(weapon, award)
    if not Award.objects.filter(pk=award.pk, weapon=award.weapon).update(character=taker, weapon=weapon):
        raise Refused(_("%(award)s is no longer on that weapon.") % {"award": award.name})
    award.character, award.weapon = taker, weapon
    _record_handing(giver, award, weapon)


@transaction.atomic
def remove_award(award: Award) -> None:
    deleted, _by_model = Award.objects.filter(pk=award.pk).delete()
    if deleted:
        record(award.character, Lost(award.rule, award.label), source=award.source)
