"""From an archive's records back to stages and what they owe."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext as _

from battles.restore import add_battle
from battles.store import unpack
from battles.validation import in_bounds
from campaign.aftermath.applying import hand_to_a_job
from campaign.aftermath.rewards import SIDES
from campaign.aftermath.rewards_due import is_spare, step_of
from campaign.archive.records import ParticipantRecord, RewardRecord, StageRecord
from campaign.archive.story import add_prizes, ending_in
from campaign.models import Campaign, Participant, PartySlot, Passage, Reward, Stage
from campaign.models.stages import ACCOUNT_LENGTH
from characters.models import Kind, TableRow, Weapon
from characters.outings import LINE_LENGTH
from characters.restore import clean_time, result_columns, storable
from characters.services.awards import asks
from common.forms.fields import LineField
from common.validation import clean_field, require
from engine import formats
from engine.data.battle import Ending
from engine.names import NAME_LENGTH
from jobs.imports import Import
from missions.models import BRIEFING_LENGTH, MOST_MARKERS, Mission
from missions.restore import clean_board
from missions.story.validation import clean_story
from stratagems.restore import clean_card

MOST_THROWS = 1000


def _text(thing: str, what: str, text: str, most: int) -> str:
    """Browsers count a line break as one character, and send two."""
    field = forms.CharField(label=what, max_length=most + text.count("\r\n"), required=False, strip=False)
    return str(clean_field(field, thing, text))


def _line(thing: str, what: str, text: str) -> str:
    return str(clean_field(LineField(label=what, max_length=LINE_LENGTH), thing, text))


def title(number: int, record: StageRecord) -> str:
    return str(Stage(number=number, form=record.form, name=record.name))


def _check_course(thing: str, record: StageRecord) -> None:
    fighting, battle = record.status == Stage.Status.FIGHTING, record.battle
    require(record.form in Stage.Form.values and record.status in Stage.Status.values, thing, "status")
    require(bool(battle) == (record.form == Stage.Form.BATTLE), thing, _("Battle"))
    require(fighting == bool(battle and not battle.closed), thing, "status")
    require(not (fighting and (record.participants or record.rewards)), thing, "status")
    require(record.ending in ("", *Ending), thing, "ending")
    # A stage on paper lists its mission's whole pool, however large.
    require(in_bounds(record.goals) and in_bounds(record.points), thing, _("Goals"))


def _board(thing: str, record: StageRecord, mission: Mission | None) -> str:
    if record.board is None:
        return mission.board if mission else ""
    return clean_board(thing, record.board)


def _prestige_when(thing: str, campaign: Campaign, record: StageRecord, state: bytes) -> str:
    """Version 1 does not say. There, a stage whose end is open has its rewards by the present rule."""
    if record.prestige_when is not None:
        require(record.prestige_when in ("campaign", "chapter"), thing, "prestige_when")
        return record.prestige_when
    if not record.finale and any(reward.kind == Kind.PRESTIGE for reward in record.rewards):
        return "chapter"
    as_fought = state and record.status in (Stage.Status.FIGHTING, Stage.Status.DONE)
    return (unpack(state) if as_fought else campaign).house_rules.prestige_when


def add_stage(
    into: Import,
    campaign: Campaign,
    number: int,
    record: StageRecord,
    mission: Mission | None,
    state: bytes,
    passages: Mapping[str, Passage],
) -> Stage:
    thing = title(number, record)
    _check_course(thing, record)
    require(in_bounds(record.handouts) and in_bounds(record.marks), thing, _("Scenes"))
    require(not record.mission if record.form == Stage.Form.EPILOGUE else mission, thing, "mission")
    ending = ending_in(passages, record.last_passage)
    require(not record.last_passage or (ending and record.finale), thing, "last_passage")
    require(not record.story.prizes and in_bounds(record.shown), thing, _("The story"))
    stage = Stage(
        campaign=campaign,
        number=number,
        form=record.form,
        status=record.status,
        mission=mission,
        name=_text(thing, "name", record.name, NAME_LENGTH),
        briefing=_text(thing, "briefing", record.briefing, BRIEFING_LENGTH),
        board=_board(thing, record, mission),
        handouts=record.handouts,
        marks=record.marks,
        handout_pictures=storable(record.handout_pictures, thing, _("Picture")),
        unit_pictures=storable(record.unit_pictures, thing, _("Picture")),
        shown_data=storable(record.shown, thing, _("Scenes")),
        last_passage=ending,
        prestige_when=_prestige_when(thing, campaign, record, state),
        account=_text(thing, "account", record.account, ACCOUNT_LENGTH),
        battle=add_battle(into, thing, record.battle, state) if record.battle else None,
        ending=record.ending,
        rounds=record.rounds,
        secondaries_drawn=record.secondaries_drawn,
        finale=record.finale,
        started_at=clean_time(record.started_at, thing, "started_at"),
    )
    stage.story = clean_story(thing, record.story)
    stage.set_goals(record.goals)
    require(stage.points == record.points, thing, "points")
    return into.add(stage)


def _handed_to(stage: Stage, slots: Mapping[str, PartySlot], record: RewardRecord) -> Weapon | None:
    thing, what = str(stage), _("Awards")
    if record.handed_to or record.removed:
        require(record.row and stage.status != Stage.Status.DONE, thing, what)
    if record.handed_to is None:
        return None
    bearer, key = record.handed_to
    require(bearer in slots and record.kind == Kind.MODIFICATION and not record.removed, thing, what)
    weapon = next((one for one in slots[bearer].character.weapons.all() if one.key == key), None)
    require(weapon, thing, what)
    return weapon


def _reward(stage: Stage, slots: Mapping[str, PartySlot], record: RewardRecord) -> Reward:
    thing, what, slot = str(stage), _("Awards"), slots[record.character]
    weapon = next((one for one in slot.character.weapons.all() if one.key == record.weapon), None)
    require(record.kind in Kind.values and 1 <= record.number <= MOST_MARKERS, thing, what)
    require(not record.weapon or (weapon and record.kind == Kind.MODIFICATION), thing, what)
    require(len(record.faces) <= MOST_THROWS and all(1 <= n <= SIDES for n in record.faces), thing, what)
    result = result_columns(thing, record.kind, record.row) if record.row else {}
    asked = asks(TableRow(**result)) if result else None
    require(not record.choice or (asked and record.choice in asked.choices), thing, what)
    require(not record.card or (asked and asked.card and not record.card.reinforces), thing, what)
    return Reward(
        stage=stage,
        slot=slot,
        kind=record.kind,
        number=record.number,
        weapon=weapon,
        weapon_name=_text(thing, what, record.weapon_name, NAME_LENGTH),
        faces=record.faces,
        by_server=record.by_server,
        choice=record.choice,
        card=record.card and formats.stored(clean_card(record.card)),
        handed_to=_handed_to(stage, slots, record),
        removed=record.removed,
        given_to=_text(thing, what, record.given_to, 2 * NAME_LENGTH + len(" · ")),
        note=_line(thing, what, record.note),
        **result,
    )


def _participant(stage: Stage, slot: PartySlot, record: ParticipantRecord) -> Participant:
    thing, what = str(stage), _("Best deeds")
    return Participant(
        stage=stage,
        slot=slot,
        died=record.died,
        crates=record.crates,
        logged=storable(record.logged, thing, what),
        line=_line(thing, what, record.line),
        felled_by=_line(thing, what, record.felled_by),
    )


def add_results(into: Import, stage: Stage, record: StageRecord, slots: Mapping[str, PartySlot]) -> None:
    """Writes a stage's participants and rewards. Dice that the server had yet to roll are due again."""
    thing = str(stage)
    fought = {participant.character for participant in record.participants}
    require(len(fought) == len(record.participants) and fought <= slots.keys(), thing, "parts")
    require(
        all(0 <= participant.crates <= MOST_MARKERS for participant in record.participants),
        thing,
        _("Weapon crates"),
    )
    dues = {(one.character, one.kind, one.number) for one in record.rewards}
    require(len(dues) == len(record.rewards) and all(due[0] in slots for due in dues), thing, _("Awards"))
    into.attach(_participant(stage, slots[one.character], one) for one in record.participants)
    into.attach(_reward(stage, slots, one) for one in record.rewards)
    add_prizes(into, stage, record, slots)


def resume_awards(campaign: Campaign) -> None:
    """Starts a new job for awards that were being applied when the archive was written."""
    for stage in campaign.stages.filter(status=Stage.Status.APPLYING):
        due = [reward for reward in stage.rewards.all() if not step_of(reward).settled]
        # Version 1 confirmed a stage with no die for the crate of a character that has no weapon.
        require(all(map(is_spare, due)), str(stage), _("Awards"))
        if due:
            campaign.stages.filter(pk=stage.pk).update(status=Stage.Status.RECKONING)
        else:
            hand_to_a_job(stage)
