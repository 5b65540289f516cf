"""The card that has the turn, the open question, or how the battle ended."""

import zlib

import msgspec

from battles.log import Line, Step
from battles.models import Entry
from battles.pages import instruction, prompt, turn
from battles.pages.abilities import usable
from battles.pages.news import to_place
from battles.pages.regions import Regions
from battles.pages.row import row_card
from common.regions import Region
from engine.data.base import Side
from engine.data.commands import Use
from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.prompts import Purpose
from engine.rules.reroll import REROLL
from engine.views import controls
from engine.views.goals import GoalView
from engine.views.prompts import (
    DueView,
    InitiativeView,
    InstructionView,
    OrdersView,
    PickView,
    QuestionView,
    ThrowView,
)

REACTION_SECONDS = 4
GIST_LINES = 5
_WORTH_SHOWING = (Kind.ROLLED, Kind.COUNTED, Kind.RESULT_GIVEN, Kind.CARD_PLAYED, Kind.CARD_STRUCK)
_IN_THE_CARD = ("turn", "throw", "reaction", "answers", "initiative")


def asking(of: Regions) -> object:
    view = of.view
    match view.prompt:
        case ThrowView():
            answers = controls.answers(of.state, of.seat)
            return prompt.throw_card(view, view.prompt, of.options, answers, of.habits)
        case QuestionView():
            return prompt.question_card(view, view.prompt)
        case PickView():
            return prompt.pick_card(view, view.prompt)
        case InstructionView(instruction=told) if told:
            after = controls.after_answer(of.state, of.seat)
            return instruction.instruction_card(after, view, told, of.options)
        case OrdersView():
            return instruction.orders_card(view, view.prompt)
    return None


def _asked(of: Regions) -> str:
    """Names the open question, for the ids of its forms. So a toggle leaves what is typed in them."""
    view = of.view
    match asked := view.prompt:
        case ThrowView():
            weapon = asked.attack and asked.attack.weapon_key
            what: object = asked.purpose, asked.unit, asked.target, asked.count, asked.rule, weapon
        case PickView():
            what = asked.topic, asked.unit, asked.label, asked.rule
        case InstructionView(instruction=told) if told:
            what = told.unit, told.manoeuvre, told.ask
        case _:
            what = None
    return f"{zlib.crc32(msgspec.json.encode([view.round, view.turn and view.turn.unit, what])):x}"


def _last_roll(of: Regions) -> Step | None:
    for step in of.steps:
        events = [line.event for line in step.lines if line.event.purpose != Purpose.INITIATIVE]
        if step.kind != Entry.Kind.UNDO and any(event.kind in _WORTH_SHOWING for event in events):
            return step
    return None


def _gist(of: Regions, step: Step) -> list[Line]:
    """A step's last lines, and any harm to the seat's own units before them."""
    own = [unit.who for unit in of.mine]
    earlier = (line for line in step.lines[:-GIST_LINES] if line.event.kind in (Kind.DAMAGED, Kind.DIED))
    harm = [line for line in earlier if (line.event.target or line.event.unit) in own]
    return harm + step.lines[-GIST_LINES:]


def _row(of: Regions) -> Region | None:
    deeds = {} if of.still else controls.row_deeds(of.state, of.seat)
    if not deeds:
        return None
    row, abilities = row_card(of.view, deeds), usable(of.view, of.options, prefix="row-")
    return of.region("row", row=row, usable=abilities, asked=_asked(of), round=of.view.round)


def _is_an_automatic_attack(of: Regions) -> bool:
    """Whether only the time to react keeps the app from rolling for an enemy that has no master."""
    asked = of.view.prompt
    if not (of.view.stand_in and of.seat.referee and isinstance(asked, ThrowView)):
        return False
    return asked.opening and asked.unit.side == Side.ENEMY


def _held(of: Regions) -> bool:
    return (of.view.volley or _is_an_automatic_attack(of)) and of.battle.held == of.battle.settled


def _is_the_rows_throw(of: Regions) -> bool:
    """Whether rolling on with a row would take no dice out of a player's hand."""
    asked = of.view.prompt
    if not (of.view.volley and of.seat.master and isinstance(asked, ThrowView)):
        return False
    reacts = asked.attack and asked.attack.reaction and asked.attack.attacker.side == Side.SQUAD
    own_save = asked.purpose in (Purpose.SAVE, Purpose.IGNORE) and asked.unit.key in of.habits.savers
    chosen = asked.rule == REROLL or (asked.purpose == Purpose.ABILITY and asked.unit.side == Side.SQUAD)
    return not (reacts or own_save or chosen)


def _volley_wait(of: Regions) -> int | None:
    """The seconds after which the app rolls on with a row, or None if it waits for a tap."""
    if _held(of) or not (_is_the_rows_throw(of) or _is_an_automatic_attack(of)):
        return None
    reactions = (one for one in of.options if isinstance(one.command, Use) and not one.adds_nothing)
    return REACTION_SECONDS if any(reactions) else 0


def _an_ally_acts(of: Regions) -> bool:
    return of.acting is not None and of.acting.who.side == Side.SQUAD and not of.acting.character


def _dues(of: Regions) -> list[DueView]:
    """The initiative dice that this seat may give: its own first, and other players' last."""
    asked = of.view.prompt
    due = [one for one in asked.due if one.mine] if isinstance(asked, InitiativeView) else []
    if not of.seat.referee:
        return due
    units = of.view.units
    return sorted(due, key=lambda d: (not of.is_own(d.units[0].key), units[d.units[0].key].character))


def _to_judge(of: Regions) -> list[GoalView]:
    """The goals that the players must settle as the battle ends, having no master to remember them."""
    if not (of.view.ending and of.view.stand_in and of.judges):
        return []
    return [goal for goal in of.view.goals if goal.task.kind == GoalKind.MASTER and not goal.failed]


def card(of: Regions) -> Region:
    view, host, rolled = of.view, of.host, _last_roll(of)
    fresh = rolled and rolled is of.steps[0] and not view.master
    return of.region(
        "card",
        view=of.view_fields("prompt", "round", "ending", "outcome", "referee", "volley", "turn"),
        **of.verdict(),
        prompt_kind=of.prompt_kind,
        asking=asking(of),
        acting=of.acting,
        asked=_asked(of),
        next_is_mine=bool(of.next and of.is_own(of.next.who.key)),
        judges=of.judges,
        waits_for=of.waits_for and not of.still and view.units[of.waits_for].who,
        dues=_dues(of),
        turn=turn.turn_card(view, of.options),
        usable=usable(view, of.options),
        row=_row(of),
        rolls_on=_is_the_rows_throw(of),
        automatic=_is_an_automatic_attack(of),
        unplaced=bool(view.stand_in and of.acting and of.acting.who in to_place(of)),
        is_an_ally=view.stand_in and _an_ally_acts(of),
        to_judge=_to_judge(of),
        setting_up=view.stand_in and view.round == 1,
        volley_wait=_volley_wait(of),
        held=_held(of) and of.seat.in_charge,
        parts={slot: of.parts[slot] for slot in _IN_THE_CARD},
        modules=of.modules,
        closed=of.battle.closed,
        host={"home_url": host.home_url, "finish_url": host.finish_url},
        last_roll=_gist(of, rolled) if rolled and fresh else None,
    )
