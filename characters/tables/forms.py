from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.models import Kind, Table, TableRow
from characters.services.tables import STANDARD_RULES, rename_table, save_row
from common.forms.fields import NameField, ProseField, RevisionField
from common.forms.rows import BranchingForm
from common.owned import TEXT_LENGTH
from engine import formats
from engine.data.attached import EFFECTS
from engine.data.effects import CHANGEABLE, Change, Rerolled, concerns_a_weapon
from rulebook.forms.effects import ON_A_SHEET, WEAPON_ROLLS, effect_rows, effects_in
from rulebook.names import rule_name

_OF_A_WEAPON = tuple(stat for stat in CHANGEABLE if concerns_a_weapon(Change(stat, 1)))


class TableForm(forms.Form):
    revision = RevisionField()
    name = NameField()

    def __init__(self, data: QueryDict | None, table: Table) -> None:
        super().__init__(data, initial={"name": table.name, "revision": table.revision})
        self.table = table

    def save(self) -> Table:
        rename_table(self.table, self.cleaned_data["name"], self.cleaned_data["revision"])
        return self.table


class RowForm(BranchingForm):
    revision = RevisionField()
    rule = forms.ChoiceField(label=_("What does this row give?"))
    label = NameField()
    text = ProseField(
        label=_("Text"),
        max_length=TEXT_LENGTH,
        help_text=_("What you read out, or anything that you will apply yourself."),
    )

    asked_when = {"label": ("rule", [EFFECTS]), "text": ("rule", [EFFECTS])}
    optional = ("text",)


class RowEditor:
    def __init__(self, data: QueryDict | None, row: TableRow) -> None:
        self.row, table = row, row.table
        initial = {"revision": table.revision, "rule": row.rule, "label": row.label, "text": row.text}
        self.form = RowForm(data, initial=initial)
        built_in = {rule: rule_name(rule) for rule in STANDARD_RULES[table.kind]}
        self.form.offer("rule", built_in | {EFFECTS: gettext("Something of my own")})
        on_weapon = table.kind == Kind.MODIFICATION
        self.effects = effect_rows(
            data,
            row.engine_effects,
            types=["change", "reroll"] if on_weapon else ON_A_SHEET,
            stats=_OF_A_WEAPON if on_weapon else CHANGEABLE,
            rolls=WEAPON_ROLLS if on_weapon else tuple(Rerolled),
        )

    @property
    def _own(self) -> bool:
        return bool(self.form["rule"].value() == EFFECTS)

    def is_valid(self) -> bool:
        return self.form.is_valid() and (not self._own or self.effects.is_valid())

    def save(self) -> TableRow:
        row, answers = self.row, self.form.cleaned_data
        effects = effects_in(self.effects) if self._own else ()
        row.rule, row.label, row.text = answers["rule"], answers.get("label", ""), answers.get("text", "")
        row.effects = formats.stored(effects)
        save_row(row, answers["revision"])
        return row
