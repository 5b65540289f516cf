"""Exact copies of characters. A migration calls this with its own models, so it names no model."""

from typing import TypeVar

from django.db.models import Model

from characters.models import Character

M = TypeVar("M", bound=Model)


def saved_copy(row: M, **changes: object) -> M:
    columns = (field.attname for field in row._meta.concrete_fields if not field.primary_key)
    fresh = type(row)(**{name: getattr(row, name) for name in columns})
    for name, value in changes.items():
        setattr(fresh, name, value)
    fresh.save(force_insert=True)
    return fresh


def duplicate(character: Character, owner_id: int | None) -> Character:
    """Copies a character with its weapons, awards, history and portrait. Nothing is validated."""
    twin = saved_copy(character, owner_id=owner_id)
    weapons = {weapon.pk: saved_copy(weapon, character=twin) for weapon in character.weapons.all()}
    for award in character.awards.all():
        saved_copy(award, character=twin, weapon=weapons[award.weapon_id] if award.weapon_id else None)
    for line in character.history.all():
        saved_copy(line, character=twin)
    if hasattr(character, "portrait"):
        saved_copy(character.portrait, character=twin)
    return twin
