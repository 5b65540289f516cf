"""The kits of a campaign: a mission's, a stage's, and the party's alone."""

from msgspec.structs import replace

import engine
from battles.models import Battle
from battles.store import state_of
from campaign.models import Campaign, PartySlot, Stage
from engine.data.commands import SPECTATOR
from engine.data.sheet import Sheet
from missions.boards.data import decode
from missions.models import Mission
from missions.needs.gathering import Needs, needs_in_battle, needs_of_mission
from missions.needs.miniatures import Miniatures, Part
from missions.printing.kit.pages import Kit
from missions.printing.kit.pictures import Likenesses, likenesses_in

# Nobody holds a master's sheet of later arrivals. The count is fixed, so that it tells nothing.
SPARES_WITH_NO_MASTER = 10


def party_of(campaign: Campaign) -> tuple[Sheet, ...]:
    """Those who will play the next stage."""
    squad = campaign.slots.serving().filter(resting=False).with_sheets()
    return tuple(slot.character.to_engine(slot.key) for slot in squad)


def _likenesses(campaign: Campaign, mission: Mission | None) -> Likenesses:
    characters = {slot.key: slot.character for slot in campaign.slots.select_related("character")}
    return {**(likenesses_in(mission) if mission else {}), **characters}


def mission_kit(campaign: Campaign, mission: Mission) -> Kit:
    party, rules = party_of(campaign), campaign.house_rules
    players, masters = (needs_of_mission(mission, party, rules, secrets=secrets) for secrets in (False, True))
    return Kit(mission.name, _likenesses(campaign, mission), players, masters)


def stage_needs(stage: Stage, battle: Battle) -> Needs:
    view = engine.view(state_of(battle), SPECTATOR)
    return needs_in_battle(view, decode(stage.board) if stage.board else None)


def stage_kit(stage: Stage, battle: Battle) -> Kit:
    needs = stage_needs(stage, battle)
    if stage.campaign.masterless:
        needs = replace(
            needs, units=[*needs.units, *[Miniatures(Part.SPARE, "", "")] * SPARES_WITH_NO_MASTER]
        )
    return Kit(str(stage), _likenesses(stage.campaign, stage.mission), needs)


def party_kit(campaign: Campaign, slots: list[PartySlot]) -> Kit:
    units = [Miniatures(Part.CHARACTER, slot.character.name, slot.key) for slot in slots]
    return Kit(campaign.name, _likenesses(campaign, None), Needs(units, modules=campaign.house_rules.modules))
