"""Opening, playing and closing a battle. A `Refusal` or `Refused` has changed nothing."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models.functions import Length

from accounts.models import User
from battles import store
from battles.dice import system_die
from battles.habits import habits_at
from battles.models import Battle, Entry, Habit, Pause, Seat
from battles.store import state_of
from engine.core.steps import open_prompt
from engine.data import commands as engine
from engine.data.battle import Battle as State
from engine.data.events import Kind
from engine.data.prompts import Initiative
from engine.data.setup import Setup
from engine.driver import Die, Driver
from rulebook.refusals import Why, refused

_SHOWS_A_SECRET = (Kind.REVEALED, Kind.ARRIVED, Kind.SHOWN, Kind.TRANSFORMED, Kind.GOAL_ADDED)


class Actor(NamedTuple):
    seat: engine.Seat
    user: User | None = None


@transaction.atomic
def open_battle(setup: Setup, *, die: Die = system_die) -> Battle:
    driver = Driver.start(setup, die)
    battle = Battle.objects.create()
    record(battle, Actor(engine.MASTER), driver, kind=Entry.Kind.START)
    return battle


def set_seats(battle: Battle, seats: Mapping[User, engine.Seat]) -> None:
    with store.writing(battle):
        if {seat.user_id: seat.to_engine() for seat in battle.seats.all()} == {
            u.pk: s for u, s in seats.items()
        }:
            return
        battle.seats.all().delete()
        Seat.objects.bulk_create(
            Seat(battle=battle, user=user, master=seat.master, referee=seat.referee, units=list(seat.units))
            for user, seat in seats.items()
        )
        if not battle.closed:
            store.note(battle)


def redraw(battle: Battle) -> None:
    """Has the battle's live pages fetched again, for a change that is not the battle's own."""
    with store.writing(battle):
        if not battle.closed:
            store.note(battle)


def set_habit(battle: Battle, actor: Actor, **changes: object) -> None:
    """The other screens of the battle change too, since an attack may now wait for this player."""
    with transaction.atomic():
        Habit.objects.update_or_create(user=actor.user, defaults=changes)
        redraw(battle)


def set_tips(actor: Actor, *, on: bool) -> None:
    Habit.objects.update_or_create(user=actor.user, defaults={"tips": on})


@transaction.atomic
def mark_tip_read(user: User, tip: str) -> None:
    habit, _new = Habit.objects.select_for_update().get_or_create(user=user)
    if tip not in habit.tips_read:
        habit.tips_read.append(tip)
        habit.save(update_fields=["tips_read"])


def hold(battle: Battle, actor: Actor, *, on: bool) -> None:
    """Stops the app from rolling on with a row while a tactic is being chosen, until the next step."""
    with store.writing(battle):
        held = battle.settled if on else None
        if (actor.seat.master or actor.seat.units) and not battle.closed and battle.held != held:
            battle.held = held
            battle.save(update_fields=["held"])
            store.note(battle)


def repeated(battle: Battle, actor: Actor, key: str | None) -> Entry | None:
    # SQLite uses the index of keys only if the query repeats its condition. Otherwise it reads every entry.
    sent = Entry.objects.filter(battle=battle.pk, user=actor.user, key=key).exclude(key="")
    return next(iter(sent.order_by()), None) if key else None


def check_current(battle: Battle, revision: int | None) -> None:
    if battle.closed:
        raise refused(Why.CLOSED)
    if revision is not None and not battle.settled <= revision <= battle.revision:
        raise refused(Why.STALE)


def check_not_paused(battle: Battle, actor: Actor) -> None:
    if not actor.seat.master and Pause.objects.filter(battle=battle).exists():
        raise refused(Why.PAUSED)


def record(
    battle: Battle,
    actor: Actor,
    driver: Driver,
    *,
    kind: Entry.Kind = Entry.Kind.PLAY,
    key: str = "",
    quiet: bool = False,
) -> Entry:
    entry = store.append(
        battle,
        kind,
        store.pack(driver.battle),
        quiet=quiet,
        user=actor.user,
        by_master=actor.seat.master,
        key=key,
        inputs=store.as_json(driver.inputs),
        events=store.as_json(driver.events),
        sealed=driver.rolled or any(event.kind in _SHOWS_A_SECRET for event in driver.events),
    )
    battle.state = driver.battle
    return entry


def _leaves_the_question(before: State, after: State, commands: Sequence[engine.Command]) -> bool:
    """True if what others were about to send still means the same, so that they need not be refused."""
    prompt = open_prompt(before)
    if isinstance(prompt, Initiative):
        return before.round == after.round and isinstance(open_prompt(after), Initiative)
    return prompt is None and all(isinstance(command, engine.Mark | engine.Score) for command in commands)


def play(
    battle: Battle,
    actor: Actor,
    commands: Sequence[engine.Command],
    *,
    revision: int | None = None,
    key: str | None = None,
    die: Die = system_die,
) -> Entry:
    """Carries out all the commands or none. A key that the actor has used before returns that entry."""
    with store.writing(battle):
        if entry := repeated(battle, actor, key):
            return entry
        check_current(battle, revision)
        check_not_paused(battle, actor)
        before = state_of(battle)
        rolls = any(isinstance(command, engine.ServerRoll) for command in commands)
        driver = Driver(before, die, habits_at(battle).savers if rolls else ()).send(actor.seat, commands)
        quiet = _leaves_the_question(before, driver.battle, commands)
        return record(battle, actor, driver, key=key or "", quiet=quiet)


def last_step(battle: Battle) -> Entry | None:
    steps = battle.entries.filter(kind=Entry.Kind.PLAY, undone=False, number__lte=battle.revision)
    return steps.defer("state", "inputs").last()


def may_undo(actor: Actor, step: Entry) -> bool:
    own = actor.user is not None and step.user_id == actor.user.pk
    return actor.seat.in_charge or (own and not step.sealed)


def _restored_since(battle: Battle, revision: int) -> bool:
    """Only a restore leaves a gap in the entries' numbers."""
    return battle.entries.filter(number__gt=revision).count() < battle.revision - revision


def undo(
    battle: Battle, actor: Actor, number: int, *, revision: int | None = None, key: str | None = None
) -> Entry:
    """Goes back to just before entry `number`. A player can undo only their own last step."""
    with store.writing(battle):
        if entry := repeated(battle, actor, key):
            return entry
        check_current(battle, None)
        check_not_paused(battle, actor)
        steps = battle.entries.filter(kind=Entry.Kind.PLAY, undone=False, number__gte=number)
        step = steps.defer("state").first()
        if step is None or step.number != number:
            raise refused(Why.NOTHING_TO_UNDO)
        if revision is not None and (
            steps.filter(number__gt=revision).exists() or _restored_since(battle, revision)
        ):
            raise refused(Why.STALE)
        if not may_undo(actor, step) or (not actor.seat.in_charge and steps.count() > 1):
            raise refused(Why.MASTER_UNDOES)
        count = steps.update(undone=True)
        return store.append(
            battle,
            Entry.Kind.UNDO,
            store.packed_state(battle, number - 1),
            user=actor.user,
            by_master=actor.seat.master,
            key=key or "",
            inputs=store.as_json([number, count] if count > 1 else [number]),
            events=step.events,
            format=step.format,
        )


def pause(battle: Battle, note: str, photo: bytes | None) -> None:
    """Pauses the battle with a note. With no new photo, an earlier one stays."""
    with store.writing(battle):
        check_current(battle, None)
        new: dict[str, object] = {"note": note, "photo": photo} if photo else {"note": note}
        Pause.objects.update_or_create(battle=battle, defaults=new)
        store.note(battle)


def paused_at(battle: Battle) -> datetime | None:
    return next(iter(Pause.objects.filter(battle=battle.pk).values_list("created_at", flat=True)), None)


def pause_note(battle: Battle) -> Mapping[str, object] | None:
    """What the master left: the `note`, and the `photo_size`."""
    return Pause.objects.filter(battle=battle).values("note", photo_size=Length("photo")).first()


def resume(battle: Battle) -> None:
    with store.writing(battle):
        if Pause.objects.filter(battle=battle).delete()[0]:
            store.note(battle)


def close(battle: Battle) -> None:
    """Closes an ended battle, which then takes no commands. Closing twice is harmless."""
    with store.writing(battle):
        if battle.closed:
            return
        if not state_of(battle).ending:
            raise refused(Why.NOT_OVER)
        battle.closed = True
        store.note(battle)
        Pause.objects.filter(battle=battle).delete()


def amend(battle: Battle, rulings: Sequence[engine.Command]) -> State:
    """Applies the master's rulings to a closed battle, and returns the new state. Reopening undoes them."""
    with store.writing(battle):
        if rulings:
            compacted = not can_reopen(battle)
            record(
                battle,
                Actor(engine.MASTER),
                Driver(state_of(battle), system_die).send(engine.MASTER, rulings),
            )
            if compacted:
                store.drop_earlier_states(battle)
        return state_of(battle)


def compact(battle: Battle) -> None:
    """Keeps only the events and the last state of a closed battle, which then cannot be reopened."""
    with store.writing(battle):
        if can_reopen(battle):
            store.drop_earlier_states(battle)


def can_reopen(battle: Battle) -> bool:
    return battle.closed and battle.entries.filter(number=battle.revision - 1).exclude(state=b"").exists()


def reopen(battle: Battle, actor: Actor) -> None:
    """Reopens a closed battle. If somebody had called the battle's end, that is undone too."""
    with store.writing(battle):
        closing = battle.entries.filter(kind=Entry.Kind.NOTE).values_list("number", flat=True).last() or 0
        amended = battle.entries.filter(kind=Entry.Kind.PLAY, number__gt=closing).defer("state").first()
        battle.closed = False
        store.note(battle)
        if amended:
            undo(battle, actor, amended.number)
        if (step := last_step(battle)) and step.inputs == store.as_json([engine.EndBattle()]):
            undo(battle, actor, step.number)
