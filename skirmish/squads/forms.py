from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.forms import TROOP_SKILLS, ClassedForm, ValuesForm, WeaponRows
from common.forms.fields import NameField, RevisionField
from engine.data.stats import Stat
from rulebook.extras.traits import Modules
from skirmish.models import Fighter, FighterWeapon


class SquadForm(forms.Form):
    prefix = "squad"

    revision = RevisionField()
    name = NameField(label=_("The squad’s name"))


class FollowerForm(ValuesForm):
    usual = {Stat.WOUNDS: 4, **TROOP_SKILLS}


class FighterEditor:
    def __init__(self, data: QueryDict | None, fighter: Fighter, modules: Modules, *, leader: bool) -> None:
        self.fighter, self.leader = fighter, leader
        self.form = (ClassedForm if leader else FollowerForm)(data, sheet=fighter, modules=modules)
        self.weapons = WeaponRows(data, FighterWeapon, fighter.weapons.all() if fighter.pk else (), modules)

    def is_valid(self) -> bool:
        return all([self.form.is_valid(), self.weapons.rows.is_valid()])

    def filled(self) -> tuple[Fighter, list[FighterWeapon]]:
        self.form.fill(self.fighter)
        return self.fighter, self.weapons.wanted()
