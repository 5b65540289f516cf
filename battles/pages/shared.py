"""The regions that only the shared screen has: what is happening, the known enemies, and moments to hold."""

from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.log import Line
from battles.models import Entry
from battles.modules import moment_icons
from battles.pages.beats import About, Beat, beats
from battles.pages.regions import Regions
from common.regions import Region
from engine.data.base import Side
from engine.data.cards import Card
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.views.controls import played_card
from engine.views.prompts import PickView, ThrowView
from engine.views.units import Who
from rulebook.log_lines import name, names

MOST_EARLIER = 3


class Moment(NamedTuple):
    """Something to hold on the screen for a few seconds. `tone` gives its colour and its sound."""

    id: str
    tone: str
    heading: str
    text: str = ""
    icon: str = ""
    who: Who | None = None
    card: Card | None = None


def _played(of: Regions) -> list[tuple[int, list[Line]]]:
    return [(step.number, step.lines) for step in reversed(of.steps) if step.kind != Entry.Kind.UNDO]


def _under_way(of: Regions) -> Beat | None:
    """The attack, charge or card that is being asked about."""
    match asked := of.view.prompt:
        case ThrowView(attack=attack) if attack:
            return Beat(About.ATTACK, attack.attacker, attack.target, attack.weapon)
        case ThrowView(purpose=Purpose.CHARGE):
            return Beat(About.CHARGE, asked.unit, asked.target)
        case PickView(label=label) | ThrowView(label=label) if label and played_card(of.state, label):
            return Beat(About.CARD, name=label)
    return None


def _action(of: Regions) -> dict[str, Any]:
    told, asked, open_beat = beats(_played(of)), of.view.prompt, _under_way(of)
    latest = of.steps[0].number if of.steps else 0
    last = told[-1] if told else None
    opening = isinstance(asked, ThrowView) and asked.opening
    main: Beat | None
    if last and open_beat and last.is_of(open_beat) and not (opening or last.over):
        main, numbers = told.pop(), True
    else:
        if last:
            last.over = True
        fresh = last and last.entry == latest
        # In a row of enemies the next attack is always open, and would leave no time to see a result.
        if open_beat and not (fresh and of.view.volley and last and last.throws):
            main, numbers = open_beat, True
        else:
            main, numbers = told.pop() if fresh else None, False
    recent = [beat for beat in told if beat.lines[0][1].round >= of.view.round - 1]
    return {
        "beat": main,
        "earlier": recent[::-1][:MOST_EARLIER],
        "throw": asked if numbers and isinstance(asked, ThrowView) else None,
        "card": played_card(of.state, main.name or "") if main and main.about == About.CARD else None,
        "target": of.view.units.get(main.target.key) if main and main.target else None,
        "acting": of.acting,
        "initiative": of.prompt_kind == "initiative",
        "round": of.view.round,
    }


def spotlight(of: Regions) -> Region:
    view = of.view
    if view.ending:
        fallen = [unit.who for unit in view.units.values() if unit.character and not unit.alive]
        standing = [unit.who for unit in view.units.values() if unit.character and unit.alive]
        return of.region("spotlight", "shared/verdict", **of.verdict(), fallen=fallen, standing=standing)
    if view.round <= 1 and not (view.turn or view.done):
        shown = {"title": of.host.title, "briefing": of.host.briefing, "map": of.public_map()}
        return of.region("spotlight", "shared/briefing", **shown)
    return of.region("spotlight", "shared/action", **_action(of))


def cue(of: Regions) -> Region:
    """Whose turn it is, or what the table is waiting for."""
    asking = of.asking() if of.prompt_kind in ("question", "pick") else None
    return of.region(
        "cue",
        "shared/cue",
        over=bool(of.view.ending),
        paused=bool(of.paused_at),
        initiative=of.prompt_kind == "initiative",
        question=asking["text"] if isinstance(asking, dict) else "",
        now=of.acting and of.acting.who,
        next=of.next and of.next.who,
    )


def enemies(of: Regions) -> Region:
    known = [unit for unit in of.view.units.values() if unit.who.side == Side.ENEMY]
    standing = sorted((unit for unit in known if unit.in_play), key=lambda unit: unit.who.name)
    kinds = [list(units) for _name, units in groupby(standing, lambda unit: unit.who.name)]
    return of.region(
        "enemy",
        "shared/enemies",
        kinds=sorted(kinds, key=lambda units: units[0].who.number),
        now=of.acting and of.acting.who.key,
        fallen=sum(not unit.alive for unit in known),
    )


def _moment(of: Regions, id_: str, line: Line, before: Line | None) -> Moment | None:
    event = line.event
    if event.kind == Kind.DIED and event.unit and event.unit.side == Side.SQUAD:
        blow = before.event if before and before.event.kind == Kind.DAMAGED else None
        cause = blow and (blow.label or (blow.unit and name(blow.unit)))
        by = _("Struck down by %(cause)s") % {"cause": cause} if cause else ""
        return Moment(id_, "grim", line.text, by, who=event.unit)
    if event.kind == Kind.SCORED and event.success:
        return Moment(id_, "bright", event.label, _("Goal achieved"), "trophy")
    if event.kind == Kind.GOAL_FAILED and not of.view.ending:
        return Moment(id_, "grim", event.label, _("Goal failed"), "x")
    if event.kind == Kind.CARD_PLAYED:
        return Moment(id_, "card", "", line.text, card=played_card(of.state, event.label))
    if event.kind == Kind.ARRIVED and event.units and (event.round > 1 or event.label):
        return Moment(id_, "card", _("Reinforcements"), names(event.units), who=event.units[0])
    icon = moment_icons().get(event.id)
    return Moment(id_, "grim", line.text, icon=icon) if icon else None


def moments(of: Regions) -> Region:
    found = (
        _moment(of, f"{of.battle.pk}-{number}-{place}", line, lines[place - 1] if place else None)
        for number, lines in _played(of)
        for place, line in enumerate(lines)
    )
    return of.region("moments", "shared/moments", moments=[moment for moment in found if moment])
