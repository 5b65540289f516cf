import re
import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import sheet_fields
from characters.forms import TROOP_SKILLS, WeaponForm
from characters.models.bases import comma_separated
from common.forms.fields import NameField, NumberField, ProseField
from common.pictures import PictureField
from engine.core.modules import MODULES
from engine.data.commands import Arrive, Role
from engine.data.dice import MOST_BONUS, MOST_DICE, MOST_SIDES, BadDice, Dice, DiceFault
from engine.data.sheet import Sheet, Stats, Weapon
from engine.data.stats import MOST_MODELS, SHEET_STATS, SHEET_VALUES, Stat
from engine.modules.off_table.deployment import STARTS_AS
from engine.rules.weapon_abilities import read_ability
from rulebook.extras.fields import Extras
from rulebook.extras.traits import ENEMY, Modules

_FAULTS = {
    DiceFault.NOTATION: _("Write the dice like 3D6+1 or 10D6."),
    DiceFault.COUNT: _("The tray takes 1 to %(dice)s dice."),
    DiceFault.SIDES: _("A die has 2 to %(sides)s sides."),
    DiceFault.BONUS: _("The bonus can be %(bonus)s at most."),
}


def _fault(fault: DiceFault) -> forms.ValidationError:
    limits = {"dice": MOST_DICE, "sides": MOST_SIDES, "bonus": MOST_BONUS}
    return forms.ValidationError(_FAULTS[fault], params=limits)


class TrayForm(forms.Form):
    dice = forms.CharField(max_length=40, error_messages={"required": _FAULTS[DiceFault.NOTATION]})
    against = forms.CharField(max_length=10, required=False)
    secret = forms.BooleanField(required=False)

    def clean_dice(self) -> Dice:
        try:
            dice = Dice.parse(self.cleaned_data["dice"])
        except BadDice as bad:
            raise _fault(bad.fault) from None
        if not dice.count:
            raise _fault(DiceFault.NOTATION)
        return dice

    def clean_against(self) -> int:
        match = re.fullmatch(r"([0-9]*) ?\+?", self.cleaned_data["against"])
        dice, need = self.cleaned_data.get("dice"), int(match[1]) if match and match[1] else None
        if not match or (dice and need is not None and not 1 <= need <= dice.sides):
            raise forms.ValidationError(_("The number to beat must be a face of the dice, such as 4+."))
        return need or 0

    def clean(self) -> dict[str, Any] | None:
        dice = self.cleaned_data.get("dice")
        if dice and dice.bonus and self.cleaned_data.get("against"):
            raise forms.ValidationError(
                _("Use either a bonus, to add the dice up, or a number to beat, to count them.")
            )
        return self.cleaned_data


class PauseForm(forms.Form):
    note = ProseField(label=_("A note for next time"), max_length=4000, rows=4)
    photo = PictureField(label=_("A photo of the table"), longest_side=2000, required=False)


_NEWCOMER = {Stat.STRENGTH: 3, Stat.TOUGHNESS: 3, Stat.WOUNDS: 3, Stat.SAVE: 5, **TROOP_SKILLS}


class NewcomerForm(forms.Form):
    """An enemy or an ally made up on the spot."""

    key = forms.SlugField(max_length=32, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(8))
    role = forms.ChoiceField(
        label=_("Side"),
        widget=forms.RadioSelect,
        initial=Role.ENEMY.value,
        choices=[(Role.ENEMY.value, _("An enemy")), (Role.ALLY.value, _("An ally, for instance to escort"))],
    )
    name = NameField()
    models = NumberField(1, MOST_MODELS, label=_("Models in the unit"), initial=1)

    def __init__(self, data: Any = None, modules: Modules = ()) -> None:
        super().__init__(data)
        self.fields |= dict(zip(SHEET_STATS, sheet_fields(SHEET_VALUES, _NEWCOMER).values(), strict=True))
        # It is put straight on the table, so nothing is asked about where it starts.
        asking = [id_ for id_ in modules if STARTS_AS not in MODULES[id_].traits]
        self.extras = Extras(self, ENEMY, asking, ())
        self.weapon = WeaponForm(
            data,
            prefix="weapon",
            empty_permitted=True,
            use_required_attribute=False,
            holder=ENEMY.weapon,
            modules=modules,
        )

    def numbers(self) -> list[forms.BoundField]:
        return [self[name] for name in (*SHEET_STATS, "models")]

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.weapon.is_valid()])

    def command(self, key: str) -> Arrive:
        answers, weapons = self.cleaned_data, []
        if armed := self.weapon.cleaned_data:
            values = {
                name: armed[name]
                for name in ("name", "range", "attacks", "damage", "ap", "strength", "skill")
            }
            abilities = tuple(map(read_ability, comma_separated(armed["abilities"])))
            weapons.append(Weapon("weapon1", **values, rules=abilities, traits=self.weapon.extras.over(())))
        stats = Stats(**{stat.value: answers[stat] for stat in SHEET_STATS})
        traits = self.extras.over(())
        sheet = Sheet(key, answers["name"], stats, tuple(weapons), models=answers["models"], traits=traits)
        return Arrive(sheet=sheet, role=Role(answers["role"]))
