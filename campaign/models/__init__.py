from campaign.models.campaigns import Campaign, PlannedMission
from campaign.models.exports import Export
from campaign.models.party import PartySlot, Proposal
from campaign.models.people import Member, Pass
from campaign.models.prizes import StagePrize
from campaign.models.stages import Participant, Reward, Stage
from campaign.models.story import Mark, Passage

__all__ = [
    "Campaign",
    "Export",
    "Mark",
    "Member",
    "Participant",
    "PartySlot",
    "Pass",
    "Passage",
    "PlannedMission",
    "Proposal",
    "Reward",
    "Stage",
    "StagePrize",
]
