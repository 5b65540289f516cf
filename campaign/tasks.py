from campaign.aftermath import applying, rewards
from campaign.dice import die_from
from campaign.history import background
from campaign.home import deleting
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


@handler(deleting.PURGE)
def purge(campaign: int) -> None:
    deleting.purge(campaign)
