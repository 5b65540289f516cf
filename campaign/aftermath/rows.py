"""The end of a stage as its page shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from campaign.aftermath.previews import Preview, preview, takers
from campaign.aftermath.rewards import can_withdraw, cards_for
from campaign.aftermath.rewards_due import Step, is_spare, row_of, rows_left, step_of
from campaign.models import Member, Participant, PartySlot, Reward, Stage
from campaign.party.roster import portrait_url
from characters.careers import Rank, rank_of
from characters.models import Kind, TableRow, Weapon
from characters.services.awards import asks
from engine.data.cards import Card
from jobs.models import Job
from rulebook.names import choice_name


@dataclass(frozen=True)
class Due:
    reward: Reward
    step: Step
    member: Member | None
    # None until the reward is settled, and once its stage is history.
    preview: Preview | None = None

    @cached_property
    def takers(self) -> list[Weapon]:
        """The weapons to offer a modification to, if it does nothing where it was found."""
        reward = self.reward
        wasted = reward.given_to or (self.preview and self.preview.idle)
        return takers(reward.stage, reward) if wasted and reward.kind == Kind.MODIFICATION else []

    @property
    def to_give_away(self) -> bool:
        return not self.reward.given_to and bool(self.takers)

    @property
    def can_withdraw(self) -> bool:
        return can_withdraw(self.reward)

    def weapons(self) -> list[Weapon]:
        """The weapons to choose among, while the choice is open and there is more than one."""
        reward = self.reward
        if reward.kind != Kind.MODIFICATION or reward.faces or self.step == Step.ROLLING:
            return []
        weapons = list(reward.slot.character.weapons.all())
        return [] if reward.weapon and len(weapons) == 1 else weapons

    def faces(self) -> list[tuple[TableRow, bool]]:
        """Each row of the table, and whether it would be rolled again."""
        left = rows_left(self.reward)
        return [
            (row, row not in left) for row in self.reward.stage.campaign.table(self.reward.kind).rows.all()
        ]

    @property
    def landed(self) -> int:
        """The face that gave the result, or 0."""
        return int(self.reward.faces[-1]) if self.reward.rule and self.reward.faces else 0

    def choices(self) -> list[tuple[str, str]]:
        return [(choice, choice_name(choice)) for choice in asks(row_of(self.reward)).choices]

    def cards(self) -> list[tuple[int, Card]]:
        cards = cards_for(self.reward, self.member) if self.member and asks(row_of(self.reward)).card else {}
        return [(card.pk, taken) for card, taken in cards.items()]

    def offered(self) -> list[int]:
        return list(self.reward.offered.values_list("pk", flat=True))

    @property
    def spare(self) -> bool:
        return not self.reward.weapon_name and self.step != Step.NOTHING and is_spare(self.reward)

    @property
    def failed(self) -> bool:
        return self.reward.job is not None and self.reward.job.status == Job.Status.FAILED


@dataclass(frozen=True)
class Row:
    slot: PartySlot
    portrait: str
    participant: Participant | None
    dues: list[Due]
    mine: bool
    # With what this stage gives.
    rank: Rank

    @property
    def waiting(self) -> bool:
        return not all(due.step.settled for due in self.dues)

    @property
    def to_give_away(self) -> bool:
        return any(due.to_give_away for due in self.dues)

    @property
    def rolls(self) -> list[Due]:
        return [due for due in self.dues if due.reward.kind != Kind.PRESTIGE]

    @property
    def honours(self) -> list[Due]:
        return [due for due in self.dues if due.reward.kind == Kind.PRESTIGE]


def _dues(stage: Stage, slots: list[PartySlot], member: Member | None) -> Iterator[Due]:
    rewards = list(stage.rewards.select_related("job", "weapon", "handed_to__character", "slot__character"))
    party = {slot.character_id: slot.character for slot in slots}
    reckoning = stage.status == Stage.Status.RECKONING
    for reward in rewards:
        step = step_of(reward) if reckoning else Step.READY if reward.rule else Step.NOTHING
        # A finished campaign's sheets no longer change, so its prestige can still be shown on them.
        shown = reckoning or (stage.finale and reward.kind == Kind.PRESTIGE)
        previewed = shown and step == Step.READY and not reward.removed
        yield Due(reward, step, member, preview(stage, reward, rewards, party) if previewed else None)


def _rank(stage: Stage, slot: PartySlot, dues: list[Due]) -> Rank:
    rank = rank_of(slot.character)
    gained = next((due.reward for due in dues if due.reward.kind == Kind.PRESTIGE and due.reward.rule), None)
    return Rank(rank.level + 1, gained.name) if gained and stage.status != Stage.Status.DONE else rank


def rows(stage: Stage, member: Member | None) -> list[Row]:
    """A row for each character. With no member, they are for the shared screen.

    A player's own characters come first. After paper, the master also sees those marked as absent.
    """
    participants = {participant.slot_id: participant for participant in stage.results}
    slots = list(stage.campaign.slots.with_sheets())
    dues, found = list(_dues(stage, slots, member)), []
    on_paper = stage.form == Stage.Form.PAPER and stage.status == Stage.Status.RECKONING
    for slot in slots:
        own = [due for due in dues if due.reward.slot_id == slot.pk]
        if own or slot.pk in participants or (member and member.is_master and on_paper and not slot.retired):
            portrait = portrait_url(slot, "" if member else stage.campaign.screen)
            mine = member is not None and slot.is_settled_by(member)
            found.append(Row(slot, portrait, participants.get(slot.pk), own, mine, _rank(stage, slot, own)))
    return sorted(found, key=lambda row: not (member and row.slot.answers_to(member)))
