"""A stage as a member sees it."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request

from campaign.access import judge_of, master_of, member_of, stage_in
from campaign.aftermath import ceremony
from campaign.aftermath.ceremony import About, steps_told
from campaign.aftermath.results import version
from campaign.aftermath.rewards_due import Step
from campaign.aftermath.rows import Due, rows
from campaign.history.services import version_of
from campaign.models import Member, Participant, Stage
from campaign.prizes.cards import PrizeCard, cards_of, known_to
from campaign.recaps.text import recap
from characters.models import Kind
from engine.data.cards import Card
from jobs.models import Job
from missions.story.data import Prize


class Visit(NamedTuple):
    stage: Stage
    member: Member


def as_member(request: Request, pk: int, number: int) -> Visit:
    member = member_of(request, pk)
    return Visit(stage_in(member, number), member)


def as_master(request: Request, pk: int, number: int) -> Visit:
    member = master_of(request, pk)
    return Visit(stage_in(member, number), member)


def as_judge(request: Request, pk: int, number: int) -> Visit:
    member = judge_of(request, pk)
    return Visit(stage_in(member, number), member)


class StageGoal(Struct):
    key: str
    name: str
    points: int
    primary: bool
    done: bool


class PartView(Struct):
    """`line` is the best thing that it did, and `felled_by` is blank if it lived or nobody knows."""

    character: int
    died: bool
    crates: int
    line: str = ""
    felled_by: str = ""


class RewardView(Struct):
    """`step` is what it waits for. `weapons`, `choices` and `cards` are for whoever may settle it.

    An `idle` one changes nothing. `takers` has, by character, the weapons on which it would work.
    """

    id: int
    character: int
    kind: Kind
    step: Step
    faces: list[int]
    rule: str
    name: str
    detail: str
    weapons: dict[int, str] = {}
    choices: dict[str, str] = {}
    cards: dict[int, Card] = {}
    idle: bool = False
    takers: dict[int, list[int]] = {}


class PrizeView(Struct):
    """`prize` is null for another's secret. `takers` has the choices that you have, by the value to send."""

    key: str
    prize: Prize | None
    earned: bool
    declined: bool
    given: bool
    character: int | None
    target: str
    takers: dict[str, str]


class StageSummary(Struct):
    number: int
    name: str
    form: Stage.Form
    status: Stage.Status
    battle: int | None
    points: int
    won: bool


class StageView(StageSummary):
    """With `failed`, the awards could not be written: confirm again.

    While a paper stage is open, a master's `goals` has the whole pool, and `secondaries_drawn` can be ticked.
    Once it is done, `recap` has the lines for the group's chat.
    `outcome` is its mission's text for the result, and `ending` the passage that a finale tells. A player has
    those, and `prizes`, only once the table has been told them.
    """

    briefing: str
    account: str
    account_version: str
    finale: bool
    attempt: int
    version: str
    failed: bool
    goals: list[StageGoal]
    secondaries_drawn: int
    parts: list[PartView]
    rewards: list[RewardView]
    recap: list[str] = []
    outcome: str = ""
    ending: int | None = None
    prizes: list[PrizeView] = []


def _reward(due: Due, *, open_to_me: bool) -> RewardView:
    reward = due.reward
    view = RewardView(
        id=reward.pk,
        character=reward.slot.number,
        kind=Kind(reward.kind),
        step=due.step,
        faces=reward.faces,
        rule=reward.rule,
        name=str(reward.name) if reward.rule else "",
        detail=reward.detail,
        idle=bool(due.preview and due.preview.idle),
    )
    if open_to_me:
        view.weapons = {weapon.number: weapon.name for weapon in due.weapons()}
    if open_to_me and reward.rule:
        view.choices, view.cards = {key: str(name) for key, name in due.choices()}, dict(due.cards())
        for weapon in due.takers:
            number = reward.stage.campaign.slots.get(character=weapon.character_id).number
            view.takers.setdefault(number, []).append(weapon.number)
    return view


def _part(number: int, participant: Participant) -> PartView:
    outing = participant.outing
    return PartView(
        number, participant.died, participant.crates, outing.best, outing.blow.cause if outing.blow else ""
    )


def _prize(card: PrizeCard) -> PrizeView:
    won = card.won
    return PrizeView(
        key=won.key,
        prize=None if card.hidden else card.prize,
        earned=won.earned,
        declined=won.declined,
        given=won.given,
        character=won.slot.number if won.slot else None,
        target=won.target_name,
        takers={one.value: " · ".join(filter(None, [str(one.slot), one.name])) for one in card.takers},
    )


def summary(stage: Stage) -> StageSummary:
    form, status = Stage.Form(stage.form), Stage.Status(stage.status)
    return StageSummary(stage.number, stage.name, form, status, stage.battle_id, stage.points, stage.won)


def view(visit: Visit) -> StageView:
    stage = Stage.objects.get(pk=visit.stage.pk)
    seen = version(stage)
    party, reckoning = rows(stage, visit.member), stage.status == Stage.Status.RECKONING
    master, told = visit.member.is_master, steps_told(stage)
    return StageView(
        **asdict(summary(stage)),
        briefing=stage.briefing,
        account=stage.account,
        account_version=version_of(stage.account),
        finale=stage.finale,
        attempt=stage.attempt,
        version=seen,
        failed=stage.job is not None and stage.job.status == Job.Status.FAILED,
        goals=[
            StageGoal(goal.key, goal.name, goal.points, goal.primary, goal.done)
            for goal in stage.goals_for(visit.member)
        ],
        secondaries_drawn=stage.most_secondaries,
        parts=[_part(row.slot.number, row.participant) for row in party if row.participant],
        outcome=stage.outcome if stage.goals and (master or told(ceremony.Step(About.OUTCOME))) else "",
        ending=stage.last_passage_id if master or told(ceremony.Step(About.ENDING)) else None,
        prizes=[_prize(card) for card in cards_of(known_to(visit.member, stage), visit.member, str)],
        recap=recap(stage).lines if stage.status == Stage.Status.DONE else [],
        rewards=[_reward(due, open_to_me=reckoning and row.mine) for row in party for due in row.dues],
    )
