"""A prize as one person's page shows it."""

from collections.abc import Iterable
from functools import cached_property

from campaign.aftermath.ceremony import About, Step, steps_told
from campaign.models import Member, Stage, StagePrize
from campaign.prizes.services import may_take
from campaign.prizes.takers import Taker, chosen, takers
from campaign.story.addresses import Address, for_members
from missions.story import words
from missions.story.data import PrizeKind


class PrizeCard:
    """With no `member` it is for the shared screen."""

    def __init__(self, won: StagePrize, member: Member | None, address: Address) -> None:
        self.won, self.prize, self._member = won, won.prize, member
        own = member is not None and (member.is_master or (won.slot and won.slot.belongs_to(member)))
        self.hidden = self.prize.secret and not own
        self.picture = "" if self.hidden else address(self.prize.picture)
        self.name, self.does = words.name_of(self.prize), words.what_it_does(self.prize)
        self.kind, self.where = words.KINDS[self.prize.kind], words.how_it_is_earned(self.prize)

    @property
    def is_open(self) -> bool:
        """Whether a choice can still be made."""
        stage = self.won.stage
        waits = stage.status == Stage.Status.DONE and not stage.campaign.finished
        return (
            self._member is not None
            and not self.won.given
            and (waits or stage.status == Stage.Status.RECKONING)
        )

    @cached_property
    def settled(self) -> bool:
        return self.won.given or self.won.declined or self.won.is_for_all or chosen(self.won) is not None

    @cached_property
    def takers(self) -> list[Taker]:
        member = self._member
        if not (member and self.is_open and self.won.earned) or self.settled:
            return []
        return [one for one in takers(self.won) if may_take(member, self.won, one.slot)]

    @property
    def can_leave(self) -> bool:
        member, won = self._member, self.won
        return bool(
            member and self.is_open and won.slot and not won.is_for_all and may_take(member, won, won.slot)
        )

    @property
    def needs_a_scar(self) -> bool:
        return self.prize.kind == PrizeKind.HEALING


def known_to(member: Member | None, stage: Stage) -> list[StagePrize]:
    """Nobody but a master knows of one until the ceremony has told it."""
    prizes = list(stage.prizes.select_related("slot__character"))
    if not prizes or (member and member.is_master):
        return prizes
    told = steps_told(stage)
    return [won for won in prizes if won.earned and told(Step(About.PRIZE, prize=won))]


def cards_of(prizes: Iterable[StagePrize], member: Member | None, address: Address) -> list[PrizeCard]:
    """A master also has the crates that nobody opened. Others have nothing of what was declined."""
    master = member is not None and member.is_master
    return [
        PrizeCard(won, member, address)
        for won in prizes
        if (won.earned and (master or not won.declined))
        or (master and won.prize.crate and won.stage.status == Stage.Status.RECKONING)
    ]


def waiting_for(member: Member) -> list[PrizeCard]:
    """Those of earlier stages that nobody has been given."""
    waiting = StagePrize.objects.waiting().filter(stage__campaign=member.campaign_id)
    cards = cards_of(
        waiting.select_related("stage__campaign", "slot"), member, for_members(member.campaign_id)
    )
    return [card for card in cards if not card.hidden or card.takers]
