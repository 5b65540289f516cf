"""Opening a stage. `number` is the one that the master's page expected, so a double click opens one."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from battles.dice import system_die
from battles.services import Actor, compact, open_battle, play, set_seats
from battles.store import state_of
from campaign.aftermath.results import follow_the_road, reload
from campaign.aftermath.rewards_due import reconcile
from campaign.changes import changing, require_between_stages
from campaign.models import Campaign, Member, PartySlot, PlannedMission, Stage
from campaign.pages import out_of_date
from campaign.people.seats import grant_seats
from campaign.prizes import earning
from campaign.stages.planned_missions import fit_of
from campaign.story import marks
from campaign.story.road import Road
from common.refusals import Refused
from engine.data.commands import MASTER, Arrive, Role
from engine.data.goals import Goal
from engine.data.setup import Setup
from engine.driver import Die
from missions.boards.data import board_of
from missions.boards.services import marked
from missions.models import Mission
from missions.scenes.script import Script, added_goals, brought_by, handouts_of, pictures_of, script_of
from missions.services import secondaries_for, secondary_goal, setup_of, table_for
from missions.story.data import Prize
from rulebook.refusals import REFUSALS, describe


def next_number(campaign: Campaign) -> int:
    return campaign.stages.count() + 1


def _require_on_the_road(campaign: Campaign, form: str, mission: Mission | None) -> None:
    """With no master, nobody may overrule a lock, or cut the story short."""
    if form == Stage.Form.PAPER:
        raise Refused(_("A stage played on paper needs a master, who knows its secrets."))
    open_ = [planned.mission for planned in Road(campaign).open]
    is_next = mission in open_ if mission else not open_
    if not is_next:
        raise out_of_date()


def _opened_already(campaign: Campaign, number: int, form: str, mission: Mission | None) -> Stage | None:
    if stage := campaign.stages.open().filter(number=number, form=form, mission=mission).first():
        return stage
    require_between_stages(campaign)
    if number != next_number(campaign):
        raise Refused(_("That page was out of date, so no stage was started."))
    if campaign.masterless:
        _require_on_the_road(campaign, form, mission)
    Campaign.objects.filter(pk=campaign.pk).update(spotlight="")
    return None


def _squad(campaign: Campaign) -> list[PartySlot]:
    squad = list(campaign.slots.serving().filter(resting=False).with_sheets())
    if not squad:
        raise Refused(_("A stage needs at least one character who is not sitting it out."))
    return squad


def _worth(campaign: Campaign, mission: Mission, goals: tuple[Goal, ...]) -> tuple[Goal, ...]:
    """A mission gives its primary's points once (CAMP-6)."""
    won = any(stage.won for stage in campaign.stages.filter(mission=mission))
    return tuple(replace(goal, points=0) if won and goal.primary else goal for goal in goals)


def setup_for(campaign: Campaign, mission: Mission, die: Die) -> Setup:
    party = tuple(slot.character.to_engine(slot.key) for slot in _squad(campaign))
    setup = setup_of(mission, die, party, campaign.house_rules)
    held = marks.holding(campaign) if setup.scenes else ()
    alone = campaign.masterless
    return replace(
        setup, goals=_worth(campaign, mission, setup.goals), marks=held, automatic=alone, stand_in=alone
    )


def _stage(planned: PlannedMission, number: int, form: str, status: str) -> Stage:
    mission = planned.mission
    stage = Stage(
        campaign=planned.campaign,
        number=number,
        form=form,
        status=status,
        mission=mission,
        name=mission.name,
        briefing=mission.briefing,
        board=mission.board,
        prestige_when=planned.campaign.house_rules.prestige_when,
    )
    stage.story = replace(mission.story, teaser="", prizes=())
    return stage


def _with_places(setup: Setup, prizes: list[Prize]) -> Setup:
    places = {prize.crate_key: prize.place for prize in prizes if prize.place}
    return replace(setup, labels=tuple((dict(setup.labels) | places).items()))


def _unit_pictures(mission: Mission, script: Script) -> dict[str, str]:
    """By the name that each has at the table."""
    named = [(wave.profile.name, wave.profile) for wave in mission.waves.select_related("profile")]
    named += [(str(ally), ally.profile) for ally in mission.allies.select_related("profile")]
    named += [(profile.name, profile) for profile in brought_by(script)]
    return {name: profile.picture for name, profile in named if profile.picture}


def start(planned: PlannedMission, number: int, *, die: Die = system_die) -> Stage:
    campaign = planned.campaign
    with changing(campaign):
        if stage := _opened_already(campaign, number, Stage.Form.BATTLE, planned.mission):
            return stage
        if reason := fit_of(planned).unwinnable:
            raise Refused(reason)
        mission = planned.mission
        script, prizes = script_of(mission), earning.at_stake(campaign, mission)
        setup = _with_places(marked(setup_for(campaign, mission, die), board_of(mission)), prizes)
        stage = _stage(planned, number, Stage.Form.BATTLE, Stage.Status.FIGHTING)
        stage.handouts, stage.handout_pictures = handouts_of(script), pictures_of(script)
        stage.unit_pictures = _unit_pictures(mission, script)
        try:
            stage.battle = open_battle(setup, die=die)
        except REFUSALS as refusal:
            raise Refused(describe(refusal)) from refusal
        stage.save()
        earning.copy_to(stage, prizes)
        grant_seats(campaign)
        return stage


def record_from_paper(planned: PlannedMission, number: int) -> Stage:
    """Opens a stage that was played on paper, at its end.

    All its secondaries are listed, since they were drawn at the table, and so are those that its scenes add.
    """
    campaign, mission = planned.campaign, planned.mission
    with changing(campaign):
        if stage := _opened_already(campaign, number, Stage.Form.PAPER, mission):
            return stage
        squad = _squad(campaign)
        table = table_for(mission, len(squad), campaign.house_rules)
        pool = secondaries_for(mission, table, len(squad)) if mission.secondaries_drawn else []
        added = added_goals(script_of(mission))
        secondaries = [secondary_goal(one, n) for n, one in enumerate([*pool, *added], 1)]
        stage = _stage(planned, number, Stage.Form.PAPER, Stage.Status.RECKONING)
        stage.secondaries_drawn = min(mission.secondaries_drawn, len(pool)) + len(added)
        stage.set_goals(_worth(campaign, mission, (*table.goals, *secondaries)))
        stage.save()
        for slot in squad:
            stage.participants.create(slot=slot)
        earning.copy_to(stage, earning.at_stake(campaign, mission))
        follow_the_road(stage)
        reconcile(stage)
        return stage


def open_epilogue(campaign: Campaign, number: int) -> Stage:
    """Finishes the campaign between stages, by the same page and job as the end of any stage."""
    with changing(campaign):
        if stage := _opened_already(campaign, number, Stage.Form.EPILOGUE, None):
            return stage
        stage = campaign.stages.create(
            number=number,
            form=Stage.Form.EPILOGUE,
            status=Stage.Status.RECKONING,
            finale=True,
            prestige_when=campaign.house_rules.prestige_when,
        )
        reconcile(stage)
        return stage


def discard(stage: Stage) -> None:
    with changing(stage.campaign):
        reload(stage)
        if not stage.discardable:
            raise Refused(_("This stage can no longer be discarded."))
        if stage.battle:
            set_seats(stage.battle, {})
            compact(stage.battle)
        stage.campaign.marks.filter(after_stage=stage.number).update(after_stage=stage.number - 1)
        stage.campaign.passages.filter(shown_after=stage.number).update(shown_after=stage.number - 1)
        stage.delete()


def send_in(master: Member, slot: PartySlot) -> None:
    """A late character joins the open battle, and acts from the next round."""
    with changing(master.campaign):
        stage = master.campaign.stages.filter(status=Stage.Status.FIGHTING).first()
        if stage is None or stage.battle is None:
            raise Refused(_("No battle is being fought."))
        if not PartySlot.objects.serving().filter(pk=slot.pk).update(resting=False):
            raise Refused(_("%(character)s has retired.") % {"character": slot})
        if slot.key in state_of(stage.battle).units:
            return
        arrival = Arrive(sheet=slot.character.to_engine(slot.key), role=Role.CHARACTER)
        try:
            play(stage.battle, Actor(MASTER, master.user), [arrival])
        except REFUSALS as refusal:
            raise Refused(describe(refusal)) from refusal
