from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import new_token
from campaign.home.house_rules import HouseRulesForm
from campaign.models import Member
from campaign.models.campaigns import NAME_LENGTH
from characters.models import Kind, Table
from characters.services.tables import standard_table, tables_of
from engine.data.setup import HouseRules
from rulebook.forms.switches import Switches

# The page opens on these, and folds the rest.
FIRST_RULES = ("round_limit", "master_cards")


class OnceForm(forms.Form):
    key = forms.SlugField(max_length=32, required=False, initial=new_token, widget=forms.HiddenInput)


class NewCampaignForm(OnceForm):
    name = forms.CharField(label=_("Name of the campaign"), max_length=NAME_LENGTH)


class SettingsForm(HouseRulesForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(label=_("Name of the campaign"), max_length=NAME_LENGTH)

    def __init__(self, data: Any, master: Member) -> None:
        campaign = master.campaign
        initial = {"name": campaign.name, "revision": campaign.settings_revision}
        super().__init__(data, initial=initial | msgspec.structs.asdict(campaign.house_rules))
        self.switches = Switches(self, campaign.house_rules)
        for name in HouseRulesForm.base_fields:
            self.fields[name].widget.attrs["data-usual"] = str(getattr(HouseRules(), name))
        for kind in Kind:
            chosen = campaign.table(kind)
            among = tables_of(master.user, kind) | Table.objects.filter(pk=chosen.pk)
            self.fields[kind.value] = forms.ModelChoiceField(
                among, label=kind.label, initial=chosen, empty_label=None
            )
            self.fields[kind.value].widget.attrs["data-usual"] = standard_table(kind).pk

    def keep_all_but_the_name(self) -> None:
        for name in self.fields.keys() - {"name", "revision"}:
            self.fields[name].disabled = True

    def first_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in FIRST_RULES]

    def other_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in HouseRulesForm.base_fields if name not in FIRST_RULES]

    def table_fields(self) -> list[forms.BoundField]:
        return [self[kind] for kind in Kind.values]

    def house_rules(self) -> HouseRules:
        chosen = {name: self.cleaned_data[name] for name in HouseRulesForm.base_fields}
        return self.switches.added_to(HouseRules(**chosen))

    def tables(self) -> dict[str, Table]:
        return {kind: self.cleaned_data[kind] for kind in Kind.values}
