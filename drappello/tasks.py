from campaign.aftermath.applying import BACK_UP
from drappello.backups.folder import Occasion
from drappello.backups.making import back_up
from jobs.services import handler


@handler(BACK_UP, atomic=False)
def back_up_after_a_stage(stage: int | None = None) -> None:
    back_up(Occasion.STAGE, stage)
