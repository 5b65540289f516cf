"""Where a mission's results lead, and what locks it."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.changes import changing, require_unfinished
from campaign.models import Passage, PlannedMission
from campaign.pages import out_of_date
from campaign.story import marks, passages
from common.forms.fields import NumberField
from common.forms.rows import BranchingForm
from common.refusals import Refused
from engine.names import folded, free_name

NEW_ENDING = "new_ending"
Result = PlannedMission.Result


class Ways(NamedTuple):
    """A planned mission's columns of these names."""

    if_won_id: int | None = None
    if_lost_id: int | None = None
    ending_if_won_id: int | None = None
    ending_if_lost_id: int | None = None
    from_chapter: int = 0
    after_id: int | None = None
    after_result: str = Result.PLAYED
    mark: str = ""
    unmarked: bool = False


def check(planned: PlannedMission, ways: Ways) -> None:
    campaign = planned.campaign
    afters: dict[int | None, int | None] = dict(campaign.planned_missions.values_list("pk", "after"))
    endings = campaign.passages.filter(kind=Passage.Kind.ENDING).values_list("pk", flat=True)
    missions_named = {ways.if_won_id, ways.if_lost_id, ways.after_id, planned.pk} - {None}
    if not (
        missions_named <= afters.keys()
        and {ways.ending_if_won_id, ways.ending_if_lost_id} <= {None, *endings}
    ):
        raise out_of_date()
    if (ways.if_won_id and ways.ending_if_won_id) or (ways.if_lost_id and ways.ending_if_lost_id):
        raise Refused(gettext("A result leads to a mission or to an ending, not to both."))
    earlier = ways.after_id
    for _step in afters:
        if earlier == planned.pk:
            raise Refused(gettext("That mission waits for this one, so neither would ever open."))
        earlier = afters.get(earlier)


def set_ways(planned: PlannedMission, ways: Ways) -> None:
    with changing(planned.campaign):
        before = PlannedMission.objects.filter(pk=planned.pk).values_list(*Ways._fields).first()
        if before != ways:
            require_unfinished(planned.campaign)
            check(planned, ways)
            PlannedMission.objects.filter(pk=planned.pk).update(**ways._asdict())


def unlock(planned: PlannedMission, *, unlocked: bool) -> None:
    with changing(planned.campaign):
        PlannedMission.objects.filter(pk=planned.pk).update(unlocked=unlocked)


def _answer(mission: int | None, ending: int | None) -> str:
    return f"mission{mission}" if mission else f"ending{ending}" if ending else ""


def _id(answer: str, of: str) -> int | None:
    return int(answer.removeprefix(of)) if answer.startswith(of) else None


class WaysForm(BranchingForm):
    if_won = forms.ChoiceField(label=_("Then"), required=False)
    if_lost = forms.ChoiceField(label=_("Then"), required=False)
    from_chapter = NumberField(
        2, passages.MOST_CHAPTERS, label=_("Only from chapter"), required=False, blank=0, hint=_("any")
    )
    after = forms.ChoiceField(label=_("Only after the mission"), required=False)
    after_result = forms.ChoiceField(
        label=_("With what result?"),
        choices={Result.PLAYED: _("Win or lose"), Result.WON: _("Victory"), Result.LOST: _("Defeat")},
    )
    fact = forms.ChoiceField(label=_("Only if"), required=False)

    def __init__(self, data: QueryDict | None, planned: PlannedMission) -> None:
        self._planned, campaign = planned, planned.campaign
        others = [one for one in campaign.planned_missions.select_related("mission") if one != planned]
        self.asked_when = {"after_result": ("after", [str(one.pk) for one in others])}
        facts = list(marks.known(campaign))
        spelt = next((name for name in facts if folded(name) == folded(planned.mark)), "")
        initial = {
            "if_won": _answer(planned.if_won_id, planned.ending_if_won_id),
            "if_lost": _answer(planned.if_lost_id, planned.ending_if_lost_id),
            "fact": spelt and f"{'-' if planned.unmarked else '+'}{spelt}",
            **{name: planned.serializable_value(name) for name in ("from_chapter", "after", "after_result")},
        }
        super().__init__(data, initial=initial)
        endings = campaign.passages.filter(kind=Passage.Kind.ENDING)
        onward = {
            gettext("Missions"): [(f"mission{one.pk}", str(one)) for one in others],
            gettext("The campaign ends"): [
                *((f"ending{one.pk}", str(one)) for one in endings),
                (NEW_ENDING, gettext("With a new ending…")),
            ],
        }
        in_order = {"": gettext("Go on in the order of the list")}
        again = {f"mission{planned.pk}": gettext("Play this mission again")}
        self.offer("if_won", in_order | onward | (again if planned.if_won_id == planned.pk else {}))
        self.offer("if_lost", in_order | again | onward)
        self.offer("after", {"": "–"} | {str(one.pk): str(one) for one in others})
        holds, lacks = gettext("“%(mark)s” holds"), gettext("“%(mark)s” does not hold")
        signed = (
            (sign + name, words % {"mark": name})
            for name in facts
            for sign, words in (("+", holds), ("-", lacks))
        )
        self.offer("fact", {"": "–", **dict(signed)})

    def _new_ending(self, *, won: bool) -> Passage:
        campaign = self._planned.campaign
        title = free_name(
            gettext("Victory") if won else gettext("Defeat"),
            campaign.passages.values_list("title", flat=True),
        )
        return passages.save(Passage(campaign=campaign, kind=Passage.Kind.ENDING, title=title), 0)

    def save(self) -> list[Passage]:
        """Returns the endings that were begun, and are still to be written. Needs a transaction."""
        answers, begun = dict(self.cleaned_data), []
        for name in ("if_won", "if_lost"):
            if answers[name] == NEW_ENDING:
                begun.append(self._new_ending(won=name == "if_won"))
                answers[name] = _answer(None, begun[-1].pk)
        ways = Ways(
            if_won_id=_id(answers["if_won"], "mission"),
            if_lost_id=_id(answers["if_lost"], "mission"),
            ending_if_won_id=_id(answers["if_won"], "ending"),
            ending_if_lost_id=_id(answers["if_lost"], "ending"),
            from_chapter=answers["from_chapter"],
            after_id=int(answers["after"]) if answers["after"] else None,
            after_result=answers.get("after_result", Result.PLAYED),
            mark=answers["fact"][1:],
            unmarked=answers["fact"].startswith("-"),
        )
        set_ways(self._planned, ways)
        return begun
