from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign.access import judge_of, master_of, member_of, slot_in, stage_in
from campaign.aftermath import applying, ceremony, results, rewards
from campaign.aftermath.corrections import corrections
from campaign.aftermath.rewards_due import Step
from campaign.aftermath.telling import telling
from campaign.home.sequels import sequel_for
from campaign.masterless import agreement
from campaign.models import Member, Passage, Reward, Stage
from campaign.pages import number_in, one_line, page, picked, picked_or_none, showing_refusals
from campaign.party.services import weapons_in
from campaign.party.veterans import why_it_stays_finished
from campaign.prizes.cards import waiting_for
from campaign.recaps.text import recap
from campaign.stages.game_points import game_points
from campaign.story import marks
from campaign.story.road import Road
from common.forms.fields import NameField
from common.validation import clean_field
from engine.names import folded, is_taken
from jobs.models import Job
from missions.goals import in_a_line
from missions.scenes.models import Deed
from missions.story.words import KINDS
from stratagems.models import Card


@require_safe
def stage(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = member_of(request, pk)
    stage = member.campaign.stages.filter(number=number).first()
    if stage is None or stage.status == Stage.Status.FIGHTING:
        # The master may have discarded the stage while this page was open on a phone.
        return redirect(stage or member.campaign)
    # Read first: results that are newer than their version are merely confirmed again.
    version = results.version(stage)
    told = telling(stage, member)
    steps = [due.step for row in told["rows"] for due in row.dues]
    latest = not member.campaign.stages.filter(number__gt=number).exists()
    can_return = member.judges and results.can_return_to_battle(stage)
    return page(
        request,
        member,
        "aftermath/stage",
        **told,
        goals=[(goal, in_a_line(goal, secrets=member.is_master)) for goal in stage.goals_for(member)],
        somebody_fell=stage.participants.filter(died=True).exists,
        secondaries_full=stage.secondaries_full,
        game_points=game_points(stage),
        version=version,
        can_return=can_return,
        corrections=corrections(stage) if can_return else (),
        stays_finished=why_it_stays_finished(stage.campaign) if member.judges and latest else "",
        due=len(steps),
        settled=sum(step.settled for step in steps),
        unrolled=Step.DIE in steps,
        failed=stage.job is not None and stage.job.status == Job.Status.FAILED,
        latest=latest,
        enemies=_enemies(stage) if member.is_master else (),
        recap=recap(stage) if stage.status == Stage.Status.DONE else None,
        sequel=sequel_for(member),
        last_chance=waiting_for(member) if stage.finale and told["reckoning"] else (),
        agreement=agreement.agreement(stage) if member.campaign.masterless and told["reckoning"] else None,
        announced=Road(member.campaign).announced if latest and stage.status == Stage.Status.DONE else (),
        **(_the_masters_say(stage) if member.is_master and stage.status == Stage.Status.RECKONING else {}),
    )


def _the_masters_say(stage: Stage) -> dict[str, object]:
    """What of the story the master may correct or add."""
    deeds = Deed.objects.filter(scene__mission=stage.mission_id or 0).exclude(mark="")
    noted = {folded(name): name for name in deeds.values_list("mark", flat=True)}.values()
    held = marks.holding(stage.campaign) if noted and stage.marks is None else stage.marks or ()
    return {
        "marks": [(name, is_taken(name, held)) for name in noted],
        "endings": stage.campaign.passages.filter(kind=Passage.Kind.ENDING) if stage.finale else (),
        "prize_kinds": KINDS,
    }


def _enemies(stage: Stage) -> list[str]:
    """For the master to pick among, in saying who felled whom on paper."""
    if stage.form != Stage.Form.PAPER or stage.mission is None:
        return []
    return sorted(set(stage.mission.waves.values_list("profile__name", flat=True)))


@require_POST
def tell(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    stage = stage_in(judge_of(request, pk), number)
    with showing_refusals(request):
        ceremony.tell(stage, request.POST.get("step", ""))
    return redirect(stage)


@require_POST
def reword(request: HttpRequest, pk: int, number: int, character: int) -> HttpResponse:
    master = judge_of(request, pk)
    stage, slot = stage_in(master, number), slot_in(master, character)
    with showing_refusals(request):
        typed = {name: one_line(request.POST[name]) for name in ("line", "felled_by") if name in request.POST}
        results.reword(stage, slot, **typed)
    return redirect(stage)


@require_POST
def leave_battle(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    stage = stage_in(judge_of(request, pk), number)
    with showing_refusals(request):
        results.leave_battle(stage)
    return redirect(stage)


@require_POST
def return_to_battle(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    master = judge_of(request, pk)
    stage = stage_in(master, number)
    with showing_refusals(request):
        results.return_to_battle(stage, master)
    return redirect(stage)


@require_POST
def correct(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    """Takes a correction of the results.

    Each button names the value that it sets, so pressing it twice is the same as once.
    """
    of_the_story = request.POST.keys() & {"finale", "ending", "mark"}
    stage = stage_in((master_of if of_the_story else judge_of)(request, pk), number)
    with showing_refusals(request):
        if "finale" in request.POST:
            results.set_finale(stage, finale=bool(number_in(request, "finale")))
        elif "ending" in request.POST:
            results.set_ending(stage, picked_or_none(request, "ending", stage.campaign.passages.all()))
        elif "mark" in request.POST:
            name = clean_field(NameField(), str(stage), request.POST["mark"])
            results.set_mark(stage, name, on=bool(number_in(request, "on")))
        elif "goal" in request.POST:
            results.tick_goal(stage, request.POST["goal"], done=bool(number_in(request, "done")))
        else:
            slot = picked(request, "place", stage.campaign.slots.all())
            if "fought" in request.POST:
                results.set_fought(stage, slot, fought=bool(number_in(request, "fought")))
            elif "died" in request.POST:
                results.set_died(stage, slot, died=bool(number_in(request, "died")))
            else:
                results.set_crates(stage, slot, number_in(request, "crates"))
    return redirect(stage)


def _settle(request: HttpRequest, member: Member, reward: Reward) -> None:
    if "weapon" in request.POST:
        rewards.choose_weapon(reward, picked(request, "weapon", reward.slot.character.weapons.all()))
    elif "face" in request.POST:
        rewards.throw(reward, number_in(request, "face"))
    elif "choice" in request.POST:
        rewards.choose(reward, request.POST["choice"])
    elif "card" in request.POST:
        among = Card.objects.filter(pk__in=[card.pk for card in rewards.cards_for(reward, member)])
        among = Card.objects.all() if member.is_master else among
        rewards.choose_card(reward, picked(request, "card", among))
    elif "offer" in request.POST:
        rewards.offer_card(reward, picked(request, "offer", Card.objects.all()), offered=True)
    elif "withhold" in request.POST:
        rewards.offer_card(reward, picked(request, "withhold", Card.objects.all()), offered=False)
    elif "give" in request.POST:
        rewards.give(reward, picked(request, "give", weapons_in(member.campaign)))
    elif "withdraw" in request.POST:
        rewards.withdraw(reward)
    elif "clear" in request.POST:
        rewards.clear(reward)
    else:
        rewards.ask_server(reward)


@require_POST
def settle(request: HttpRequest, pk: int, number: int, character: int) -> HttpResponse:
    member = member_of(request, pk)
    stage, slot = stage_in(member, number), slot_in(member, character)
    if not slot.is_settled_by(member) or ("clear" in request.POST and not member.judges):
        raise Http404
    if request.POST.keys() & {"offer", "withhold"} and not member.is_master:
        raise Http404
    with showing_refusals(request):
        _settle(request, member, picked(request, "reward", stage.rewards.filter(slot=slot)))
    return redirect(stage)


@require_POST
def roll_all(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    stage = stage_in(judge_of(request, pk), number)
    with showing_refusals(request):
        rewards.ask_server_for_all(stage)
    return redirect(stage)


@require_POST
def confirm(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    member = judge_of(request, pk)
    stage, seen = stage_in(member, number), request.POST.get("version", "")
    with showing_refusals(request):
        agreement.confirm(
            stage, member, number_in(request, "attempt"), seen, for_all="for_all" in request.POST
        )
    return redirect(stage)


@require_POST
def take_back(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    stage = stage_in(judge_of(request, pk), number)
    with showing_refusals(request):
        applying.take_back(stage, number_in(request, "attempt"))
    return redirect(stage)
