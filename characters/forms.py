"""Editing a sheet with its weapons. Enemy profiles build on `ValuesForm` and `WeaponRows`."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.fields import ListField, sheet_fields, stat_field
from characters.models import Character, Weapon
from characters.models.bases import MOST_WEAPONS, BaseSheet, BaseWeapon
from characters.portraits import PORTRAIT_SIDE
from characters.services.sheets import save_character, set_portrait
from common.forms.fields import NameField, RevisionField
from common.forms.rows import kept, rows_of, too_many
from common.pages import show_refusal
from common.pictures import PictureField
from common.refusals import Refused, listed
from engine.core.hooks import Family, of_family
from engine.data.stats import SHEET_VALUES, Stat
from rulebook.extras.fields import Extras
from rulebook.extras.traits import CHARACTER, Holder, Modules
from rulebook.names import rule_name, rule_text

W = TypeVar("W", bound=BaseWeapon)
Files: TypeAlias = "MultiValueDict[str, UploadedFile]"

WEAPON_STATS = ("range", "attacks", "damage", "ap", "strength", "skill")


# Where the sheet of anybody but a character starts.
TROOP_SKILLS = {Stat.MELEE_SKILL: 4, Stat.BALLISTIC_SKILL: 4}


class ValuesForm(forms.Form):
    """A sheet's name and values. `stored` names the other fields that are the model's own."""

    stored: tuple[str, ...] = ("name",)
    holder = CHARACTER
    usual: ClassVar[Mapping[Stat, int]] = {}

    revision = RevisionField()
    name = NameField()

    def __init__(
        self, data: QueryDict | None, files: "Files | None" = None, *, sheet: BaseSheet, modules: Modules = ()
    ) -> None:
        self._values = sheet_fields(SHEET_VALUES, self.usual)
        initial = {name: getattr(sheet, name) for name in (*self.stored, *self._values, "revision")}
        super().__init__(data, files, initial=initial if sheet.name else None)
        self.fields |= self._values
        self.extras = Extras(self, self.holder, modules, sheet.traits)

    def stats(self) -> list[forms.BoundField]:
        return [self[name] for name in self._values]

    def fill(self, sheet: BaseSheet) -> None:
        for name in (*self.stored, *self._values):
            setattr(sheet, name, self.cleaned_data[name])
        sheet.traits = self.extras.over(sheet.traits)


class WeaponForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput, required=False)
    name = NameField(label=_("Weapon"))
    range = stat_field(Stat.RANGE)
    attacks = stat_field(Stat.ATTACKS)
    damage = stat_field(Stat.DAMAGE)
    ap = stat_field(Stat.AP)
    strength = stat_field(Stat.STRENGTH, required=False, hint=_("Bearer's"))
    skill = stat_field(Stat.MELEE_SKILL, required=False, label=_("Skill"), hint=_("Bearer's"))
    abilities = ListField(
        label=_("Abilities"), widget=forms.TextInput({"placeholder": _("pistol, rapid fire 1")})
    )

    # The modifications that it carries, which keep it from being removed.
    carries = ""

    def __init__(
        self, *args: Any, holder: Holder = CHARACTER.weapon, modules: Modules = (), **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.extras = Extras(self, holder, modules, self.initial.get("traits", ()))

    def stats(self) -> list[forms.BoundField]:
        return [self[name] for name in WEAPON_STATS]

    def has_changed(self) -> bool:
        # An extra value may have an answer before anybody touches the row.
        return any(str(field.value() or "").strip() for field in self if field not in self.extras)


class WeaponRows(Generic[W]):
    def __init__(
        self,
        data: QueryDict | None,
        model: type[W],
        stored: Iterable[W],
        modules: Modules = (),
        bearer: Holder = CHARACTER,
    ) -> None:
        self._model = model
        self._stored = {weapon.number: weapon for weapon in stored}
        fields = ("number", "name", *WEAPON_STATS, "abilities", "traits")
        self.rows = rows_of(WeaponForm, most=MOST_WEAPONS, extra=0 if self._stored else 1)(
            data,
            prefix="weapons",
            initial=[{name: getattr(weapon, name) for name in fields} for weapon in self._stored.values()],
            form_kwargs={"holder": bearer.weapon, "modules": modules},
            error_messages=too_many(gettext("A sheet has room for %(num)d weapons at most.")),
        )

    def stored_rows(self) -> Iterator[tuple[WeaponForm, W]]:
        by_number = {str(number): weapon for number, weapon in self._stored.items()}
        return ((row, weapon) for row in self.rows if (weapon := by_number.get(str(row["number"].value()))))

    def wanted(self) -> list[W]:
        weapons, unclaimed = [], dict(self._stored)
        for row in kept(self.rows):
            answers = row.cleaned_data
            weapon = unclaimed.pop(answers["number"], None) or self._model()
            for name in ("name", "range", "ap", "strength", "skill", "abilities"):
                setattr(weapon, name, answers[name])
            weapon.attacks, weapon.damage = str(answers["attacks"]), str(answers["damage"])
            weapon.traits = row.extras.over(weapon.traits)
            weapons.append(weapon)
        return weapons


def class_choices() -> list[tuple[str, str]]:
    return [(class_, rule_name(class_)) for class_ in of_family(Family.CLASS)]


class CharacterForm(ValuesForm):
    stored = (*ValuesForm.stored, "class_id")
    # The portrait that was sent, in base64.
    picture = ""

    class_id = forms.ChoiceField(label=_("Class"), choices=class_choices)
    portrait = PictureField(
        longest_side=PORTRAIT_SIDE,
        required=False,
        label=_("Portrait"),
        help_text=_("A picture of 50 MB at most."),
    )
    remove_portrait = forms.BooleanField(required=False, label=_("Remove the portrait"))

    # A browser forgets its file when a form comes back with an error, so the picture comes back here.
    kept_portrait = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        if not answers.get("portrait") and "portrait" not in self.errors:
            with suppress(BadSignature):
                answers["portrait"] = b64decode(
                    Signer(salt="portrait").unsign(answers.get("kept_portrait", ""))
                )
        if answers.get("portrait"):
            self.picture = b64encode(answers["portrait"]).decode()
        return answers

    def signed_picture(self) -> str:
        return Signer(salt="portrait").sign(self.picture)

    def class_abilities(self) -> list[tuple[str, str]]:
        return [(class_, rule_text(class_)) for class_ in of_family(Family.CLASS)]


class SheetEditor:
    """For `characters/_sheet_form.html`, as `editor`, inside a multipart form.

    A new character is `Character(owner=...)`, blank or with the values and `weapons` to start from.
    """

    def __init__(
        self,
        data: QueryDict | None,
        files: "Files | None",
        character: Character,
        weapons: Sequence[Weapon] = (),
        modules: Modules = (),
    ) -> None:
        self.character = character
        self.form = CharacterForm(data, files or None, sheet=character, modules=modules)
        stored = Weapon.objects.filter(character=character.pk).prefetch_related("awards")
        self.weapons = WeaponRows(data, Weapon, weapons or stored, modules)
        for row, weapon in self.weapons.stored_rows():
            row.carries = listed(weapon.awards.all()) if weapon.pk else ""

    def is_valid(self) -> bool:
        return all([self.form.is_valid(), self.weapons.rows.is_valid()])

    def save(self) -> Character | None:
        """Saves and returns the character, or returns None and shows the refusal on the form."""
        answers = self.form.cleaned_data
        self.form.fill(self.character)
        try:
            with transaction.atomic():
                save_character(self.character, self.weapons.wanted(), answers["revision"])
                if answers["portrait"] or answers["remove_portrait"]:
                    set_portrait(self.character, answers["portrait"])
        except Refused as refusal:
            show_refusal(self.form, refusal)
            return None
        return self.character
