from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from characters.forms import TROOP_SKILLS, Files, ValuesForm, WeaponRows
from common.forms.fields import NumberField
from engine.data.stats import MOST_MODELS, Stat
from missions.models import EnemyProfile, EnemyWeapon
from missions.pictures.fields import KeptPictureField
from missions.pictures.services import ENEMY_SIDE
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
    def __init__(
        self,
        data: QueryDict | None,
        profile: EnemyProfile,
        modules: Modules = (),
        files: "Files | None" = None,
        sender: User | None = None,
    ) -> None:
        """It asks for a picture only when there is a `sender`."""
        self.profile = profile
        self.form = ProfileForm(data, files, sheet=profile, modules=modules)
        if sender:
            self.form.fields["picture"] = KeptPictureField(sender, profile.picture, side=ENEMY_SIDE)
        self.weapons = WeaponRows(
            data, EnemyWeapon, profile.weapons.all() if profile.pk else (), modules, ENEMY
        )

    def is_valid(self) -> bool:
        return all([self.form.is_valid(), self.weapons.rows.is_valid()])

    def save(self) -> EnemyProfile:
        self.form.fill(self.profile)
        self.profile.picture = self.form.cleaned_data.get("picture", self.profile.picture)
        return save_profile(self.profile, self.weapons.wanted(), self.form.cleaned_data["revision"])
