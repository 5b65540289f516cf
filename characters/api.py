"""A sheet as the API reads and writes it. Its fields are those of the sheet's form."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from django.db.models import Model
from django.http import QueryDict
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from accounts.api.inputs import Body, Id, check, invalid
from characters.forms import SheetEditor
from characters.models import Character
from characters.models.bases import BaseSheet, BaseWeapon
from characters.services.sheets import save_character
from common.validation import InvalidRecord, form_data
from engine.core.modules import MODULES
from engine.data.abilities import OWN_CLASS, Ability
from engine.data.sheet import with_columns, with_fields
from engine.data.stats import SHEET_VALUES, SheetValue
from rulebook.extras.api import WrittenTraits, post_traits
from rulebook.extras.traits import CHARACTER, Holder
from rulebook.forms.ability_rows import check_savable, clean_abilities

B = TypeVar("B", bound=Body)

WrittenAbilities = tuple[Ability, ...] | UnsetType


def with_kept_columns(values: Iterable[SheetValue]) -> Callable[[type[B]], type[B]]:
    """Gives a body a field for each of these values, which stays as it is when left out."""
    return with_fields((value.column, int | UnsetType, UNSET) for value in values)


class WrittenWeapon(Body):
    """A `range` of 0 is melee. A weapon that keeps its `number` keeps its modifications.

    It keeps its `traits`, `count` and `mode_of` too, if they are left out. A `count` of 0 is one to a model.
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
    count: int | UnsetType = UNSET
    mode_of: str | UnsetType = UNSET


@with_kept_columns(value for value in SHEET_VALUES if value.default is not None)
@with_columns(value for value in SHEET_VALUES if value.default is None)
class WrittenSheet(Body):
    """A `PUT` needs the `revision` that was read.

    Its `traits`, `keywords`, `abilities`, `class_name`, `invulnerable` and `ignore_wounds` stay as they are
    when left out. With the `class_id` of `own_class`, it has a `class_name` and one ability `of_class`.
    """

    name: str
    class_id: str
    weapons: tuple[WrittenWeapon, ...] = ()
    revision: Id = 0
    traits: WrittenTraits = UNSET
    keywords: str | UnsetType = UNSET
    abilities: WrittenAbilities = UNSET
    class_name: str | UnsetType = UNSET


def copied(shape: type[B], row: Model, **others: object) -> B:
    """A body filled from a row's fields of the same names, and from `others`."""
    return shape(
        **{name: getattr(row, name) for name in shape.__struct_fields__ if name not in others} | others
    )


def written_weapon(weapon: BaseWeapon) -> WrittenWeapon:
    return copied(WrittenWeapon, weapon)


def written_sheet(character: Character) -> WrittenSheet:
    return copied(WrittenSheet, character, weapons=tuple(map(written_weapon, character.weapons.all())))


def _filled_in(body: B, row: Model | None) -> B:
    """The body, with the row's values for those that it leaves out. `post_traits` sees to its traits."""
    left_out = (name for name, value in asdict(body).items() if value is UNSET and name != "traits")
    return replace(body, **{name: getattr(row, name, None) for name in left_out})


def take_abilities(sheet: BaseSheet, name: str, abilities: WrittenAbilities, class_id: str = "") -> None:
    """Checks a body's abilities and puts them on the sheet, where its editor will keep them."""
    if abilities is not UNSET:
        try:
            sheet.abilities = clean_abilities(name, abilities, own_class=class_id == OWN_CLASS)
            for ability in abilities:
                check_savable(name, ability)
        except InvalidRecord as error:
            raise invalid("abilities", error) from None


def sheet_data(
    body: Body,
    sheet: BaseSheet,
    holder: Holder,
    traits: WrittenTraits,
    weapons: Sequence[WrittenWeapon],
    stored: Iterable[BaseWeapon],
) -> QueryDict:
    """What the sheet's editor would post, but for its abilities. `stored` are the sheet's weapons."""
    by_number: dict[int | None, BaseWeapon] = {weapon.number: weapon for weapon in stored}
    values: dict[str, Any] = asdict(_filled_in(body, sheet)) | {"abilities": None}
    values["weapons"] = [_filled_in(weapon, by_number.get(weapon.number)) for weapon in weapons]
    data = form_data(values, "weapons")
    post_traits(data, holder, traits, "traits")
    for n, weapon in enumerate(weapons):
        post_traits(data, holder.weapon, weapon.traits, f"weapons[{n}].traits", f"weapons-{n}-")
    return data


def sheet_saver(character: Character, body: WrittenSheet) -> Callable[[], Character]:
    """Checks the body and fills `character` in. Calling the result saves it."""
    take_abilities(character, body.name, body.abilities, body.class_id)
    stored = character.weapons.all() if character.pk else ()
    data = sheet_data(body, character, CHARACTER, body.traits, body.weapons, stored)
    editor = SheetEditor(data, None, character, modules=MODULES)
    check(editor.form, editor.weapons.rows)
    editor.form.fill(character)
    return lambda: save_character(character, editor.weapons.wanted(), body.revision)
