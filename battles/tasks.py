"""Dice that no single tap waits on: the tray, and a row of enemies' attacks."""

from django.db.models import Q, QuerySet

from accounts.models import User
from battles import services, store
from battles.dice import system_die
from battles.habits import habits_at
from battles.models import Battle
from battles.services import Actor
from engine.data.commands import MASTER
from engine.data.dice import Dice, Roll, Roller
from engine.data.events import Event, Kind
from engine.data.numbers import Number
from engine.data.prompts import Purpose
from engine.data.refusals import Code, insist
from engine.driver import Driver
from engine.procedures.volley import in_volley
from jobs.models import Job
from jobs.services import enqueue, handler, retry


def failed_dice(battle: Battle) -> QuerySet[Job]:
    """The battle's failed dice jobs, but for a volley that was since answered some other way."""
    wanted = Q(kind="battles.tray") | Q(kind="battles.volley", payload__settled=battle.settled)
    return Job.objects.filter(wanted, status=Job.Status.FAILED, payload__battle=battle.pk)


def retry_dice(battle: Battle, actor: Actor) -> None:
    insist(actor.seat.in_charge, Code.WRONG_SEAT)
    for job in failed_dice(battle):
        retry(job)


def _redraw_pages(battle: int, **_payload: object) -> None:
    for found in Battle.objects.filter(pk=battle):
        services.redraw(found)


def throw_in_tray(
    battle: Battle,
    actor: Actor,
    dice: Dice,
    *,
    against: int = 0,
    secret: bool = False,
    key: str | None = None,
) -> Job:
    insist(actor.seat.master or (actor.seat.units and not secret), Code.WRONG_SEAT)
    services.check_current(battle, None)
    services.check_not_paused(battle, actor)
    unit = "" if actor.seat.master else actor.seat.units[0]
    payload = {"battle": battle.pk, "unit": unit, "notation": str(dice), "against": against, "secret": secret}
    return enqueue("battles.tray", payload, key=key and f"{battle.pk}:{unit}:{key}")


@handler("battles.tray", on_failure=_redraw_pages)
def _tray(battle: int, unit: str, notation: str, against: int, secret: bool) -> None:
    dice = Dice.parse(notation)
    roll = Roll(tuple(system_die(dice.sides) for _ in range(dice.count)), Roller.SERVER, dice.sides)
    for found in Battle.objects.filter(pk=battle):
        with store.writing(found):
            event = Event(
                Kind.ROLLED,
                store.state_of(found).round,
                unit,
                label=notation,
                purpose=Purpose.TRAY,
                roll=roll,
                need=Number(against, against) if against else None,
                amount=roll.successes(against) if against else sum(roll.faces) + dice.bonus,
                secret=secret,
            )
            if not found.closed:
                store.note(found, events=store.as_json([event]))


def roll_volley(battle: Battle, actor: Actor, *, revision: int | None = None) -> Job:
    insist(actor.seat.master, Code.WRONG_SEAT)
    with store.writing(battle):
        services.check_current(battle, revision)
        insist(in_volley(store.state_of(battle)), Code.NOT_ASKED)
        payload = {"battle": battle.pk, "settled": battle.settled, "user": actor.user and actor.user.pk}
        job = enqueue("battles.volley", payload, key=f"{battle.pk}:{battle.settled}")
        retry(job)
        return job


@handler("battles.volley", on_failure=_redraw_pages)
def _volley(battle: int, settled: int, user: int | None) -> None:
    for found in Battle.objects.filter(pk=battle):
        with store.writing(found):
            # An undo or another answer has taken away the prompt that this job was for.
            if found.closed or found.settled != settled:
                return
            driver = Driver(store.state_of(found), system_die, habits_at(found).savers).roll_volley()
            if driver.events:
                services.record(found, Actor(MASTER, User.objects.filter(pk=user or 0).first()), driver)
