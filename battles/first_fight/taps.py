"""What a tap does: it goes on, goes back, or earns a nudge."""

from django.http import QueryDict

from battles.commands import from_form
from battles.first_fight.moments import Moment, moments
from common.refusals import Refused
from engine.core.hooks import RULES, Family
from engine.data import commands as do
from engine.data.refusals import Refusal

OTHER = "other"


def _kind(command: do.Command) -> str:
    """The name that a nudge for this command has in the script."""
    if isinstance(command, do.Use) and command.rule in RULES:
        return "tactic" if RULES[command.rule].family == Family.TACTIC else command.rule
    if isinstance(command, do.Mark):
        return command.rule
    if isinstance(command, do.Result | do.Count | do.Faces):
        return "real_dice"
    return str(command.__struct_config__.tag)


def _nudge(moment: Moment, kind: str) -> str:
    nudges = moment.script.nudges | moment.step.nudges
    return nudges.get(kind, nudges[OTHER])


def answer(moment: Moment, data: QueryDict) -> tuple[Moment, str]:
    """Where the tap leads, and any nudge. One made at another step, as a repeat is, does nothing."""
    every, step = moments(), moment.step
    following = every[min(moment.number + 1, len(every) - 1)]
    if data.get("step", moment.name) != moment.name:
        return moment, ""
    if "again" in data:
        return every[0], ""
    if "back" in data:
        return every[max(moment.number - 1, 0)], ""
    if "on" in data and not step.tap:
        return following, ""
    try:
        commands = from_form(data)
    except (Refusal, Refused):
        return moment, _nudge(moment, OTHER)
    if commands in (step.tap, step.or_tap):
        return following, ""
    return moment, _nudge(moment, _kind(commands[0]))
