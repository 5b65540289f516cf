"""A squad's models, on the card of an attack against it."""

from typing import Any

from battles.modules import Screen, Slot, fills
from battles.pages.buttons import toggle
from engine.data.commands import Use
from engine.modules.formation.arranging import FormationView
from engine.modules.nearest_first import NEAREST_FIRST
from engine.modules.spread import SPREAD
from rulebook.modules import phrase


@fills(NEAREST_FIRST, Slot.THROW, "formation.html")
@fills(SPREAD, Slot.THROW, "formation.html")
def _formation(screen: Screen) -> dict[str, Any] | None:
    squad = next((one for one in screen.view.modules.values() if isinstance(one, FormationView)), None)
    commands = (option.command for option in screen.options)
    uses = {
        use.choice: use for use in commands if isinstance(use, Use) and use.rule in (NEAREST_FIRST, SPREAD)
    }
    if not (squad and uses):
        return None
    models = sorted(squad.models, key=lambda model: model.number)
    rows = [
        (
            phrase(f"formation.{mark}"),
            [toggle(str(m.number), uses[f"{mark}:{m.number}"], on=mark in m.marks) for m in models],
        )
        for mark in squad.marks
    ]
    return {"squad": squad, "rows": rows}
