"""The history in Markdown. Every piece passes through `text`, so nothing that people wrote is markup."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from campaign.history.chronicle import Told, chronicle
from campaign.history.escaping import text
from campaign.models import Campaign, Reward
from campaign.party.roster import Entry, entry
from campaign.stages.points import track
from characters.words import rule_name, tag_name, weapon_name
from engine.data.commands import Seat
from engine.data.setup import Goal
from engine.views.units import WeaponView


def _heading(level: int, title: object) -> str:
    return f"{'#' * level} {text(title)}"


def _list(items: Iterable[object]) -> str:
    return "\n".join(f"- {text(item)}" for item in items)


def _section(title: str, items: list[str]) -> list[str]:
    return [_heading(4, title), _list(items)] if items else []


def _weapon(weapon: WeaponView) -> str:
    reach = f'{weapon.range.value}"' if weapon.range else _("melee")
    values = f"{reach} · {weapon.attacks.value}× 💥{weapon.damage.value} +{weapon.ap.value} AP"
    return " · ".join([f"{weapon_name(weapon.name)}: {values}", *map(tag_name, weapon.tags)])


def _character(one: Entry) -> Iterator[str]:
    values, character = one.values, one.place.character
    notes = [rule_name(character.class_id), *([_("retired")] if one.place.retired else [])]
    yield _heading(3, f"{character.name} ({', '.join(notes)})")
    yield text(
        f'{values.move.value}" {values.strength.value}/{values.toughness.value} 🩸{values.wounds.value} '
        f"🗡️{values.melee_skill.value}+ 🎯{values.ballistic_skill.value}+ 🛡️{values.save.value}+"
    )
    yield _list([*map(_weapon, values.weapons), *map(tag_name, values.tags)])


def _goal(goal: Goal) -> str:
    wording = _("%(goal)s: achieved, %(points)s VP") if goal.done else _("%(goal)s: not achieved")
    return wording % {"goal": goal.name, "points": goal.points}


def _reward(reward: Reward) -> str:
    return f"{reward.place}: {reward.name}" + (f" ({reward.detail})" if reward.detail else "")


def _stage(told: Told) -> Iterator[str]:
    stage = told.stage
    yield _heading(3, stage)
    yield f"**{text(told.result)}** · {localdate(stage.started_at):%Y-%m-%d} {text(told.ending)}".strip()
    yield from map(text, stage.briefing.splitlines())
    yield from _section(_("Goals"), [_goal(goal) for goal in stage.goals])
    if told.over and stage.goals:
        points = _("Victory points: %(points)s, for a total of %(total)s.")
        yield text(points % {"points": stage.points, "total": told.after.points})
    yield from _section(_("The fallen"), [str(part) for part in told.fallen])
    yield from _section(_("Awards"), [_reward(reward) for reward in told.rewards])
    wording = _("Round %(round)s: %(event)s")
    turns = [wording % {"round": line.round, "event": line.text} for line in told.turning_points]
    yield from _section(_("Turning points"), turns)
    yield from _section(_("The whole log"), [line.text for line in told.lines])


def _blocks(campaign: Campaign, seat: Seat) -> Iterator[str]:
    now = track(campaign)
    yield _heading(1, campaign.name)
    standing = _("Chapter %(chapter)s. Victory points: %(points)s.")
    yield text(standing % {"chapter": now.chapter, "points": now.points})
    if campaign.finished:
        yield text(_("The campaign is finished."))
    yield _heading(2, _("The party"))
    for place in campaign.places.with_sheets():
        yield from _character(entry(place))
    for chapter, stages in groupby(chronicle(campaign, seat), lambda told: told.before.chapter):
        yield _heading(2, _("Chapter %(chapter)s") % {"chapter": chapter})
        for told in stages:
            yield from _stage(told)


def markdown(campaign: Campaign, seat: Seat) -> str:
    return "\n\n".join(filter(None, _blocks(campaign, seat))) + "\n"
