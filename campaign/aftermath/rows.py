"""The end of a stage as its page shows it."""

from dataclasses import dataclass

from campaign.aftermath.rewards import cards_for
from campaign.aftermath.rewards_due import Step, is_spare, row_of, rows_left, step_of
from campaign.models import Member, Participant, PartySlot, Reward, Stage
from campaign.party.roster import portrait_url
from characters.models import Kind, TableRow, Weapon
from characters.services.awards import asks
from engine.data.cards import Card
from jobs.models import Job
from rulebook.names import choice_name


@dataclass(frozen=True)
class Due:
    reward: Reward
    step: Step
    member: Member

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

    def choices(self) -> list[tuple[str, str]]:
        return [(choice, choice_name(choice)) for choice in asks(row_of(self.reward)).choices]

    def cards(self) -> list[tuple[int, Card]]:
        cards = cards_for(self.reward, self.member) if asks(row_of(self.reward)).card else []
        return [(card.pk, card.to_engine()) for card in cards]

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

    @property
    def waiting(self) -> bool:
        return not all(due.step.settled for due in self.dues)


def _due(stage: Stage, reward: Reward, member: Member) -> Due:
    if stage.status == Stage.Status.RECKONING:
        return Due(reward, step_of(reward), member)
    return Due(reward, Step.READY if reward.rule else Step.NOTHING, member)


def rows(stage: Stage, member: Member) -> list[Row]:
    """A row for each character.

    A player's own characters come first. After paper, the master also sees those marked as absent.
    """
    participants = {participant.slot_id: participant for participant in stage.participants.all()}
    dues = [
        _due(stage, one, member) for one in stage.rewards.select_related("job", "weapon", "slot__character")
    ]
    calling_roll = (
        member.is_master and stage.form == Stage.Form.PAPER and stage.status == Stage.Status.RECKONING
    )
    found = []
    for slot in stage.campaign.slots.with_sheets():
        own = [due for due in dues if due.reward.slot_id == slot.pk]
        if own or slot.pk in participants or (calling_roll and not slot.retired):
            found.append(
                Row(slot, portrait_url(slot), participants.get(slot.pk), own, slot.answers_to(member))
            )
    return sorted(found, key=lambda row: not row.mine)
