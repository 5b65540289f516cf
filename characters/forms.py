"""Editing a sheet with its weapons and abilities. Enemy profiles build on `ValuesForm` and `WeaponRows`."""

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
from msgspec.structs import replace

from characters.fields import ListField, sheet_fields, stat_field
from characters.models import Character, Weapon
from characters.models.bases import MOST_WEAPONS, BaseSheet, BaseWeapon
from characters.portraits import PORTRAIT_SIDE
from characters.services.sheets import save_character, set_portrait
from common.forms.fields import LineField, NameField, NumberField, RevisionField
from common.forms.rows import kept, rows_of, too_many
from common.pages import show_refusal
from common.pictures import PictureField
from common.refusals import Refused, listed
from engine.core.hooks import Family, of_family
from engine.data.abilities import OWN_CLASS, Ability
from engine.data.stats import MOST_COPIES, SHEET_VALUES, Stat
from engine.names import NAME_LENGTH
from rulebook.extras.fields import Extras
from rulebook.extras.traits import CHARACTER, Holder, Modules
from rulebook.forms.ability_rows import AbilityRows
from rulebook.names import rule_name, rule_text

W = TypeVar("W", bound=BaseWeapon)
Files: TypeAlias = "MultiValueDict[str, UploadedFile]"

WEAPON_STATS = ("range", "attacks", "damage", "ap", "strength", "skill")
# The fields of a weapon's form that are its columns.
WEAPON_COLUMNS = ("name", *WEAPON_STATS, "abilities", "count", "mode_of")


# Where the sheet of anybody but a character starts.
TROOP_SKILLS = {Stat.MELEE_SKILL: 4, Stat.BALLISTIC_SKILL: 4}


class ValuesForm(forms.Form):
    """A sheet's name, values and abilities.

    `stored` names the other fields that are the model's own, and `folded` those that few sheets need.
    """

    stored: tuple[str, ...] = ("name", "keywords")
    folded: tuple[str, ...] = ("keywords", Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)
    holder = CHARACTER
    usual: ClassVar[Mapping[Stat, int]] = {}

    revision = RevisionField()
    name = NameField()
    keywords = ListField(
        label=_("Keywords"), help_text=_("Separated by commas. Weapons, abilities and cards can name them.")
    )

    def __init__(
        self, data: QueryDict | None, files: "Files | None" = None, *, sheet: BaseSheet, modules: Modules = ()
    ) -> None:
        self._values = sheet_fields(SHEET_VALUES, self.usual)
        initial = {name: getattr(sheet, name) for name in (*self.stored, *self._values, "revision")}
        super().__init__(data, files, initial=initial if sheet.name else None)
        self.fields |= self._values
        self.extras = Extras(self, self.holder, modules, sheet.traits)
        self.abilities = AbilityRows(data, sheet.abilities, with_class="class_id" in self.fields)
        self.fields[Stat.IGNORE_WOUNDS].help_text = _("It ignores each wound on this roll.")

    def stats(self) -> list[forms.BoundField]:
        return [self[name] for name in self._values if name not in self.folded]

    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.folded]

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.abilities.is_valid()])

    def _abilities(self) -> Sequence[Ability]:
        return self.abilities.wanted()

    def fill(self, sheet: BaseSheet) -> None:
        for name in (*self.stored, *self._values):
            setattr(sheet, name, self.cleaned_data[name])
        sheet.traits = self.extras.over(sheet.traits)
        sheet.abilities = self._abilities()


def class_choices() -> list[tuple[str, str]]:
    """The classes that the rules give."""
    return [(class_, rule_name(class_)) for class_ in of_family(Family.CLASS) if class_ != OWN_CLASS]


class ClassedForm(ValuesForm):
    """The sheet of somebody with a class, which may be one that the master writes."""

    stored = (*ValuesForm.stored, "class_id", "class_name")

    class_id = forms.ChoiceField(
        label=_("Class"), choices=lambda: [*class_choices(), (OWN_CLASS, rule_name(OWN_CLASS))]
    )
    class_name = NameField(label=_("The class’s name"), required=False)
    class_name.widget.attrs |= {"data-depends-on": "class_id", "data-when": OWN_CLASS}

    def class_abilities(self) -> list[tuple[str, str]]:
        own = gettext("Write its one ability under “Abilities”. Shock denies it, as it does any class’s.")
        return [*((class_, rule_text(class_)) for class_, _name in class_choices()), (OWN_CLASS, own)]

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        if answers.get("class_id") != OWN_CLASS:
            self.errors.pop("class_name", None)
            answers["class_name"] = ""
            return answers
        if answers.get("class_name") == "":
            self.add_error("class_name", self.fields["class_name"].error_messages["required"])
        if self.abilities.is_valid() and sum(one.of_class for one in self.abilities.wanted()) != 1:
            message = gettext("A class of your own needs one ability. Add it, and mark it as the class’s.")
            self.add_error("class_id", message)
        return answers

    def _abilities(self) -> Sequence[Ability]:
        """The ability of a class that was given up stays, as an ordinary one."""
        own = self.cleaned_data["class_id"] == OWN_CLASS
        return [replace(one, of_class=own and one.of_class) for one in self.abilities.wanted()]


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

    count = NumberField(
        0,
        MOST_COPIES,
        blank=0,
        required=False,
        label=_("How many in the whole unit?"),
        hint=_("One to each model"),
        help_text=_("Its attacks are rolled for each. A gun that only some models carry fires as well."),
    )
    mode_of = LineField(
        max_length=NAME_LENGTH,
        label=_("A mode of which weapon?"),
        help_text=_(
            "Name another of its weapons, or give each mode the same name here. It uses one at a time."
        ),
    )

    # The modifications that it carries, which keep it from being removed.
    carries = ""

    def __init__(
        self, *args: Any, holder: Holder = CHARACTER.weapon, modules: Modules = (), **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.extras = Extras(self, holder, modules, self.initial.get("traits", ()))
        if holder == CHARACTER.weapon:
            # One model uses one weapon at a time, so its modes are as good as separate weapons.
            self.fields["mode_of"].widget = forms.HiddenInput()
            self.fields["count"].label = _("How many at once?")
            self.fields["count"].help_text = _("Its attacks are rolled for each, as for a pair of pistols.")
            self.fields["count"].widget.attrs["placeholder"] = "1"

    def stats(self) -> list[forms.BoundField]:
        return [self[name] for name in WEAPON_STATS]

    def has_changed(self) -> bool:
        # An extra value may have an answer before anybody touches the row.
        return any(str(field.value() or "").strip() for field in self if field not in self.extras)


def _join_modes(weapons: Sequence[BaseWeapon]) -> None:
    """A weapon that a mode names is one of its modes too, and a count given for one mode holds for all."""
    for mode in [weapon for weapon in weapons if weapon.mode_of]:
        for other in weapons:
            if (other.mode_of or other.name).casefold() == mode.mode_of.casefold():
                other.mode_of = mode.mode_of
                other.count = other.count or mode.count
                mode.count = mode.count or other.count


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
        fields = ("number", *WEAPON_COLUMNS, "traits")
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
            for name in WEAPON_COLUMNS:
                setattr(weapon, name, answers[name])
            weapon.attacks, weapon.damage = str(answers["attacks"]), str(answers["damage"])
            weapon.traits = row.extras.over(weapon.traits)
            weapons.append(weapon)
        _join_modes(weapons)
        return weapons


class CharacterForm(ClassedForm):
    # The portrait that was sent, in base64.
    picture = ""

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
        answers = super().clean()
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
