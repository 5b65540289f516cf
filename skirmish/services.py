"""Drawing, starting and ending a skirmish. A refusal is `Refused`, and changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from battles import live, store
from battles import services as battles
from battles.dice import new_seed
from battles.store import state_of
from common.refusals import Refused
from engine import formats
from engine.data.commands import EndBattle, Seat
from skirmish import content
from skirmish.data import Choices, Plan
from skirmish.models import Skirmish
from skirmish.results import result_from


def plan_for(choices: Choices, seed: int) -> Plan:
    # It loads shapely, which most requests can do without.
    from skirmish.draw.plan import draw_plan

    return draw_plan(choices, content.deck(), content.bands(), Random(seed))


def _drawn(choices: Choices, seed: int | None) -> tuple[int, str]:
    seed = new_seed(2**48 - 1) if seed is None else seed
    return seed, msgspec.json.encode(formats.stored(plan_for(choices, seed))).decode()


@contextmanager
def changing(skirmish: Skirmish) -> Iterator[None]:
    """Locks the skirmish for a write, and brings `skirmish` up to date. Its pages hear of the change."""
    with transaction.atomic():
        if not Skirmish.objects.filter(pk=skirmish.pk).update(revision=F("revision") + 1):
            raise Refused(_("This skirmish has been deleted."))
        skirmish.refresh_from_db()
        yield
        live.nudge()


def create(owner: User, choices: Choices, *, seed: int | None = None) -> Skirmish:
    seed, plan = _drawn(choices, seed)
    with transaction.atomic():
        skirmish = Skirmish.objects.create(owner=owner, name=choices.lineup.name, seed=seed, plan_data=plan)
        skirmish.players.create(user=owner)
    return skirmish


def _require_the_map(skirmish: Skirmish, seen: int) -> None:
    if skirmish.seed != seen:
        raise Refused(_("The skirmish has been drawn again meanwhile. This is the new map."))


def draw_again(skirmish: Skirmish, seen: int, *, seed: int | None = None) -> None:
    """Draws a new map. `seen` is the seed of the map that the person had in front of them."""
    drawn = _drawn(skirmish.plan.choices, seed)
    with changing(skirmish):
        if skirmish.battle_id:
            raise Refused(_("The skirmish has begun, so it cannot be drawn again."))
        _require_the_map(skirmish, seen)
        skirmish.seed, skirmish.plan_data = drawn
        skirmish.save()


def _seat(skirmish: Skirmish) -> Seat:
    return Seat(units=tuple(sheet.key for sheet in skirmish.plan.choices.lineup.sheets), referee=True)


def grant_seats(skirmish: Skirmish) -> None:
    if skirmish.battle:
        users = (player.user for player in skirmish.players.select_related("user"))
        battles.set_seats(skirmish.battle, dict.fromkeys(users, _seat(skirmish)))


def start(skirmish: Skirmish, seen: int) -> None:
    """Opens the battle. Starting twice is harmless."""
    with changing(skirmish):
        _require_the_map(skirmish, seen)
        if skirmish.battle is None:
            skirmish.battle = battles.open_battle(skirmish.plan.setup)
            skirmish.save()
            grant_seats(skirmish)


def finish(skirmish: Skirmish, user: User, *, give_up: bool = False) -> None:
    """Closes the battle and records its result. Finishing twice is harmless."""
    with changing(skirmish):
        battle = skirmish.battle
        if battle is None:
            raise Refused(_("The skirmish has not begun."))
        if skirmish.finished_at:
            return
        with store.writing(battle):
            if not state_of(battle).ending:
                if not give_up:
                    raise Refused(_("The skirmish is not over yet."))
                battles.play(battle, battles.Actor(_seat(skirmish), user), [EndBattle()])
            battles.close(battle)
            battles.compact(battle)
        skirmish.result_data = msgspec.json.encode(result_from(state_of(battle))).decode()
        skirmish.finished_at = timezone.now()
        skirmish.save()


def delete(skirmish: Skirmish) -> None:
    with changing(skirmish):
        battle = skirmish.battle
        skirmish.delete()
        if battle:
            battle.delete()
