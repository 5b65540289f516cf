from jobs.services import handler
from missions.pictures import services, uses


@handler(services.SWEEP, atomic=False)
def sweep_pictures() -> None:
    uses.sweep()
