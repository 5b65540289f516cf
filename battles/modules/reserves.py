"""Placing the groups before the battle, and those that are still off the table."""

from typing import NamedTuple

from battles.modules import Screen, Slot, fills
from battles.pages.buttons import Button, encode, plain
from engine.data.commands import Use
from engine.modules.off_table.deployment import DEPLOYED, DEPLOYMENT, DEPLOYS, STARTS
from engine.modules.off_table.views import PlacedGroup, ReservesView
from engine.modules.reserves import RESERVES
from engine.views.battle import BattleView
from engine.views.prompts import PickView, QuestionView
from engine.views.units import Who
from rulebook.log_lines import name
from rulebook.modules import phrase


class Row(NamedTuple):
    """A group with its buttons. The one for where it already is has no command."""

    key: str
    names: str
    state: str
    buttons: list[Button]
    whos: list[Who]


class Groups(NamedTuple):
    rows: list[Row]
    reserves: ReservesView


def asks(view: BattleView, rule: str) -> bool:
    return isinstance(view.prompt, QuestionView | PickView) and view.prompt.rule == rule


def whos(view: BattleView, keys: tuple[str, ...]) -> list[Who]:
    return [view.units[key].who for key in keys]


def roll_call(view: BattleView, keys: tuple[str, ...]) -> str:
    """A group's names, with those of one name together: "Raider 1, 2, 3"."""
    called = whos(view, keys)
    return ", ".join(
        str(who.number) if who.number and before and before.name == who.name else name(who)
        for before, who in zip([None, *called], called, strict=False)
    )


def _row(screen: Screen, group: PlacedGroup) -> Row:
    first, now = group.units[0], group.reserve or DEPLOYED
    moves = {
        use.choice: option
        for option in screen.options
        if isinstance(use := plain(option), Use) and (use.rule, use.unit) == (DEPLOYMENT, first)
    }
    buttons = []
    for start in STARTS if moves else ():
        label, option = phrase(f"starts_as.{start}"), moves.get(start)
        if option is None and start != now:
            continue
        confirm = phrase("reserves.ground_it") if option and option.objection else ""
        value = encode(option.command) if option else ""
        buttons.append(Button(label, value, "small", confirm=confirm, pressed=start == now))
    return Row(
        first,
        roll_call(screen.view, group.units),
        phrase(f"starts_as.{now}"),
        buttons,
        whos(screen.view, group.units),
    )


def placing(screen: Screen, reserves: ReservesView) -> Groups | None:
    if not asks(screen.view, DEPLOYS):
        return None
    return Groups([_row(screen, group) for group in reserves.groups], reserves)


def waiting(screen: Screen, reserves: ReservesView) -> Groups | None:
    rows = [_row(screen, group) for group in reserves.groups if group.reserve]
    return Groups(rows, reserves) if rows and not asks(screen.view, DEPLOYS) else None


@fills(RESERVES, Slot.ANSWERS, "deployment.html")
def _deployment(screen: Screen) -> Groups | None:
    return placing(screen, screen.view.modules[RESERVES])


@fills(RESERVES, Slot.PANEL, "reserves.html")
def _panel(screen: Screen) -> Groups | None:
    return waiting(screen, screen.view.modules[RESERVES])
