"""A sheet as the API reads and writes it. Its fields are those of the sheet's form."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db.models import Model
from django.http import QueryDict
from msgspec import UNSET
from msgspec.structs import asdict

from accounts.api.inputs import Body, Id, check
from characters.forms import SheetEditor
from characters.models import Character
from characters.models.bases import BaseWeapon
from characters.services.sheets import save_character
from common.validation import form_data
from engine.core.modules import MODULES
from engine.data.sheet import with_columns
from engine.data.stats import SHEET_VALUES
from rulebook.extras.api import WrittenTraits, post_traits
from rulebook.extras.traits import CHARACTER, Holder

B = TypeVar("B", bound=Body)


class WrittenWeapon(Body):
    """A `range` of 0 is melee. A weapon that keeps its `number` keeps its modifications.

    It keeps its `traits` too, if they are left out.
    """

    name: str
    number: Id | None = None
    range: int = 0
    attacks: str = "1"
    damage: str = "1"
    ap: int = 0
    strength: int | None = None
    skill: int | None = None
    abilities: str = ""
    traits: WrittenTraits = UNSET


@with_columns(SHEET_VALUES)
class WrittenSheet(Body):
    """A `PUT` needs the `revision` that was read. `traits` that are left out stay as they are."""

    name: str
    class_id: str
    weapons: tuple[WrittenWeapon, ...] = ()
    revision: Id = 0
    traits: WrittenTraits = UNSET


def copied(shape: type[B], row: Model, **others: object) -> B:
    """A body filled from a row's fields of the same names, and from `others`."""
    return shape(
        **{name: getattr(row, name) for name in shape.__struct_fields__ if name not in others} | others
    )


def written_weapon(weapon: BaseWeapon) -> WrittenWeapon:
    return copied(WrittenWeapon, weapon)


def written_sheet(character: Character) -> WrittenSheet:
    return copied(WrittenSheet, character, weapons=tuple(map(written_weapon, character.weapons.all())))


def sheet_data(
    body: Body, holder: Holder, traits: WrittenTraits, weapons: Sequence[WrittenWeapon]
) -> QueryDict:
    """What the sheet's editor would post."""
    data = form_data(asdict(body), "weapons")
    post_traits(data, holder, traits, "traits")
    for n, weapon in enumerate(weapons):
        post_traits(data, holder.weapon, weapon.traits, f"weapons[{n}].traits", f"weapons-{n}-")
    return data


def sheet_saver(character: Character, body: WrittenSheet) -> Callable[[], Character]:
    """Checks the body and fills `character` in. Calling the result saves it."""
    data = sheet_data(body, CHARACTER, body.traits, body.weapons)
    editor = SheetEditor(data, None, character, modules=MODULES)
    check(editor.form, editor.weapons.rows)
    editor.form.fill(character)
    return lambda: save_character(character, editor.weapons.wanted(), body.revision)
