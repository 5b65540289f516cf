from campaign.models.campaigns import Campaign, Leg
from campaign.models.exports import Export
from campaign.models.party import Place, Proposal
from campaign.models.people import Member, Pass
from campaign.models.stages import Part, Reward, Stage

__all__ = [
    "Campaign",
    "Export",
    "Leg",
    "Member",
    "Part",
    "Pass",
    "Place",
    "Proposal",
    "Reward",
    "Stage",
]
