"""Careers and the sequel. A career's words are in the caller's language."""

from msgspec import Struct
from msgspec.structs import astuple

from accounts.api.endpoints import endpoint
from campaign.access import organiser_of
from campaign.api.home import CampaignView, campaign_view
from campaign.api.party import seen_slot
from campaign.history.careers import Stake, standing
from campaign.home import sequels
from campaign.models import Member, PartySlot
from characters.careers import CareerStage, Totals
from characters.models import Award, Kind
from characters.outings import Deeds, Occasion
from rulebook.blows import Blow


class CareerTotals(Struct):
    stages: int
    victories: int
    deaths: int
    kills: int
    dealt: int
    taken: int
    healing: int


class CareerStageView(Struct):
    """`deeds` is null for a stage with no log. `earned` has the names of its awards."""

    number: int
    mission: str
    won: bool
    died: bool
    best: str
    deeds: Deeds | None
    blow: Blow | None
    earned: list[str]


class CareerPart(Struct):
    campaign: str
    totals: CareerTotals
    stages: list[CareerStageView]


class AwardView(Struct):
    """`story` has its `occasion` and its mission in words. `note` is its player's line."""

    kind: Kind
    rule: str
    name: str
    weapon: str
    occasion: Occasion | None
    story: str
    note: str


class CareerView(Struct):
    """Across all the character's campaigns, up to this one. `prestige` says if this one's is at stake."""

    totals: CareerTotals
    campaigns: list[CareerPart]
    awards: list[AwardView]
    rank: int
    prestige: Stake
    biography: str


def _totals(totals: Totals) -> CareerTotals:
    return CareerTotals(totals.stages, totals.victories, totals.deaths, *astuple(totals.deeds))


def _stage(stage: CareerStage) -> CareerStageView:
    fought, outing, earned = stage.fought, stage.fought.outing, [one.name for one in stage.earned]
    return CareerStageView(
        fought.stage, fought.mission, fought.won, fought.died, outing.best, outing.deeds, outing.blow, earned
    )


def _award(award: Award, weapon: str) -> AwardView:
    return AwardView(
        Kind(award.kind), award.rule, award.name, weapon, award.occasion, award.story(), award.note
    )


@endpoint(seen_slot)
def read_career(slot: PartySlot) -> CareerView:
    own, weapons = standing(slot), slot.character.weapon_names()
    return CareerView(
        totals=_totals(own.career.totals),
        campaigns=[
            CareerPart(own.title(part), _totals(part.totals), list(map(_stage, part.stages)))
            for part in own.career.parts
        ],
        awards=[_award(award, weapons.get(award.weapon_id, "")) for award in own.awards],
        rank=own.rank.level,
        prestige=own.stake,
        biography=slot.character.biography,
    )


@endpoint(organiser_of, 201)
def begin_sequel(master: Member) -> CampaignView:
    """Of a finished campaign. If it has a sequel already, that one is the answer."""
    sequel, _busy = sequels.begin(master)
    return campaign_view(sequel.members.get(user=master.user))
