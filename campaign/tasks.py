from campaign.aftermath import applying, earlier_careers, rewards
from campaign.changes import changing_any
from campaign.dice import die_from
from campaign.history import background
from campaign.home import deletion
from campaign.people import sharing
from jobs.services import handler


@handler(rewards.ROLL)
def roll_reward(reward: int, asked: int, seed: int | None = None) -> None:
    rewards.roll(reward, asked, die_from(seed))


@handler(applying.APPLY)
def apply_stage(stage: int, attempt: int) -> None:
    applying.apply(stage, attempt)


@handler(background.WRITE, atomic=False)
def write_export(export: int) -> None:
    background.write(export)


@handler(earlier_careers.WORK_OUT, atomic=False)
def work_out_careers(campaign: int) -> None:
    earlier_careers.work_out(campaign)


@handler(deletion.PURGE, atomic=False)
def purge(campaign: int) -> None:
    deletion.purge(campaign)


@handler("campaign.take_copies")
def take_copies(campaign: int) -> None:
    """Copies the missions of masters who were removed under format 1. A migration asks for it."""
    with changing_any(campaign) as found:
        if found:
            sharing.take_copies(found)
