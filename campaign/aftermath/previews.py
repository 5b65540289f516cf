"""What a reward would do to a sheet, before it is written there (CAREER-1, CAREER-4)."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from campaign.aftermath.rewards_due import is_free_for
from campaign.models import Reward, Stage
from characters.models import Award, Character, Kind, Weapon
from engine.data.sheet import Sheet
from engine.views.awards import Shift, plays_the_same, shifts


class Preview(NamedTuple):
    """An `idle` award changes nothing in play, though it may shift a value that nothing uses."""

    shifts: list[Shift]
    idle: bool


def _weapon(reward: Reward) -> Weapon | None:
    return reward.handed_to or reward.weapon


def _bearer(reward: Reward) -> int:
    weapon = _weapon(reward)
    return weapon.character_id if weapon else reward.slot.character_id


def _with(sheet: Sheet, reward: Reward, weapon: Weapon | None) -> Sheet:
    columns = {name: getattr(reward, name) for name in ("kind", "rule", "label", "effects", "choice", "card")}
    held = Award(**columns).to_engine()
    if reward.kind != Kind.MODIFICATION:
        return replace(sheet, rules=(*sheet.rules, held))
    key = weapon and weapon.key
    armed = (replace(one, rules=(*one.rules, held)) if one.key == key else one for one in sheet.weapons)
    return replace(sheet, weapons=tuple(armed))


def _sheet(stage: Stage, character: Character, rewards: Iterable[Reward]) -> Sheet:
    """As it was before the stage, with those of the rewards that are bound for it."""
    earlier = [award for award in character.awards.all() if award.source != stage.source]
    sheet = character.to_engine("sheet", earlier)
    for reward in rewards:
        if reward.rule and not reward.removed and _bearer(reward) == character.pk:
            sheet = _with(sheet, reward, _weapon(reward))
    return sheet


def preview(stage: Stage, reward: Reward, rewards: list[Reward], party: dict[int, Character]) -> Preview:
    """`rewards` are all the stage's, and `party` its characters by id."""
    own = [one for one in rewards[: rewards.index(reward)] if one.slot_id == reward.slot_id]
    others = [one for one in rewards if one.slot_id != reward.slot_id]
    before = _sheet(stage, party[_bearer(reward)], [*others, *own])
    after = _with(before, reward, _weapon(reward))
    return Preview(shifts(before, after), plays_the_same(before, after) and not reward.by_hand)


def takers(stage: Stage, reward: Reward) -> list[Weapon]:
    """The party's weapons on which a modification would work, and which do not have it."""
    others, found = (
        list(stage.rewards.exclude(pk=reward.pk).select_related("slot", "weapon", "handed_to")),
        [],
    )
    for slot in stage.campaign.slots.serving().with_sheets():
        character = slot.character
        before = _sheet(stage, character, others)
        found += [
            weapon
            for weapon in character.weapons.all()
            if not plays_the_same(before, _with(before, reward, weapon)) and is_free_for(weapon, reward)
        ]
    return found
