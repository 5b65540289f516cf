"""The end of a stage. Every write answers with the whole stage."""

from typing import Annotated

from django.http import Http404
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Meta, UnsetType
from rest_framework.request import Request

from accounts.api.endpoints import endpoint
from accounts.api.inputs import Body, Id, among
from campaign.aftermath import applying, results, rewards
from campaign.api.stage_views import StageView, Visit, as_judge, as_member, view
from campaign.masterless import agreement
from campaign.models import Passage, Reward, Stage
from campaign.pages import one_line
from campaign.story.marks import MOST_MARKS
from common.forms.fields import NameField
from common.validation import clean_field
from engine.data.stats import MOST_CHARACTERS
from missions.models import MOST_MARKERS
from stratagems.models import Card


class PartCorrection(Body):
    character: Id
    fought: bool | None = None
    died: bool | None = None
    crates: Annotated[int, Meta(ge=0, le=MOST_MARKERS)] | None = None
    line: str | None = None
    felled_by: str | None = None


class Corrections(Body):
    """`goals` says, by key, whether each was achieved. What is left out stays as it is.

    `ending` is the passage that a finale tells, and `marks` corrects what the stage's scenes noted.
    """

    goals: dict[str, bool] = {}
    parts: Annotated[tuple[PartCorrection, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    finale: bool | None = None
    ending: Id | UnsetType | None = UNSET
    marks: Annotated[dict[str, bool], Meta(max_length=MOST_MARKS)] = {}


class Taker(Body):
    character: Id
    weapon: Id


class Settlement(Body):
    """Those that are given are done in this order. `roll` asks the server; `clear` is for masters.

    So is `offer`, which shows one of their cards to the player, as a possible personal one.
    `give` moves a modification that has been rolled to one of its `takers`, or back.
    `withdraw` takes back a real die.
    """

    clear: bool = False
    withdraw: bool = False
    weapon: Id | None = None
    face: Annotated[int, Meta(ge=1, le=rewards.SIDES)] | None = None
    roll: bool = False
    choice: str | None = None
    offer: Id | None = None
    card: Id | None = None
    give: Taker | None = None


class Attempt(Body):
    """The stage's `attempt`, as it was read."""

    attempt: Id


class Confirmation(Attempt):
    """With the stage's `version`, it is refused if the results have changed since they were read.

    With no master, it waits for all who played, unless it is `for_all`.
    """

    version: str = ""
    for_all: bool = False


def _own_reward(request: Request, pk: int, number: int, reward_id: int) -> tuple[Visit, Reward]:
    visit = as_member(request, pk, number)
    reward = get_object_or_404(visit.stage.rewards, pk=reward_id)
    if not reward.slot.is_settled_by(visit.member):
        raise Http404
    return visit, reward


def _card(visit: Visit, reward: Reward, pk: int, field: str) -> Card:
    return among((card for card in rewards.cards_for(reward, visit.member) if card.pk == pk), field)


def _correct_participant(stage: Stage, participant: PartCorrection, field: str) -> None:
    slot = among(stage.campaign.slots.filter(number=participant.character), field)
    if participant.fought is not None:
        results.set_fought(stage, slot, fought=participant.fought)
    if participant.died is not None:
        results.set_died(stage, slot, died=participant.died)
    if participant.crates is not None:
        results.set_crates(stage, slot, participant.crates)
    typed = {"line": participant.line, "felled_by": participant.felled_by}
    if words := {name: one_line(text) for name, text in typed.items() if text is not None}:
        results.reword(stage, slot, **words)


@endpoint(as_judge)
def leave_battle(visit: Visit) -> StageView:
    """Closes a battle that has ended, and opens the end of its stage."""
    results.leave_battle(visit.stage)
    return view(visit)


@endpoint(as_judge)
def return_to_battle(visit: Visit) -> StageView:
    """Reopens the battle of a stage that has not been confirmed."""
    results.return_to_battle(visit.stage, visit.member)
    return view(visit)


@endpoint(as_judge)
def correct_results(visit: Visit, body: Corrections) -> StageView:
    stage = visit.stage
    if (body.finale is not None or body.ending is not UNSET or body.marks) and not visit.member.is_master:
        raise Http404
    # Unticking comes first, to make room among the secondaries.
    for key in sorted(body.goals, key=body.goals.__getitem__):
        goal = among((goal for goal in stage.goals if goal.key == key), "goals")
        results.tick_goal(stage, goal.key, done=body.goals[key])
    for n, participant in enumerate(body.parts):
        _correct_participant(stage, participant, f"parts[{n}].character")
    if body.finale is not None:
        results.set_finale(stage, finale=body.finale)
    if body.ending is not UNSET:
        endings = stage.campaign.passages.filter(pk=body.ending or 0, kind=Passage.Kind.ENDING)
        results.set_ending(stage, None if body.ending is None else among(endings, "ending"))
    for name, on in body.marks.items():
        results.set_mark(stage, clean_field(NameField(), str(stage), name), on=on)
    return view(visit)


@endpoint(_own_reward)
def settle_reward(own: tuple[Visit, Reward], body: Settlement) -> StageView:
    visit, reward = own
    if (body.clear and not visit.member.judges) or (body.offer is not None and not visit.member.is_master):
        raise Http404
    if body.clear:
        rewards.clear(reward)
    if body.withdraw:
        rewards.withdraw(reward)
    if body.weapon is not None:
        weapons = reward.slot.character.weapons
        rewards.choose_weapon(reward, among(weapons.filter(number=body.weapon), "weapon"))
    if body.face is not None:
        rewards.throw(reward, body.face)
    if body.roll:
        rewards.ask_server(reward)
    if body.choice is not None:
        rewards.choose(reward, body.choice)
    if body.offer is not None:
        rewards.offer_card(reward, _card(visit, reward, body.offer, "offer"), offered=True)
    if body.card is not None:
        rewards.choose_card(reward, _card(visit, reward, body.card, "card"))
    if taker := body.give:
        bearer = among(visit.stage.campaign.slots.filter(number=taker.character), "give.character")
        rewards.give(reward, among(bearer.character.weapons.filter(number=taker.weapon), "give.weapon"))
    return view(visit)


@endpoint(as_judge, 202)
def roll_rewards(visit: Visit) -> StageView:
    """Asks the server for every die that is due."""
    rewards.ask_server_for_all(visit.stage)
    return view(visit)


@endpoint(as_judge, 202)
def confirm_stage(visit: Visit, body: Confirmation) -> StageView:
    """The awards are on the sheets once the stage's status is `done`."""
    agreement.confirm(visit.stage, visit.member, body.attempt, body.version, for_all=body.for_all)
    return view(visit)


@endpoint(as_judge)
def take_back_stage(visit: Visit, body: Attempt) -> StageView:
    """Takes the awards off the sheets and reopens the end of the stage. An old `attempt` does nothing."""
    applying.take_back(visit.stage, body.attempt)
    return view(visit)
