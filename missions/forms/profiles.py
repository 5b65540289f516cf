from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms import TROOP_SKILLS, ValuesForm, WeaponRows
from common.forms.fields import NumberField
from engine.data.stats import MOST_MODELS, Stat
from missions.models import EnemyProfile, EnemyWeapon
from missions.services import save_profile
from rulebook.extras.traits import ENEMY, Modules


class ProfileForm(ValuesForm):
    stored = (*ValuesForm.stored, "unit_size", "fires_everything")
    folded = ("unit_size", "keywords", Stat.IGNORE_WOUNDS, "fires_everything")
    holder = ENEMY
    usual = {Stat.WOUNDS: 3, **TROOP_SKILLS}

    unit_size = NumberField(
        1, MOST_MODELS, initial=1, label=_("Models in a unit"), help_text=_("Each has the values above.")
    )
    fires_everything = forms.BooleanField(
        required=False,
        label=_("Fires everything"),
        help_text=_("It fires all its guns at once, as vehicles and monsters do."),
    )


class ProfileEditor:
    def __init__(self, data: QueryDict | None, profile: EnemyProfile, modules: Modules = ()) -> None:
        self.profile = profile
        self.form = ProfileForm(data, sheet=profile, modules=modules)
        self.weapons = WeaponRows(
            data, EnemyWeapon, profile.weapons.all() if profile.pk else (), modules, ENEMY
        )

    def is_valid(self) -> bool:
        return all([self.form.is_valid(), self.weapons.rows.is_valid()])

    def save(self) -> EnemyProfile:
        self.form.fill(self.profile)
        return save_profile(self.profile, self.weapons.wanted(), self.form.cleaned_data["revision"])
