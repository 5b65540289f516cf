"""The fields of a mission's story and of a prize."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from accounts.models import User
from characters.archive import RowRecord
from characters.drafts import WeaponValues
from characters.forms import WEAPON_COLUMNS, Files, WeaponForm
from characters.models import Kind, TableRow
from characters.services.tables import STANDARD_RULES
from common.forms.fields import LineField, NameField, ProseField, RevisionField
from common.forms.rows import BranchingForm
from common.owned import TEXT_LENGTH
from engine.data.attached import EFFECTS
from missions.boards.data import Crate, board_of
from missions.boards.words import entries
from missions.models import Mission
from missions.pictures.fields import KeptPictureField, in_the_library
from missions.scenes.models import HANDOUT_LENGTH
from missions.story.data import OUTCOME_LENGTH, EarnedBy, MissionStory, Prize, PrizeKind
from missions.story.words import EARNED_BY
from rulebook.forms.ability_rows import AbilityRows

MARKDOWN = _("Write *italic* or **bold**.")
STORY_FIELDS = ("teaser", "victory", "defeat", "victory_mark", "defeat_mark")


class StoryForm(forms.Form):
    revision = RevisionField()
    teaser = LineField(
        label=_("Teaser"),
        max_length=TEXT_LENGTH,
        help_text=_("A line that players read, with the mission’s name, while it is open to them."),
    )
    victory = ProseField(label=_("What is told"), max_length=OUTCOME_LENGTH, rows=5, help_text=MARKDOWN)
    defeat = ProseField(label=_("What is told"), max_length=OUTCOME_LENGTH, rows=5, help_text=MARKDOWN)
    victory_mark = NameField(label=_("A fact that then holds"), required=False)
    defeat_mark = NameField(label=_("A fact that then holds"), required=False)

    def __init__(self, data: QueryDict | None, mission: Mission) -> None:
        self._story = mission.story
        super().__init__(data, initial=asdict(self._story) | {"revision": mission.revision})
        for name in ("victory_mark", "defeat_mark"):
            self.fields[name].widget.attrs["list"] = "marks"

    def story(self) -> MissionStory:
        return replace(self._story, **{name: self.cleaned_data[name] for name in STORY_FIELDS})


def _modifications(owner: User | None, stored: RowRecord | None) -> dict[str, RowRecord]:
    """The standard ones, those of the owner's tables, and the one that the prize has."""
    own = TableRow.objects.filter(table__owner=owner, table__kind=Kind.MODIFICATION, rule=EFFECTS)
    rows = {rule: RowRecord(rule, "", "", ()) for rule in STANDARD_RULES[Kind.MODIFICATION]}
    rows |= {f"row{row.pk}": RowRecord(row.rule, row.label, row.text, row.engine_effects) for row in own}
    return rows | ({"kept": stored} if stored and stored not in rows.values() else {})


def _crates(mission: Mission) -> dict[int, str]:
    board = board_of(mission)
    drawn = [entry for entry in entries(board) if isinstance(entry.piece, Crate)] if board else []
    numbered = {n: gettext("Crate %(number)s") % {"number": n} for n in range(1, mission.crates + 1)}
    return numbered | {entry.number: entry.title for entry in drawn}


class PrizeForm(BranchingForm):
    """With no `mission` it is for a prize that the master adds at the end of a stage."""

    revision = RevisionField()
    name = NameField()
    row = forms.ChoiceField(label=_("Which modification?"))
    secret = forms.BooleanField(required=False, label=_("A secret, for one character’s player"))
    earned_by = forms.ChoiceField(label=_("When is it given?"))
    crate = forms.TypedChoiceField(label=_("Which crate?"), coerce=int)
    place = NameField(label=_("The crate’s name, such as “The armoury”"), required=False)
    text = ProseField(label=_("Text"), max_length=HANDOUT_LENGTH, rows=3, help_text=MARKDOWN)

    optional = ("place",)

    def __init__(
        self,
        data: QueryDict | None,
        files: "Files | None",
        prize: Prize,
        user: User,
        mission: Mission | None,
        address: Callable[[str], str],
    ) -> None:
        self.rows = _modifications(mission.owner if mission else user, prize.row)
        chosen = next((key for key, row in self.rows.items() if row == prize.row), None)
        initial = asdict(prize) | {"row": chosen, "revision": mission.revision if mission else 0}
        self.asked_when = dict.fromkeys(
            ("crate", "place") if mission else (), ("earned_by", [EarnedBy.CRATE])
        )
        super().__init__(data, files, initial=initial)
        self.fields["picture"] = KeptPictureField(user, prize.picture, address=address)
        self.offer(
            "row", {key: TableRow(rule=row.rule, label=row.label).name for key, row in self.rows.items()}
        )
        if mission:
            crates = _crates(mission)
            self.offer("crate", crates)
            self.offer(
                "earned_by", {way: words for way, words in EARNED_BY.items() if crates or way != "crate"}
            )
        if prize.kind == PrizeKind.MODIFICATION:
            self.fields["name"].required, self.fields["name"].label = False, gettext("Its own name, if any")
        asked = {
            "name": prize.kind not in (PrizeKind.WEAPON, PrizeKind.ABILITY),
            "row": prize.kind == PrizeKind.MODIFICATION,
            "secret": prize.kind == PrizeKind.HANDOUT,
            **dict.fromkeys(("earned_by", "crate", "place"), mission is not None),
        }
        self.fields = {name: field for name, field in self.fields.items() if asked.get(name, True)}


class PrizeEditor:
    """For `missions/story/prize.html`. A weapon and an ability are written as they are on a sheet."""

    def __init__(
        self,
        data: QueryDict | None,
        files: "Files | None",
        prize: Prize,
        user: User,
        mission: Mission | None = None,
        address: Callable[[str], str] = in_the_library,
    ) -> None:
        self.started_from, self.form = prize, PrizeForm(data, files, prize, user, mission, address)
        self.weapon, self.abilities = None, None
        if prize.kind == PrizeKind.WEAPON:
            self.weapon = WeaponForm(
                data, prefix="weapon", initial=asdict(prize.weapon) if prize.weapon else {}
            )
        if prize.kind == PrizeKind.ABILITY:
            stored = [prize.ability] if prize.ability else []
            self.abilities = AbilityRows(data, stored, with_class=False, most=1)

    def is_valid(self) -> bool:
        checked = [part.is_valid() for part in (self.form, self.weapon, self.abilities) if part is not None]
        if not all(checked):
            return False
        if self.abilities and not self.abilities.wanted():
            self.form.add_error(None, gettext("Add the ability that it gives."))
        return self.form.is_valid()

    def prize(self) -> Prize:
        answers, before = self.form.cleaned_data, self.started_from
        values: dict[str, Any] = {
            name: answers[name]
            for name in ("name", "secret", "crate", "place", "text", "picture")
            if name in answers
        }
        if self.weapon:
            columns = {name: self.weapon.cleaned_data[name] for name in WEAPON_COLUMNS}
            columns |= {name: str(columns[name]) for name in ("attacks", "damage")}
            traits = before.weapon.traits if before.weapon else ()
            values |= {"weapon": WeaponValues(**columns, traits=traits), "name": columns["name"]}
        if self.abilities:
            [ability] = self.abilities.wanted()
            values |= {"ability": ability, "name": ability.name}
        earned_by = EarnedBy(answers.get("earned_by", before.earned_by))
        return Prize(
            before.key,
            before.kind,
            earned_by=earned_by,
            row=self.form.rows.get(answers.get("row", "")),
            **values,
        )
