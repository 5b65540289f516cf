"""The three screens, each as the regions that it is made of."""

from collections.abc import Collection

from battles.hosts import Host
from battles.models import Battle
from battles.modules import Slot
from battles.pages import fallen, scenes, stand_in
from battles.pages import shared as tv
from battles.pages.card import card
from battles.pages.regions import Regions
from battles.services import Actor
from common.regions import Region
from engine.data.base import Side
from engine.data.commands import SPECTATOR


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


def _phone(of: Regions) -> Region:
    referee = of.actor.seat.referee
    playing = (bool(of.mine) or referee) and not of.paused_at
    return Region(
        "screen",
        "battles/_phone.html",
        **_for_a_seat(of),
        sheets=[fallen.sheet(of, unit) for unit in stand_in.shown_sheets(of)],
        following=fallen.is_out(of),
        card=None if of.paused_at else card(of),
        tactics=of.tactics() if playing and (referee or not fallen.is_out(of)) else None,
        name=of.host.title,
        briefing=of.host.briefing,
        home_url=of.host.home_url,
        outcome=of.view.outcome and (of.view.outcome.squad, of.view.outcome.enemy),
        needs=of.needs(),
        news=stand_in.news(of),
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
