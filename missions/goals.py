"""Goals in plain words."""

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from engine.data.goals import Goal, GoalKind, Task
from engine.data.setup import Setup
from engine.planning import Lack, lack
from engine.views.goals import GoalView
from rulebook.modules import phrase

KINDS = {
    GoalKind.MASTER: _("The master decides"),
    GoalKind.ACTIVATE: _("Activate objectives"),
    GoalKind.OPEN: _("Open weapon crates"),
    GoalKind.HOLD: _("Hold objectives"),
    GoalKind.KILL: _("Kill enemies"),
    GoalKind.CARRY: _("Carry something to a place"),
    GoalKind.ESCORT: _("Escort allies to a place"),
    GoalKind.SURVIVE: _("Survive"),
    GoalKind.LEAVE: _("Leave the board"),
    GoalKind.LOSE_NOBODY: _("Lose nobody"),
}
EXPLANATIONS = {
    GoalKind.MASTER: _("You tick it when it is achieved."),
    GoalKind.ACTIVATE: _("A character activates an objective by interacting with it."),
    GoalKind.OPEN: _("A character opens a crate by interacting with it."),
    GoalKind.HOLD: _("Each round that ends with the squad holding them counts, in a row or not."),
    GoalKind.KILL: _("“All” includes the reinforcements that arrive in time."),
    GoalKind.CARRY: _("A character picks the object up, and delivers it at the objective with an action."),
    GoalKind.ESCORT: _("A character escorts an ally to the objective, where the ally leaves the board."),
    GoalKind.SURVIVE: _("It is achieved if enough characters are alive when that round ends."),
    GoalKind.LEAVE: _("Characters leave in their move. The battle ends when none is left on the board."),
    GoalKind.LOSE_NOBODY: _("It is achieved at the deadline, or at the end, if no character has fallen."),
}
LACKS = {
    Lack.OBJECTIVES: _("The mission has too few objectives for this goal."),
    Lack.CRATES: _("The mission has too few weapon crates for this goal."),
    Lack.ENEMIES: _("Too few of the enemies that this goal names come to the table in time."),
    Lack.ALLIES: _("The mission has too few allies to escort."),
    Lack.CHARACTERS: _("A party has six characters at most."),
    Lack.TIME: _("This goal needs more rounds than its deadline allows."),
}


def _place(task: Task) -> str:
    return gettext("objective %(n)s") % {"n": task.objective} if task.objective else ""


def _how_many(task: Task) -> str:
    count = max(task.count, task.kind in (GoalKind.CARRY, GoalKind.SURVIVE))
    match task.kind:
        case GoalKind.ACTIVATE | GoalKind.HOLD if not task.objective:
            some, every = ngettext("%(count)s objective", "%(count)s objectives", count), _("every objective")
        case GoalKind.OPEN:
            some, every = ngettext("%(count)s crate", "%(count)s crates", count), _("every crate")
        case GoalKind.KILL:
            some, every = ngettext("%(count)s unit", "%(count)s units", count), _("every unit")
        case GoalKind.CARRY:
            return ngettext("%(count)s object", "%(count)s objects", count) % {"count": count}
        case GoalKind.ESCORT:
            some, every = ngettext("%(count)s ally", "%(count)s allies", count), _("every ally")
        case GoalKind.SURVIVE | GoalKind.LEAVE:
            some, every = ngettext("%(count)s character", "%(count)s characters", count), _("all the living")
        case _:
            return ""
    return some % {"count": count} if count else str(every)


def describe(task: Task, quarry: str = "", *, how_many: bool = True) -> str:
    """What a task asks for, without its deadline. Blank if the master decides."""
    if task.kind == GoalKind.MASTER:
        return ""
    rounds = task.rounds and ngettext("%(count)s round", "%(count)s rounds", task.rounds) % {
        "count": task.rounds
    }
    parts = (
        KINDS[task.kind],
        quarry,
        capfirst(task.keyword),
        how_many and _how_many(task),
        _place(task),
        rounds,
    )
    return " · ".join(str(part) for part in parts if part)


def describe_goal(goal: Goal, quarry: str = "", *, secrets: bool) -> str:
    """A goal in words, outside its battle. A number to kill may tell of later waves."""
    if goal.replaced_by:
        return phrase(goal.replaced_by)
    return describe(goal.task, quarry, how_many=secrets or goal.task.kind != GoalKind.KILL)


def deadline_of(task: Task) -> str:
    return gettext("Deadline: round %(round)s") % {"round": task.deadline} if task.deadline else ""


def in_a_line(goal: Goal, quarry: str = "", *, secrets: bool) -> str:
    """Its own text or, if it has none, what it asks for."""
    terms = (describe_goal(goal, quarry, secrets=secrets), deadline_of(goal.task))
    return goal.text or " · ".join(filter(None, terms))


def describe_seen(goal: GoalView) -> str:
    """A goal in words, as far as the seat that sees it may know."""
    if goal.replaced_by:
        return phrase(goal.replaced_by)
    quarry = gettext("a target yet to appear") if goal.quarry == "" else goal.quarry or ""
    return describe(goal.task, quarry, how_many=goal.need is not None)


def describe_beforehand(goal: Goal, table: Setup) -> str:
    """A goal in words for the players, who know only of the enemies that start on the table."""
    if goal.replaced_by:
        return phrase(goal.replaced_by)
    task = goal.task
    starting = replace(
        table, waves=tuple(wave for wave in table.waves if wave.round == 1 and not wave.lurking), scenes=()
    )
    names = {
        sheet.key: sheet.name for sheet in table.profiles for w in starting.waves if w.profile == sheet.key
    }
    quarry = names.get(task.profile, gettext("a target yet to appear")) if task.profile else ""
    told = task.kind != GoalKind.KILL or (task.count > 0 and not lack(task, starting))
    return describe(task, quarry, how_many=told)
