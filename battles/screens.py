"""The three screens, each as the regions that it is made of."""

from collections.abc import Collection

from battles.hosts import Host
from battles.models import Battle
from battles.modules import Slot
from battles.pages import fallen, news, scenes
from battles.pages import shared as tv
from battles.pages.card import card
from battles.pages.regions import Regions
from battles.services import Actor
from common.regions import Region
from engine.data.base import Side
from engine.data.commands import SPECTATOR, Use
from engine.views.units import UnitView

MOST_SHEETS = 2


def _on_every_screen(of: Regions) -> dict[str, Region]:
    return {
        "squad": of.units(Side.SQUAD),
        "running": of.running_cards(),
        "panels": of.module_parts(Slot.PANEL),
        "goals": of.goals(),
    }


def _for_a_seat(of: Regions) -> dict[str, object]:
    return {
        **_on_every_screen(of),
        "battle": of.battle.pk,
        "failed_dice": of.failed_dice(),
        "title": of.title(),
        "undo": of.undo(),
        "pause": of.pause(),
        "order": of.order(),
        "enemies": of.units(Side.ENEMY),
        "personal_cards": of.personal_cards(),
        "map": of.map(),
        "handouts": scenes.handouts(of),
        "log": of.log(),
        "drawer": of.drawer(),
        "habits": of.own_dice(),
        "tip": of.tip(),
        "host_panel": of.host.panel(None if of.battle.closed else of.view.units),
    }


def _dashboard(of: Regions) -> Region:
    return Region(
        "screen",
        "battles/_dashboard.html",
        **_for_a_seat(of),
        tactics=of.tactics(),
        no_enemies=of.no_enemies(),
        news=news.for_the_master(of),
        loans=fallen.loans(of),
        card=card(of),
        hand=of.hand(),
        scenes=scenes.to_come(of),
        arrivals=of.arrivals(),
        menu=of.menu(),
        notes=of.host.notes,
        alerts=of.host.alerts,
        has_tray=not of.battle.closed,
    )


def _shown_sheets(of: Regions) -> list[UnitView]:
    """Somebody who plays most of the party gets only the sheet of whichever acts next."""
    if not of.view.stand_in or len(of.mine) <= MOST_SHEETS:
        return of.mine
    waiting = (unit for unit in of.in_order if unit.who.key not in of.view.done)
    return [next((unit for unit in (*waiting, *of.in_order) if unit in of.mine), of.mine[0])]


def _shows_tactics(of: Regions) -> bool:
    """A player whose character has just fallen may still take the blow back."""
    return not fallen.is_out(of) or any(isinstance(one.command, Use) for one in of.options)


def _phone(of: Regions) -> Region:
    referee = of.actor.seat.referee
    playing = (bool(of.mine) or referee) and not of.paused_at
    return Region(
        "screen",
        "battles/_phone.html",
        **_for_a_seat(of),
        sheets=[fallen.sheet(of, unit) for unit in _shown_sheets(of)],
        following=fallen.is_out(of),
        card=None if of.paused_at else card(of),
        tactics=of.tactics() if playing and (referee or _shows_tactics(of)) else None,
        name=of.host.title,
        briefing=of.host.briefing,
        home_url=of.host.home_url,
        outcome=of.view.outcome and (of.view.outcome.squad, of.view.outcome.enemy),
        needs=of.needs(),
        news=news.for_a_phone(of),
        referee=referee,
        alerts=of.host.alerts,
        may_end=referee and not of.view.ending,
        has_tray=playing and not of.battle.closed,
    )


def seated(
    battle: Battle, actor: Actor, host: Host, opened: str = "", covers: Collection[str] = ()
) -> Region:
    """The master's dashboard or a player's phone, with the unit `opened` in the drawer."""
    regions = Regions(battle, actor, host, opened, covers=covers)
    return _dashboard(regions) if actor.seat.master else _phone(regions)


def shared(battle: Battle, host: Host | None = None) -> Region:
    """The TV. Its host gives only what all may see, and a `panel` for the corner."""
    of = Regions(battle, Actor(SPECTATOR), host or Host(), plain=True)
    return Region(
        "battle",
        "battles/shared/_screen.html",
        **_on_every_screen(of),
        **of.round,
        title=of.host.title,
        corner=of.host.panel(None),
        order=of.order(),
        enemies=tv.enemies(of),
        cue=tv.cue(of),
        **tv.middle(of),
    )
