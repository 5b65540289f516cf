"""What each of the three screens is given."""

import zlib
from typing import Any

import msgspec
from django.db.models.functions import Length

import engine
from battles import log, modules, services, tasks
from battles.models import Battle, Entry, Pause
from battles.pages import drawer, instruction, prompt, tactics, turn
from battles.services import Actor
from battles.store import state_to_show
from engine.data.base import Side
from engine.data.battle import Battle as State
from engine.data.commands import SPECTATOR, Seat
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.game import Option
from engine.views import controls
from engine.views.battle import BattleView
from engine.views.goals import view_goals
from engine.views.prompts import InstructionView, OrdersView, PickView, QuestionView, ThrowView

RECENT_STEPS = 14
_WORTH_SHOWING = (Kind.ROLLED, Kind.RESULT_GIVEN, Kind.CARD_PLAYED, Kind.CARD_STRUCK)


def _last_roll(steps: list[log.Step]) -> log.Step | None:
    for step in steps:
        events = [line.event for line in step.lines if line.event.purpose != Purpose.INITIATIVE]
        if step.kind != Entry.Kind.UNDO and any(event.kind in _WORTH_SHOWING for event in events):
            return step
    return None


def _asking(state: State, seat: Seat, view: BattleView, options: list[Option]) -> object:
    match view.prompt:
        case ThrowView():
            return prompt.throw_card(view, view.prompt, options)
        case QuestionView():
            return prompt.question_card(view, view.prompt)
        case PickView():
            return prompt.pick_card(view.prompt)
        case InstructionView(instruction=told) if told:
            return instruction.instruction_card(controls.after_answer(state, seat), view, told, options)
        case OrdersView():
            return instruction.orders_card(view, view.prompt)
    return None


def _asked(view: BattleView) -> str:
    """Names the open question, for the ids of its forms. So a toggle leaves what is typed in them."""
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


def _common(
    battle: Battle, state: State, seat: Seat, options: list[Option], opened: str = ""
) -> dict[str, Any]:
    view = engine.view(state, seat)
    steps = log.recent(battle, state, seat, RECENT_STEPS)
    order = [view.units[key] for key in view.order if view.units[key].takes_turns]
    waiting = [unit for unit in order if unit.who.key not in view.done]
    return {
        "battle": battle,
        "view": view,
        "public_goals": view_goals(state, SPECTATOR) if seat.master else (),
        "asked": _asked(view),
        "order": order,
        "acting": view.units[view.turn.unit] if view.turn else None,
        "next": waiting[1] if len(waiting) > 1 else None,
        "squad": [unit for unit in view.units.values() if unit.who.side == Side.SQUAD],
        "enemies": sorted(
            (u for u in view.units.values() if u.who.side == Side.ENEMY),
            key=lambda u: (not u.in_play, not u.reserve),
        ),
        "points": sum(
            goal.points for goal in view.goals if goal.done and (view.ending or not goal.on_points)
        ),
        "prompt_kind": view.prompt and view.prompt.__struct_config__.tag,
        "asking": _asking(state, seat, view, options),
        "tactics": tactics.tactics(view, options),
        "parts": modules.parts(modules.Screen(view, options, opened)),
        "steps": steps,
        "last_roll": _last_roll(steps),
    }


def _pause(battle: Battle) -> Pause | None:
    return Pause.objects.filter(battle=battle).defer("photo").annotate(photo_size=Length("photo")).first()


def shared(battle: Battle) -> dict[str, Any]:
    return _common(battle, state_to_show(battle), SPECTATOR, []) | {"pause": _pause(battle)}


def seated(battle: Battle, actor: Actor, opened: str = "") -> dict[str, Any]:
    """The master's dashboard or a player's phone, with the unit `opened` in the drawer."""
    state, seat = state_to_show(battle), actor.seat
    pause = _pause(battle)
    still = battle.closed or (pause is not None and not seat.master)
    options = [] if still else engine.options(state, seat)
    context: dict[str, Any] = {**_common(battle, state, seat, options, opened), "pause": pause}
    view: BattleView = context["view"]
    if opened in view.units:
        context["drawer"] = drawer.drawer(view, opened, controls.correctable(state, seat, opened))
    step = None if still else services.last_step(battle)
    return context | {
        "mine": [unit for unit in view.units.values() if unit.mine and unit.character],
        "failed_dice": seat.in_charge and tasks.failed_dice(battle).exists(),
        "phases": turn.PHASES,
        "turn": turn.turn_card(view, options),
        "volley": turn.volley_choices(view, controls.volley_attacks(state, seat)),
        "hand": tactics.hand(view, options),
        "personal_cards": tactics.personal_cards(view, options),
        "undo": log.step_of(step, state, seat) if step and services.may_undo(actor, step) else None,
    }
