from campaign.models.campaigns import Campaign, PlannedMission
from campaign.models.exports import Export
from campaign.models.party import PartySlot, Proposal
from campaign.models.people import Member, Pass
from campaign.models.stages import Participant, Reward, Stage

__all__ = [
    "Campaign",
    "Export",
    "Member",
    "Participant",
    "PartySlot",
    "Pass",
    "PlannedMission",
    "Proposal",
    "Reward",
    "Stage",
]
