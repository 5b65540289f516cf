"""Importing an archive as a new campaign."""

import hashlib
import re
from itertools import pairwise

import msgspec
from django.db import DataError, IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from battles.restore import check_battle
from campaign.aftermath.earlier_careers import WORK_OUT
from campaign.archive import reading, stages, story
from campaign.archive.records import Archive, SlotRecord
from campaign.home.forms import NewCampaignForm
from campaign.models import Campaign, Member, PartySlot, PlannedMission, Stage
from campaign.party.rebuilding.sheets import rebuild
from campaign.party.veterans import kept_copies
from campaign.people.seats import grant_seats
from campaign.stages.planned_missions import MOST_MISSIONS
from characters.archive import character_record
from characters.models import Kind, Table
from characters.restore import add_character, add_table, check_sheet, clean_time
from characters.services.tables import standard_table
from common.validation import InvalidRecord, at_most, cleaned, require, shape_fault
from engine.data.setup import HouseRules
from engine.data.stats import MOST_CHARACTERS
from jobs.imports import Import, importing
from jobs.services import enqueue
from missions.models import Mission
from missions.packs.reading import STORY
from missions.packs.services import add_unless_held
from missions.pictures.services import add_pictures, check_pictures
from missions.restore import add_mission
from rulebook.extras.restore import check_modules

MOST_SLOTS = 1000
MOST_STAGES = 10_000
_SLOT_KEY = re.compile(r"pg([1-9][0-9]{0,3})")


def _number(whole: Archive, slot: SlotRecord) -> int:
    if key := _SLOT_KEY.fullmatch(slot.key):
        return int(key[1])
    raise InvalidRecord(whole.name, _("The party"))


def _check_outline(whole: Archive) -> None:
    name, party, played = whole.name, _("The party"), whole.stages
    at_most(MOST_SLOTS, len(whole.party), name, party)
    at_most(MOST_CHARACTERS, sum(not slot.retired for slot in whole.party), name, party)
    at_most(MOST_MISSIONS, len(whole.missions), name, "missions")
    at_most(MOST_STAGES, len(played), name, "stages")
    require(all(_number(whole, a) < _number(whole, b) for a, b in pairwise(whole.party)), name, party)
    require(len({planned.key for planned in whole.missions}) == len(whole.missions), name, "missions")
    require(all(1 <= planned.chapter <= MOST_MISSIONS for planned in whole.missions), name, "chapter")
    require(all(stage.key == f"stage{n}" for n, stage in enumerate(played, 1)), name, "stages")
    over = played if whole.finished else played[:-1]
    require(all(stage.status == Stage.Status.DONE for stage in over), name, "stages")
    require(sorted(table.kind for table in whole.tables) == sorted(Kind.values), name, _("Tables"))


def _rules(whole: Archive) -> object:
    try:
        rules = msgspec.convert(whole.house_rules, HouseRules)
    except msgspec.ValidationError as error:
        raise InvalidRecord(
            whole.name, _("House rules"), ": ".join(filter(None, shape_fault(error)))
        ) from error
    check_modules(whole.name, rules)
    return msgspec.to_builtins(rules)


def _add_missions(into: Import, whole: Archive) -> dict[str, Mission]:
    """A pack's missions join the library as those of any pack do. An archive's are its own."""
    written = [planned.mission for planned in whole.missions]
    added = (
        (mission for mission, _new in add_unless_held(into, written))
        if whole.format == STORY
        else (add_mission(into, record) for record in written)
    )
    return dict(zip((planned.key for planned in whole.missions), added, strict=True))


def _add_party(
    into: Import, campaign: Campaign, whole: Archive, sources: dict[str, str]
) -> dict[str, PartySlot]:
    return {
        slot.key: into.add(
            PartySlot(
                campaign=campaign,
                character=add_character(into, slot.character, lambda key: sources.get(key, "")),
                number=_number(whole, slot),
                resting=slot.resting,
                retired=slot.retired,
                current=not whole.finished,
            )
        )
        for slot in whole.party
    }


def _set_tables(campaign: Campaign, tables: dict[str, Table]) -> None:
    campaign.modifications = tables[Kind.MODIFICATION]
    campaign.scars, campaign.prestige = tables[Kind.SCAR], tables[Kind.PRESTIGE]


def _rebuild_sheets(campaign: Campaign) -> None:
    """The earlier values come from the file's history, which may hold anything."""
    try:
        rebuild(campaign)
    except (DataError, IntegrityError, OverflowError, ValueError) as error:
        raise InvalidRecord(campaign.name, _("History")) from error
    for character in kept_copies(campaign):
        check_sheet(character_record(character))


def _add_campaign(into: Import, campaign: Campaign, whole: Archive, states: dict[int, bytes]) -> None:
    """Until its last step it is a deleted campaign with no members, which nothing shows."""
    tables = {record.kind: add_table(into, record) for record in whole.tables}
    # The standard tables may not have been made yet, and an import that fails must not leave them behind.
    stand_in = into.add(Table(kind=Kind.SCAR))
    _set_tables(campaign, dict.fromkeys(tables, stand_in))
    campaign.deleted_at = timezone.now()
    # A failed import is discarded in reverse, so the missions come before the campaign that lists them.
    missions = _add_missions(into, whole)
    into.add(campaign)
    into.attach(
        PlannedMission(
            campaign=campaign,
            mission=missions[one.key],
            chapter=one.chapter,
            position=position,
            skipped=one.skipped,
        )
        for position, one in enumerate(whole.missions, 1)
    )
    passages = story.add_passages(into, campaign, whole)
    played = {
        one.key: stages.add_stage(
            into, campaign, n, one, missions.get(one.mission), states.get(n, b""), passages
        )
        for n, one in enumerate(whole.stages, 1)
    }
    slots = _add_party(into, campaign, whole, {key: stage.source for key, stage in played.items()})
    for record in whole.stages:
        stages.add_results(into, played[record.key], record, slots)
    story.join_up(into, campaign, whole, passages, slots)
    add_pictures(into, whole.named_pictures, whole.pictures)

    into.hand_over()
    _set_tables(campaign, {kind: table or standard_table(kind) for kind, table in tables.items()})
    campaign.owner, campaign.deleted_at = into.owner, None
    campaign.save()
    stand_in.delete()
    if whole.version == 1 and whole.finished:
        _rebuild_sheets(campaign)
    if into.owner:
        campaign.members.create(user=into.owner, role=Member.Role.MASTER)
    grant_seats(campaign)
    stages.resume_awards(campaign)
    if any(one.logged is None for stage in whole.stages for one in stage.participants):
        enqueue(WORK_OUT, {"campaign": campaign.pk})


def _made_already(owner: User | None, campaign: Campaign) -> Campaign | None:
    sent = Campaign.objects.filter(owner=owner, name=campaign.name, form_key=campaign.form_key)
    return sent.first() if owner and campaign.form_key else None


def import_archive(owner: User | None, data: bytes, key: str = "", *, masterless: bool = False) -> Campaign:
    """It also takes a campaign's pack, which may be played `masterless`.

    All or nothing. The same file sent again with the same `key` makes one campaign. Raises `Refused`.
    """
    whole = reading.read(data)
    name = cleaned(NewCampaignForm, whole.name, name=whole.name)["name"]
    _check_outline(whole)
    check_pictures(name, whole.named_pictures, whole.pictures)
    campaign = Campaign(
        name=name,
        rules=_rules(whole),
        finished=whole.finished,
        admits_each=whole.admits_each,
        masterless=whole.masterless or (masterless and whole.format == STORY),
        takeovers_data=msgspec.to_builtins(whole.takeovers),
        form_key=key and hashlib.sha256(key.encode() + hashlib.sha256(data).digest()).hexdigest()[:32],
        created_at=clean_time(whole.created_at, whole.name, "created_at"),
    )
    numbered = enumerate(whole.stages, 1)
    states = {n: check_battle(stages.title(n, one), one.battle) for n, one in numbered if one.battle}
    with importing(owner, numbering=whole.format == STORY) as into:
        if earlier := _made_already(owner, campaign):
            return earlier
        _add_campaign(into, campaign, whole, states)
    return campaign


def refusal_of(file: str, reason: object) -> str:
    return _("Nothing was imported from “%(file)s”. %(reason)s") % {"file": file, "reason": reason}
