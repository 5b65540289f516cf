"""The groups to activate, the master's discards, and moving and shooting in either order."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.modules import Screen, Slot, fills
from battles.modules.reserves import asks, roll_call, whos
from battles.pages.buttons import Button, encode
from engine.data.base import Side
from engine.data.commands import Answer, Choose, Use
from engine.modules.battlegroups import BATTLEGROUPS
from engine.modules.battlegroups.activation import ACTIVATES
from engine.modules.battlegroups.hand import DISCARDS
from engine.modules.battlegroups.manoeuvre import FIRE_ON_THE_MOVE, LATE_MOVE
from engine.modules.battlegroups.views import GroupsView, GroupView, Standing
from engine.views.battle import BattleView
from engine.views.prompts import PickView
from engine.views.units import Who
from rulebook.log_lines import inches
from rulebook.modules import phrase


class Row(NamedTuple):
    names: str
    standing: Standing
    words: str
    whos: list[Who]


class Force(NamedTuple):
    side: Side
    command: int
    rows: list[Row]


class Choices(NamedTuple):
    """Buttons for the open question.

    The `secret` ones name the master's cards, or tell of a hidden unit's weapons.
    """

    open: list[Button]
    secret: list[Button]


def _groups(screen: Screen) -> GroupsView:
    groups: GroupsView = screen.view.modules[BATTLEGROUPS]
    return groups


def _named(view: BattleView, group: GroupView) -> str:
    units = roll_call(view, group.units)
    return _("Group %(n)s: %(units)s") % {"n": group.number, "units": units} if group.number else units


@fills(BATTLEGROUPS, Slot.INITIATIVE, "command.html")
def _command(screen: Screen) -> GroupsView:
    return _groups(screen)


@fills(BATTLEGROUPS, Slot.PANEL, "battlegroups.html")
def _panel(screen: Screen) -> list[Force]:
    view, groups = screen.view, _groups(screen)

    def rows(side: Side) -> list[Row]:
        own = (group for group in groups.groups if group.side == side)
        return [
            Row(_named(view, g), g.standing, phrase(f"battlegroups.{g.standing.value}"), whos(view, g.units))
            for g in own
        ]

    commands = {Side.SQUAD: groups.squad_command, Side.ENEMY: groups.enemy_command}
    return [] if view.ending else [Force(side, command, rows(side)) for side, command in commands.items()]


@fills(BATTLEGROUPS, Slot.ANSWERS, "group_answers.html")
def _answers(screen: Screen) -> Choices | None:
    view, prompt = screen.view, screen.view.prompt
    if isinstance(prompt, PickView) and prompt.rule == ACTIVATES and prompt.mine:
        by_unit = {key: group for group in _groups(screen).groups for key in group.units}
        buttons = [
            Button(_named(view, by_unit[who.key]), encode(Choose((who.key,))), key=str(n) if n < 10 else "")
            for n, who in enumerate(prompt.among, 1)
        ]
        return Choices(buttons, [])
    if asks(view, DISCARDS) and view.master:
        discards = [
            Button(_("Discard %(card)s") % {"card": held.card.name}, encode(Answer(n)))
            for n, held in enumerate(view.master.hand, 1)
        ]
        return Choices([Button(_("Keep the hand and draw"), encode(Answer(0)), "primary", key="0")], discards)
    return None


@fills(BATTLEGROUPS, Slot.TURN, "group_answers.html")
def _moves(screen: Screen) -> Choices | None:
    view, buttons = screen.view, []
    for use in (option.command for option in screen.options):
        if isinstance(use, Use) and use.rule == LATE_MOVE:
            blank = {"inches": inches(_groups(screen).late_move)}
            buttons.append(Button(_("Now move up to %(inches)s") % blank, encode(use), "small"))
        elif isinstance(use, Use) and use.rule == FIRE_ON_THE_MOVE:
            blank = {"inches": inches(int(use.choice))}
            hint = _("A weapon with this move-and-fire value then cannot shoot in this turn.")
            buttons.append(Button(_("Moves more than %(inches)s") % blank, encode(use), "small", hint))
    if not (buttons and view.turn):
        return None
    return Choices([], buttons) if view.master and view.units[view.turn.unit].hidden else Choices(buttons, [])
