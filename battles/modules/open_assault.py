from dataclasses import replace

from battles.modules import Screen, Slot, fills
from battles.pages.buttons import Button, button, toggle
from engine.data.base import Side
from engine.data.commands import Measure, Use
from engine.data.prompts import ALSO_CHARGED
from engine.modules.open_assault.overwatch import OVERWATCH
from engine.modules.open_assault.pressing_on import PRESS_ON
from engine.modules.open_assault.traits import OPEN_ASSAULT
from engine.views.prompts import ThrowView
from rulebook.log_lines import name
from rulebook.names import rule_name


def _offered(screen: Screen, rule: str) -> list[tuple[Use, Button]]:
    return [
        (use, button(screen.view, option, "small"))
        for option in screen.options
        if isinstance(use := option.command, Use) and use.rule == rule
    ]


@fills(OPEN_ASSAULT, Slot.REACTION, "open_overwatch.html")
def _overwatch(screen: Screen) -> dict[str, object] | None:
    view = screen.view
    shots = [(view.units[use.unit].who, shot) for use, shot in _offered(screen, OVERWATCH)]
    if not shots:
        return None
    return {
        "shots": [
            replace(shot, label=f"{rule_name(OVERWATCH)} · {name(who)}", css="strike") for who, shot in shots
        ],
        "automatic": view.referee and not view.master and any(who.side == Side.ENEMY for who, _shot in shots),
    }


@fills(OPEN_ASSAULT, Slot.THROW, "open_charge.html")
def _charge(screen: Screen) -> dict[str, object] | None:
    view, throw = screen.view, screen.view.prompt
    if not isinstance(throw, ThrowView):
        return None
    if throw.rule == PRESS_ON:
        return {"discipline": view.modules[OPEN_ASSAULT].discipline}
    targets = [
        toggle(name(view.units[fact.unit].who), Measure({fact.key: 1 - fact.value}), on=bool(fact.value))
        for fact in throw.facts
        if fact.name == ALSO_CHARGED
    ]
    return {"targets": targets} if targets else None


@fills(OPEN_ASSAULT, Slot.TURN, "open_press_on.html")
def _press_on(screen: Screen) -> list[Button]:
    units = screen.view.units
    return [replace(one, label=name(units[use.target].who)) for use, one in _offered(screen, PRESS_ON)]
