from campaign.models.campaigns import Campaign, Leg
from campaign.models.party import Place, Proposal
from campaign.models.people import Guess, Member, Pass
from campaign.models.stages import Part, Reward, Stage

__all__ = ["Campaign", "Guess", "Leg", "Member", "Part", "Pass", "Place", "Proposal", "Reward", "Stage"]
