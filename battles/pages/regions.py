"""The regions of a battle's screens. Each is given only what it shows, so that it changes only with that."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

import engine
from battles import services, tasks
from battles.habits import WAYS, Habits, habits_at
from battles.hosts import Host
from battles.log import Step, latest_entries, step_of, steps_of
from battles.models import Battle, Entry
from battles.modules import Screen, Slot, parts
from battles.pages.drawer import drawer
from battles.pages.tactics import hand, personal_cards, tactics
from battles.pages.tips import tip_for
from battles.services import Actor
from battles.store import state_of
from common.regions import Region
from engine.data.base import Side
from engine.data.battle import Ending
from engine.data.commands import SPECTATOR
from engine.skirmish import Verdict
from engine.views import controls
from engine.views.goals import view_goals
from engine.views.units import UnitView
from missions.boards.data import Draft
from missions.boards.drawing import Visible, visible
from missions.boards.posts import with_posts_of
from missions.needs.gathering import needs_in_battle
from missions.needs.words import lines_of
from rulebook import log_lines

RECENT_STEPS = 14


class Regions:
    """A battle as one seat sees it. On the shared screen, which is `plain`, nothing is a link.

    A referee could answer for anybody, but waits for another player's character unless it `covers` that one.
    """

    def __init__(
        self,
        battle: Battle,
        actor: Actor,
        host: Host,
        opened: str = "",
        *,
        plain: bool = False,
        covers: Collection[str] = (),
    ) -> None:
        self.battle, self.actor, self.host = battle, actor, host
        self.opened, self.plain = opened, plain
        self.state = state_of(battle)
        self.seat = self.state.with_loans(actor.seat)
        self.covers = covers
        awaited = controls.awaited_character(self.state) if self.seat.referee else ""
        self.waits_for = "" if awaited in (*self.seat.units, *covers) else awaited
        if self.waits_for:
            self.seat = replace(self.seat, referee=False)
        self.view = view = engine.view(self.state, self.seat)
        self._portraits = {key: address for key, address in host.portraits.items() if address}
        for unit in view.units.values() if host.unit_pictures else ():
            if not unit.character and (tag := host.unit_pictures.get(unit.who.name)):
                self._portraits[unit.who.key] = host.picture_at(tag)
        self.prompt_kind = view.prompt and view.prompt.__struct_config__.tag
        self.modules = view.house_rules.modules
        self.paused_at = self._read_pause()
        self.still = plain or battle.closed or bool(self.paused_at and not self.seat.master)
        self.options = [] if self.still else engine.options(self.state, self.seat)
        self.parts = parts(Screen(view, self.options, opened))
        self._entries = self._read_entries()
        self.steps = steps_of(self._entries, self.state, self.seat)
        lent = [view.units[key] for key in view.loans.values()]
        own = (unit for unit in view.units.values() if self.is_own(unit.who.key))
        self.mine = [unit for unit in own if unit.character or unit in lent]
        self.in_order = [view.units[key] for key in view.order if view.units[key].takes_turns]
        self.acting = view.units[view.turn.unit] if view.turn else None
        waiting = [unit for unit in self.in_order if unit.who.key not in view.done]
        self.next = next((unit for unit in waiting if unit is not self.acting), None)

    def is_own(self, key: str) -> bool:
        return self.seat.master or key in self.seat.units

    @property
    def judges(self) -> bool:
        """Whether this seat settles the goals, and says when the battle is over."""
        return self.seat.master or (self.actor.seat.referee and not self.view.outcome)

    def _read_pause(self) -> datetime | None:
        return services.paused_at(self.battle)

    def _read_entries(self) -> list[Entry]:
        return latest_entries(self.battle, RECENT_STEPS)

    def region(self, name: str, template: str = "", /, **value: Any) -> Region:
        folder, slash, file = (template or name).rpartition("/")
        return Region(name, f"battles/{folder}{slash}_{file}.html", portraits=self._portraits, **value)

    def handout_picture(self, key: str) -> str:
        return self.host.picture_at(self.host.handout_pictures.get(key, ""))

    def view_fields(self, *fields: str) -> dict[str, Any]:
        """These fields of the view, and whether it is a master's."""
        return {"master": self.seat.master} | {field: getattr(self.view, field) for field in fields}

    @property
    def round(self) -> dict[str, int]:
        """It counts toward the primary's deadline, until that has passed."""
        view = self.view
        deadlines = (goal.task.deadline for goal in view.goals if goal.primary and not goal.done)
        limits = [last for last in deadlines if last >= max(1, view.round)]
        return {"round": view.round, "limit": min([*limits, view.house_rules.round_limit])}

    def verdict(self) -> dict[str, Any]:
        """How the battle ended: in a word, and then why. A stage is won by its primary."""
        view = self.view
        if not view.ending:
            return {}
        primary = next((goal for goal in view.goals if goal.primary), None)
        result = primary and (Verdict.WIN if primary.done else Verdict.LOSS)
        result = view.outcome.verdict if view.outcome else result
        how = log_lines.ending(view.ending, skirmish=view.outcome is not None)
        return {
            "verdict": log_lines.VERDICTS[result] if result else how,
            "won": result in (Verdict.WIN, Verdict.PARTIAL),
            "how": how if result and view.ending != Ending.CALLED else "",
            "achieved": [goal.name for goal in view.goals if goal.done],
        }

    @cached_property
    def habits(self) -> Habits:
        return Habits() if self.still else habits_at(self.battle, self.actor.user)

    def own_dice(self) -> Region:
        habits = self.habits
        shown = {"way": habits.way, "own_saves": habits.own_saves, "player": not self.seat.master}
        return self.region("habits", ways=None if self.still else WAYS, tips=habits.tips, **shown)

    def title(self) -> Region:
        named = {"title": self.host.title, "home_url": self.host.home_url}
        return self.region("title", skirmish=self.view.outcome is not None, **named, **self.round)

    def failed_dice(self) -> Region:
        return self.region(
            "failed_dice", failed=self.seat.in_charge and tasks.failed_dice(self.battle).exists()
        )

    @cached_property
    def _undoable(self) -> Step | None:
        if self.still:
            return None
        played = (entry for entry in self._entries if entry.kind == Entry.Kind.PLAY)
        entry = next(played, None) or services.last_step(self.battle)
        if not (entry and services.may_undo(self.actor, entry)):
            return None
        known = (step for step in self.steps if step.number == entry.number)
        return next(known, None) or step_of(entry, self.state, self.seat)

    def undo(self) -> Region:
        step = self._undoable
        return self.region("undo", undo=step and {"number": step.number, "headline": step.headline})

    def pause(self) -> Region:
        left = services.pause_note(self.battle) if self.paused_at and self.seat.master else None
        return self.region("pause", paused_at=self.paused_at, left=left, battle=left and self.battle.pk)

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
                # One of a kind with the unit before it needs only its number.
                "named": unit is self.acting or not before or before.who.name != unit.who.name,
            }
            for before, unit in zip([None, *self.in_order], self.in_order, strict=False)
        ]
        return self.region("order", order=entries, plain=self.plain)

    def _unit(self, unit: UnitView) -> Region:
        shown = replace(unit, mine=False, initiative=0, reasons=())
        rest = {"now": unit is self.acting, "modules": self.modules, "plain": self.plain}
        return self.region(f"unit-{unit.who.key}", "unit", unit=shown, **rest)

    def units(self, side: Side) -> Region:
        units = [unit for unit in self.view.units.values() if unit.who.side == side]
        if side == Side.ENEMY:
            units.sort(key=lambda unit: (not unit.in_play, not unit.reserve))
        return self.region(side, "units", units=[self._unit(unit) for unit in units])

    def sheet(self, unit: UnitView) -> Region:
        shown = replace(unit, initiative=0, reasons=())
        return self.region(f"sheet-{unit.who.key}", "sheet", unit=shown, modules=self.modules)

    def no_enemies(self) -> Region:
        view = self.view
        alive = [unit.who for unit in view.units.values() if unit.alive and unit.who.side == Side.ENEMY]
        quiet = all(who.lurks for who in alive) and not (view.ending or (view.master and view.master.waves))
        return self.region("no_enemies", gone=quiet and not alive, only_lurkers=quiet and bool(alive))

    def arrivals(self) -> Region:
        behind = None if self.view.ending else self.view.master
        coming = behind and {"waves": behind.waves, "profiles": behind.profiles}
        return self.region("arrivals", coming=coming, battle=self.battle.pk)

    def tactics(self) -> Region:
        view = self.view
        shown = view.thrown or not view.ending
        each = view.house_rules.tactic_uses == "character"
        return self.region("tactics", tactics=tactics(view, self.options) if shown else None, each=each)

    def tip(self) -> Region:
        played = {unit.who.key for unit in self.mine}
        return self.region("tip", tip=None if self.still else tip_for(self.view, self.habits, played))

    def running_cards(self) -> Region:
        shown = self.view_fields("running", "round", "ending") if self.view.running else None
        return self.region("running", "running_chips" if self.plain else "", view=shown)

    def hand(self) -> Region:
        view = self.view
        behind = None if view.ending else view.master
        piles = behind and {"deck": behind.deck, "discards": behind.discards}
        return self.region("hand", piles=piles, hand=behind and hand(view, self.options))

    def personal_cards(self) -> Region:
        cards = [] if self.view.ending else personal_cards(self.view, self.options)
        return self.region("personal_cards", cards=cards)

    def module_parts(self, slot: Slot) -> Region:
        view = self.view_fields("ending") if self.parts[slot] else None
        return self.region(
            f"{slot}-parts",
            "panels",
            parts=self.parts[slot],
            view=view,
            plain=self.plain,
        )

    def _board(self, *, secrets: bool) -> Visible | None:
        if not self.host.board:
            return None
        markers = {marker.who.key for marker in self.view.markers}
        board = msgspec.json.decode(self.host.board, type=Draft)
        if self.view.stand_in and not secrets:
            enemies = (unit.who.name for unit in self.view.units.values() if unit.who.side == Side.ENEMY)
            board = with_posts_of(board, list(dict.fromkeys(enemies)))
        return visible(board, secrets=secrets, revealed=markers)

    def public_map(self) -> Visible | None:
        return self._board(secrets=False)

    def needed(self) -> object:
        board = msgspec.json.decode(self.host.board, type=Draft) if self.host.board else None
        return lines_of(needs_in_battle(self.view, board))

    def needs(self) -> Region:
        return Region("needs", "missions/_needs.html", needs=self.needed())

    def maps(self) -> dict[str, object]:
        return {"public": self.public_map(), "secret": self.seat.master and self._board(secrets=True)}

    def map(self) -> Region:
        return self.region("map", **self.maps())

    def goals(self) -> Region:
        view = self.view
        counted = (goal for goal in view.goals if goal.done and (view.ending or not goal.on_points))
        return self.region(
            "goals",
            view=self.view_fields("goals", "markers", "outcome", "round", "ending"),
            judges=self.judges,
            public_goals=view_goals(self.state, SPECTATOR) if view.master else (),
            secret_markers=view.master.secret_markers if view.master else (),
            points=sum(goal.points for goal in counted),
            score_parts=self.parts[Slot.SCORE],
            modules=self.modules,
            closed=self.battle.closed,
            plain=self.plain,
        )

    def log(self) -> Region:
        rewinds = self.actor.seat.in_charge and self._undoable is not None
        steps = [
            self.region(f"step-{step.number}", "step", step=step, rewinds=rewinds) for step in self.steps
        ]
        return self.region("log", steps=steps)

    def menu(self) -> Region:
        view = self.view
        taken = [marker.who for marker in view.markers if marker.taken_by]
        shown = {
            "briefing": self.host.briefing,
            "battle": self.battle.pk,
            "round": view.round,
            "taken": taken,
            "needs": None if view.ending else self.needs(),
        }
        return self.region("menu", open=not view.ending, **shown)

    def drawer(self) -> Region:
        key = self.opened
        if key not in self.view.units:
            return self.region("drawer")
        return self.region(
            "drawer",
            drawer=drawer(
                self.view, key, controls.correctable(self.state, self.state.with_loans(self.actor.seat), key)
            ),
            unit=self.view.units[key],
            view=self.view_fields(),
            parts=self.parts[Slot.DRAWER],
            modules=self.modules,
            battle=self.battle.pk,
        )
