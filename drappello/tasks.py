from campaign.aftermath.applying import BACK_UP
from drappello.backups.folder import Occasion, back_up
from jobs.services import handler


@handler(BACK_UP, atomic=False)
def back_up_after_a_stage() -> None:
    back_up(Occasion.STAGE)
