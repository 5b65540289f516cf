"""The regions of a battle's screens. Each is given only what it shows, so that it changes only with that."""

import zlib
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

import engine
from battles import services, tasks
from battles.hosts import Host
from battles.log import Step, latest_entries, step_of, steps_of
from battles.models import Battle, Entry
from battles.modules import Screen, Slot, parts
from battles.pages import instruction, prompt, turn
from battles.pages.drawer import drawer
from battles.pages.tactics import hand, personal_cards, tactics
from battles.services import Actor
from battles.store import state_of
from common.regions import Region
from engine.data.base import Side
from engine.data.commands import SPECTATOR
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.views import controls
from engine.views.goals import view_goals
from engine.views.prompts import InstructionView, OrdersView, PickView, QuestionView, ThrowView
from engine.views.units import UnitView
from missions.boards.data import Draft
from missions.boards.drawing import visible
from rulebook import log_lines

RECENT_STEPS = 14
_WORTH_SHOWING = (Kind.ROLLED, Kind.RESULT_GIVEN, Kind.CARD_PLAYED, Kind.CARD_STRUCK)
_IN_THE_CARD = ("turn", "throw", "reaction", "answers", "initiative")


def _region(name: str, template: str = "", /, **value: Any) -> Region:
    return Region(name, f"battles/_{template or name}.html", **value)


class Regions:
    """A battle as one seat sees it. On the shared screen, which is `plain`, nothing is a link."""

    def __init__(
        self, battle: Battle, actor: Actor, host: Host, opened: str = "", *, plain: bool = False
    ) -> None:
        self.battle, self.actor, self.seat, self.host = battle, actor, actor.seat, host
        self.opened, self.plain = opened, plain
        self._state = state_of(battle)
        self.view = view = engine.view(self._state, self.seat)
        self.modules = view.house_rules.modules
        self.paused_at = services.paused_at(battle)
        self.still = plain or battle.closed or bool(self.paused_at and not self.seat.master)
        self.options = [] if self.still else engine.options(self._state, self.seat)
        self.parts = parts(Screen(view, self.options, opened))
        self._entries = latest_entries(battle, RECENT_STEPS)
        self.steps = steps_of(self._entries, self._state, self.seat)
        self.mine = [unit for unit in view.units.values() if unit.mine and unit.character]
        self.in_order = [view.units[key] for key in view.order if view.units[key].takes_turns]
        self.acting = view.units[view.turn.unit] if view.turn else None
        self.next = next(iter([unit for unit in self.in_order if unit.who.key not in view.done][1:]), None)

    def _view(self, *fields: str) -> dict[str, Any]:
        """These fields of the view, and whether it is a master's."""
        return {"master": self.seat.master} | {field: getattr(self.view, field) for field in fields}

    @property
    def _round(self) -> dict[str, int]:
        return {"round": self.view.round, "limit": self.view.house_rules.round_limit}

    @property
    def _ending(self) -> str:
        view = self.view
        return log_lines.ending(view.ending, skirmish=view.outcome is not None) if view.ending else ""

    def title(self) -> Region:
        named = {"title": self.host.title, "home_url": self.host.home_url}
        return _region("title", skirmish=self.view.outcome is not None, **named, **self._round)

    def failed_dice(self) -> Region:
        return _region("failed_dice", failed=self.seat.in_charge and tasks.failed_dice(self.battle).exists())

    @cached_property
    def _undoable(self) -> Step | None:
        if self.still:
            return None
        played = (entry for entry in self._entries if entry.kind == Entry.Kind.PLAY)
        entry = next(played, None) or services.last_step(self.battle)
        if not (entry and services.may_undo(self.actor, entry)):
            return None
        known = (step for step in self.steps if step.number == entry.number)
        return next(known, None) or step_of(entry, self._state, self.seat)

    def undo(self) -> Region:
        step = self._undoable
        return _region("undo", undo=step and {"number": step.number, "headline": step.headline})

    def pause(self) -> Region:
        left = services.pause_note(self.battle) if self.paused_at and self.seat.master else None
        return _region("pause", paused_at=self.paused_at, left=left, battle=left and self.battle.pk)

    def order(self) -> Region:
        entries = [
            {
                "who": unit.who,
                "initiative": unit.initiative,
                "bonus": unit.initiative_bonus,
                "reasons": unit.reasons,
                "now": unit is self.acting,
                "next": unit is self.next,
                "done": unit.who.key in self.view.done,
            }
            for unit in self.in_order
        ]
        return _region("order", order=entries, plain=self.plain)

    def _unit(self, unit: UnitView) -> Region:
        shown = replace(unit, mine=False, initiative=0, reasons=())
        rest = {"now": unit is self.acting, "modules": self.modules, "plain": self.plain}
        return _region(f"unit-{unit.who.key}", "unit", unit=shown, **rest)

    def units(self, side: Side) -> Region:
        units = [unit for unit in self.view.units.values() if unit.who.side == side]
        if side == Side.ENEMY:
            units.sort(key=lambda unit: (not unit.in_play, not unit.reserve))
        return _region(side, "units", units=[self._unit(unit) for unit in units])

    def sheet(self, unit: UnitView) -> Region:
        shown, portrait = replace(unit, initiative=0, reasons=()), self.host.portraits.get(unit.who.key)
        return _region(f"sheet-{unit.who.key}", "sheet", unit=shown, portrait=portrait, modules=self.modules)

    def no_enemies(self) -> Region:
        view = self.view
        alive = any(unit.alive for unit in view.units.values() if unit.who.side == Side.ENEMY)
        return _region("no_enemies", gone=not (alive or view.ending or (view.master and view.master.waves)))

    def arrivals(self) -> Region:
        behind = None if self.view.ending else self.view.master
        coming = behind and {"waves": behind.waves, "profiles": behind.profiles}
        return _region("arrivals", coming=coming, battle=self.battle.pk)

    def _asking(self) -> object:
        view = self.view
        match view.prompt:
            case ThrowView():
                return prompt.throw_card(view, view.prompt, self.options)
            case QuestionView():
                return prompt.question_card(view, view.prompt)
            case PickView():
                return prompt.pick_card(view.prompt)
            case InstructionView(instruction=told) if told:
                after = controls.after_answer(self._state, self.seat)
                return instruction.instruction_card(after, view, told, self.options)
            case OrdersView():
                return instruction.orders_card(view, view.prompt)
        return None

    def _asked(self) -> str:
        """Names the open question, for the ids of its forms. So a toggle leaves what is typed in them."""
        view = self.view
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

    def _last_roll(self) -> Step | None:
        for step in self.steps:
            events = [line.event for line in step.lines if line.event.purpose != Purpose.INITIATIVE]
            if step.kind != Entry.Kind.UNDO and any(event.kind in _WORTH_SHOWING for event in events):
                return step
        return None

    def _prompt(self) -> dict[str, Any]:
        kind = self.view.prompt and self.view.prompt.__struct_config__.tag
        return {"prompt_kind": kind, "asking": self._asking(), "acting": self.acting, "ending": self._ending}

    def card(self) -> Region:
        view, host, rolled = self.view, self.host, self._last_roll()
        fresh = rolled and rolled is self.steps[0] and not view.master
        return _region(
            "card",
            view=self._view("prompt", "round", "ending", "outcome", "referee", "volley", "turn"),
            **self._prompt(),
            asked=self._asked(),
            next_is_mine=bool(self.next and self.next.mine),
            turn=turn.turn_card(view, self.options),
            phases=turn.PHASES,
            volley=turn.volley_choices(view, controls.volley_attacks(self._state, self.seat)),
            parts={slot: self.parts[slot] for slot in _IN_THE_CARD},
            portrait=host.portraits.get(view.turn.unit) if view.turn and view.master else None,
            modules=self.modules,
            closed=self.battle.closed,
            host={"home_url": host.home_url, "finish_url": host.finish_url},
            last_roll=rolled.lines[-5:] if rolled and fresh else None,
        )

    def tactics(self) -> Region:
        view = self.view
        shown = view.thrown or not view.ending
        return _region("tactics", tactics=tactics(view, self.options) if shown else None)

    def running_cards(self) -> Region:
        shown = self._view("running", "round", "ending") if self.view.running else None
        return _region("running", "running_chips" if self.plain else "", view=shown)

    def hand(self) -> Region:
        view = self.view
        behind = None if view.ending else view.master
        piles = behind and {"deck": behind.deck, "discards": behind.discards}
        return _region("hand", piles=piles, hand=behind and hand(view, self.options))

    def personal_cards(self) -> Region:
        cards = [] if self.view.ending else personal_cards(self.view, self.options)
        return _region("personal_cards", cards=cards)

    def module_parts(self, slot: Slot) -> Region:
        view = self._view("ending") if self.parts[slot] else None
        return _region(
            f"{slot}-parts",
            "panels",
            parts=self.parts[slot],
            view=view,
            plain=self.plain,
            boards=self.plain and slot == Slot.PANEL,
        )

    def map(self) -> Region:
        if not self.host.board:
            return _region("map")
        board = msgspec.json.decode(self.host.board, type=Draft)
        markers = {marker.who.key for marker in self.view.markers}
        secret = visible(board, secrets=True, revealed=markers) if self.seat.master else None
        return _region("map", public=visible(board, secrets=False, revealed=markers), secret=secret)

    def goals(self) -> Region:
        view = self.view
        counted = (goal for goal in view.goals if goal.done and (view.ending or not goal.on_points))
        return _region(
            "goals",
            view=self._view("goals", "markers", "outcome", "round", "ending"),
            public_goals=view_goals(self._state, SPECTATOR) if view.master else (),
            secret_markers=view.master.secret_markers if view.master else (),
            points=sum(goal.points for goal in counted),
            score_parts=self.parts[Slot.SCORE],
            modules=self.modules,
            closed=self.battle.closed,
            plain=self.plain,
        )

    def log(self) -> Region:
        rewinds = self.seat.in_charge and self._undoable is not None
        steps = [_region(f"step-{step.number}", "step", step=step, rewinds=rewinds) for step in self.steps]
        return _region("log", steps=steps)

    def menu(self) -> Region:
        view = self.view
        taken = [marker.who for marker in view.markers if marker.taken_by]
        shown = {
            "briefing": self.host.briefing,
            "battle": self.battle.pk,
            "round": view.round,
            "taken": taken,
        }
        return _region("menu", open=not view.ending, **shown)

    def drawer(self) -> Region:
        key = self.opened
        if key not in self.view.units:
            return _region("drawer")
        return _region(
            "drawer",
            drawer=drawer(self.view, key, controls.correctable(self._state, self.seat, key)),
            unit=self.view.units[key],
            view=self._view(),
            portrait=self.host.portraits.get(key),
            parts=self.parts[Slot.DRAWER],
            modules=self.modules,
            battle=self.battle.pk,
        )

    def spotlight(self) -> Region:
        shown = {
            "view": self._view("prompt"),
            "next": self.next and self.next.who,
            "paused": bool(self.paused_at),
        }
        return _region("spotlight", **shown, **self._prompt(), **self._round)

    def last_roll(self) -> Region:
        return _region("last_roll", lines=(rolled := self._last_roll()) and rolled.lines[-6:])
