"""A battle over HTTP: the same views and services as the pages."""

from typing import Annotated

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request

import engine
from accounts.api.endpoints import endpoint, route
from accounts.api.inputs import Body, Id, check, invalid
from accounts.api.paging import Page, Pager
from battles import log, services, tasks
from battles.access import seated
from battles.commands import Commands
from battles.forms import NewcomerForm, TrayForm
from battles.models import Battle, Entry
from battles.services import Actor
from battles.store import state_of
from battles.validation import in_bounds
from common.validation import form_data
from engine.data.commands import Arrive, Overrule
from engine.data.sheet import Sheet, Weapon
from engine.game import Option
from engine.views.battle import BattleView
from engine.views.events import EventView
from engine.views.prompts import ThrowView

Seated = tuple[Battle, Actor]
Revision = Annotated[int, Meta(ge=0)]


class Play(Body):
    """`key` is a request key that lasts as long as the battle."""

    commands: Commands
    revision: Revision
    key: Annotated[str, Meta(pattern=r"^[!-~]{1,64}$(?!\n)")] | None = None


class Undo(Body):
    entry: Id
    revision: Revision


class RollVolley(Body):
    revision: Revision


class Tray(Body):
    """`dice` is such as `3D6+1`. With `against`, the dice that reach it are counted."""

    dice: str
    against: int | None = None
    secret: bool = False


class Seen(Struct):
    """`undo` is the entry of the last step, if this seat may undo it."""

    revision: int
    closed: bool
    view: BattleView
    options: list[Option]
    undo: int | None


class Played(Seen):
    entry: int
    events: list[EventView]


class Queued(Struct):
    """The dice will be in the log, in an entry after `revision`."""

    revision: int


class LogLine(Struct):
    text: str
    event: EventView


class LogStep(Struct):
    entry: int
    kind: Entry.Kind
    lines: list[LogLine]


class AttackOdds(Struct):
    """`damage` gives the chance of each amount. What the seat cannot know is null."""

    damage: dict[int, float] | None = None
    kill: float | None = None
    friendly_fire: float | None = None


def _seat(request: Request, pk: int) -> Seated:
    return seated(request.user, pk)


def _seen(battle: Battle, actor: Actor) -> Seen:
    state, step = state_of(battle), None if battle.closed else services.last_step(battle)
    options = [] if battle.closed else engine.options(state, actor.seat)
    undo = step.number if step and services.may_undo(actor, step) else None
    return Seen(battle.revision, battle.closed, engine.view(state, actor.seat), options, undo)


def _played(battle: Battle, actor: Actor, entry: Entry) -> Played:
    lines = log.step_of(entry, state_of(battle), actor.seat).lines
    return Played(**asdict(_seen(battle, actor)), entry=entry.number, events=[line.event for line in lines])


def _check_words(sheet: Sheet, field: str) -> None:
    """The engine bounds a newcomer's numbers, but takes any text."""
    named: tuple[Sheet | Weapon, ...] = (sheet, *sheet.weapons)
    try:
        for word in (*(one.name for one in named), *sheet.keywords):
            NewcomerForm.base_fields["name"].clean(word)
        for one in named:
            NewcomerForm.base_fields["key"].clean(one.key)
    except ValidationError as error:
        raise invalid(field, error.messages[0]) from None
    # Or the campaign's archive could not be imported.
    if not in_bounds(sheet):
        raise invalid(field, _("This value is not allowed."))


@endpoint(_seat)
def read_battle(seat: Seated) -> Seen:
    return _seen(*seat)


@endpoint(_seat)
def play(seat: Seated, body: Play) -> Played:
    """All the commands take effect, or none does."""
    for n, command in enumerate(body.commands):
        plain = command.command if isinstance(command, Overrule) else command
        if isinstance(plain, Arrive) and plain.sheet:
            _check_words(plain.sheet, f"commands[{n}].sheet")
    return _played(*seat, services.play(*seat, body.commands, revision=body.revision, key=body.key))


@endpoint(_seat)
def undo(seat: Seated, body: Undo) -> Played:
    """Goes back to just before `entry`. The events are those of that entry."""
    return _played(*seat, services.undo(*seat, body.entry, revision=body.revision))


@endpoint(_seat)
def read_log(seat: Seated, pager: Pager) -> Page[LogStep]:
    """Newest first, without what was undone."""
    battle, actor = seat
    return pager.page(
        log.steps_of(log.latest_entries(battle, None), state_of(battle), actor.seat),
        lambda step: LogStep(
            step.number, Entry.Kind(step.kind), [LogLine(x.text, x.event) for x in step.lines]
        ),
    )


@endpoint(_seat, 202)
def throw_in_tray(seat: Seated, body: Tray) -> Queued:
    form = TrayForm(form_data(asdict(body)))
    check(form)
    tasks.throw_in_tray(*seat, **form.cleaned_data)
    return Queued(seat[0].revision)


@endpoint(_seat, 202)
def roll_volley(seat: Seated, body: RollVolley) -> Queued:
    """Has the server roll the attacks that a `volley` command has declared."""
    tasks.roll_volley(*seat, revision=body.revision)
    return Queued(seat[0].revision)


@endpoint(_seat)
def read_odds(seat: Seated) -> AttackOdds:
    """Of the attack that has been declared and not yet rolled. They come from the seat's view alone."""
    from engine.odds import damage_odds, friendly_fire_odds

    battle, actor = seat
    prompt = engine.view(state_of(battle), actor.seat).prompt
    if not (isinstance(prompt, ThrowView) and prompt.opening and prompt.attack and prompt.attack.to_hit):
        return AttackOdds()
    aim, harm = prompt.attack.to_hit, prompt.attack.to_harm
    odds = AttackOdds(friendly_fire=float(friendly_fire_odds(aim)) if prompt.attack.at_risk else 0.0)
    if harm and (damage := damage_odds(aim, harm)):
        odds.damage = {amount: float(chance) for amount, chance in sorted(damage.items())}
        odds.kill = odds.damage.get(sum(harm.wounds), 0.0)
    return odds


urlpatterns = [
    route("battles/<int:pk>/", "battle", get=read_battle),
    route("battles/<int:pk>/commands/", "battle_commands", post=play),
    route("battles/<int:pk>/undo/", "battle_undo", post=undo),
    route("battles/<int:pk>/log/", "battle_log", get=read_log),
    route("battles/<int:pk>/tray/", "battle_tray", post=throw_in_tray),
    route("battles/<int:pk>/volley/", "battle_volley", post=roll_volley),
    route("battles/<int:pk>/odds/", "battle_odds", get=read_odds),
]
