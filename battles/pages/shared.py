"""The regions that only the shared screen has: what is happening, the known enemies, and moments to hold."""

from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.log import Line
from battles.models import Entry
from battles.modules import moment_icons
from battles.pages.beats import About, Beat, beats
from battles.pages.card import asking
from battles.pages.regions import Regions
from common.regions import Region
from engine.data.base import Side
from engine.data.cards import Card
from engine.data.events import Kind
from engine.data.prompts import Purpose
from engine.views.controls import played_card, used_ability
from engine.views.prompts import InitiativeView, PickView, ThrowView
from engine.views.units import Who
from rulebook.blows import blow_of
from rulebook.log_lines import PURPOSES, name

MOST_EARLIER = 3
# A beat is told again only from this many of the latest steps.
STEPS_TOLD_AGAIN = 3


class Face(NamedTuple):
    card: Card
    ability: bool


class Moment(NamedTuple):
    """Something to hold on the screen for a few seconds. `tone` gives its colour and its sound."""

    id: str
    tone: str
    heading: str
    text: str = ""
    icon: str = ""
    who: Who | None = None
    card: Face | None = None
    beat: Beat | None = None
    # In Markdown. It is held for as long as it takes to read.
    prose: str = ""
    picture: str = ""


def _face(of: Regions, name: str) -> Face | None:
    if card := used_ability(of.state, name):
        return Face(card, ability=True)
    return Face(card, ability=False) if (card := played_card(of.state, name)) else None


def _played(of: Regions) -> list[tuple[int, list[Line]]]:
    return [(step.number, step.lines) for step in reversed(of.steps) if step.kind != Entry.Kind.UNDO]


def _under_way(of: Regions) -> Beat | None:
    """The attack, charge or card that is being asked about."""
    match asked := of.view.prompt:
        case ThrowView(attack=attack) if attack:
            return Beat(About.ATTACK, attack.attacker, attack.target, attack.weapon)
        case ThrowView(purpose=Purpose.CHARGE):
            return Beat(About.CHARGE, asked.unit, asked.target)
        case ThrowView(purpose=Purpose.NERVE):
            return Beat(About.DEED, asked.unit)
        case PickView(label=label) | ThrowView(label=label) if label and _face(of, label):
            return Beat(About.CARD, name=label)
    return None


def _action(of: Regions, told: list[Beat]) -> dict[str, Any]:
    told, asked, open_beat = list(told), of.view.prompt, _under_way(of)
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
    since = of.view.round - 1 if main else of.view.round
    recent = [beat for beat in told if beat.lines[0][1].round >= since]
    return {
        "beat": main,
        "earlier": recent[::-1][:MOST_EARLIER],
        "throw": asked if numbers and isinstance(asked, ThrowView) else None,
        "card": _face(of, main.name or "") if main and main.about == About.CARD else None,
        "target": of.view.units.get(main.target.key) if main and main.target else None,
        "acting": of.acting,
        "initiative": of.prompt_kind == "initiative",
        "round": of.view.round,
        "battle": of.battle.pk,
    }


def _spotlight(of: Regions, told: list[Beat]) -> Region:
    view = of.view
    if view.ending:
        fallen = [unit.who for unit in view.units.values() if unit.character and not unit.alive]
        standing = [unit.who for unit in view.units.values() if unit.character and unit.alive]
        return of.region("spotlight", "shared/verdict", **of.verdict(), fallen=fallen, standing=standing)
    if view.round <= 1 and not (view.turn or view.done):
        shown = {"title": of.host.title, "briefing": of.host.briefing, "map": of.public_map()}
        return of.region("spotlight", "shared/briefing", needs=of.needs(), **shown)
    return of.region("spotlight", "shared/action", **_action(of, told))


def _awaited(of: Regions) -> str:
    """The question that is open, or a throw that falls to somebody other than the acting unit."""
    asked = of.view.prompt
    if (
        isinstance(asked, ThrowView)
        and asked.unit.side == Side.SQUAD
        and not (of.acting and of.acting.who == asked.unit)
    ):
        return f"{name(asked.unit)} · {PURPOSES[asked.purpose]}"
    asked_in_words = asking(of) if of.prompt_kind in ("question", "pick") else None
    return str(asked_in_words["text"]) if isinstance(asked_in_words, dict) else ""


def cue(of: Regions) -> Region:
    """Whose turn it is, or what the table is waiting for."""
    asked = of.view.prompt
    return of.region(
        "cue",
        "shared/cue",
        over=bool(of.view.ending),
        paused=bool(of.paused_at),
        initiative=[due.units[0] for due in asked.due] if isinstance(asked, InitiativeView) else None,
        question=_awaited(of),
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


def _numbered(who: Who) -> str:
    """By itself, "Guards 6" would read as six guards."""
    return _("%(name)s no. %(number)s") % {"name": who.name, "number": who.number} if who.number else who.name


def _moment(of: Regions, id_: str, line: Line, before: Line | None, after: Line | None) -> Moment | None:
    event = line.event
    if event.kind == Kind.DIED and event.unit and event.unit.side == Side.SQUAD:
        blow = blow_of(event, before.event if before else None)
        return Moment(id_, "grim", name(event.unit), str(blow), who=event.unit)
    if event.kind == Kind.SCORED and event.success:
        return Moment(id_, "bright", event.label, _("Goal achieved"), "trophy")
    if event.kind == Kind.GOAL_FAILED and not of.view.ending:
        primary = any(goal.primary and goal.name == event.label for goal in of.view.goals)
        return Moment(
            id_, "grim", event.label, _("Primary failed") if primary else _("Secondary failed"), "x"
        )
    if event.kind == Kind.SHOWN:
        prose, picture = of.host.handouts.get(event.rule, ""), of.handout_picture(event.rule)
        return Moment(id_, "card", event.label, icon="book-open", prose=prose, picture=picture)
    if event.kind == Kind.TRANSFORMED:
        return Moment(id_, "grim", name(event.unit), line.text, who=event.unit)
    if event.kind == Kind.GOAL_ADDED:
        return Moment(id_, "bright", event.label, _("A new goal"), "flag")
    if event.kind == Kind.DECK_CHOSE and before:
        return Moment(id_, "card", "", f"{before.text}. {line.text}", card=_face(of, before.event.label))
    if event.kind == Kind.CARD_PLAYED and not (after and after.event.kind == Kind.DECK_CHOSE):
        return Moment(id_, "card", "", line.text, card=_face(of, event.label))
    if event.kind == Kind.ARRIVED and event.units and (event.round > 1 or event.label or event.success):
        return Moment(
            id_, "card", _("Reinforcements"), ", ".join(map(_numbered, event.units)), who=event.units[0]
        )
    icon = moment_icons().get(event.id)
    return Moment(id_, "grim", line.text, icon=icon) if icon else None


def _moments(of: Regions, told: list[Beat]) -> Region:
    """In the order that they happened. The screen skips a beat that it has shown in its middle."""
    played, found = _played(of), []
    recent = [number for number, _lines in played[-STEPS_TOLD_AGAIN:]]
    again = {beat.lines[0][0]: beat for beat in told if beat.over and beat.has_dice and beat.entry in recent}
    for number, lines in played:
        for place, line in enumerate(lines):
            if beat := again.get(f"{number}-{place}"):
                found.append(Moment(f"{of.battle.pk}-{beat.id}", "dice", "", beat=beat))
            before, after = lines[place - 1] if place else None, next(iter(lines[place + 1 :]), None)
            if moment := _moment(of, f"{of.battle.pk}-{number}-{place}", line, before, after):
                found.append(moment)
    return of.region("moments", "shared/moments", moments=found)


def middle(of: Regions) -> dict[str, Region]:
    """What is happening now, and what is to be held over it for a moment."""
    told = beats(_played(of))
    if told and (of.view.ending or not of.view.turn):
        told[-1].over = True
    return {"spotlight": _spotlight(of, told), "moments": _moments(of, told)}
