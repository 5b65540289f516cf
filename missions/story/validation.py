"""Checking a mission's story that comes from a file or the API, by the editors' own fields."""

import re

from django.utils.translation import gettext as _
from msgspec.structs import asdict, replace

from characters.archive import RowRecord, WeaponRecord
from characters.drafts import WeaponValues, weapon_values
from characters.models import Kind, Weapon
from characters.restore import result_columns, unsaved_weapons
from common.forms.fields import NameField
from common.validation import clean_field, cleaned, require
from missions.models import MOST_MARKERS
from missions.story.data import EarnedBy, MissionStory, Prize, PrizeKind
from missions.story.forms import STORY_FIELDS, PrizeForm, StoryForm
from rulebook.extras.traits import CHARACTER
from rulebook.forms.ability_rows import clean_abilities

KEY = re.compile(r"[a-z0-9_-]{1,20}")
_TAG = re.compile(r"([0-9a-f]{32})?")


def check_tag(thing: str, tag: str) -> str:
    require(_TAG.fullmatch(tag), thing, _("Picture"))
    return tag


def _with_what_it_gives(thing: str, prize: Prize) -> Prize:
    given = {
        PrizeKind.WEAPON: prize.weapon,
        PrizeKind.MODIFICATION: prize.row,
        PrizeKind.ABILITY: prize.ability,
    }
    require(all((kind == prize.kind) == (one is not None) for kind, one in given.items()), thing, "kind")
    if prize.weapon:
        [weapon] = unsaved_weapons(Weapon, CHARACTER, thing, [WeaponRecord("w1", **asdict(prize.weapon))])
        return replace(prize, weapon=WeaponValues(**weapon_values(weapon)), name=weapon.name)
    if prize.ability:
        [ability] = clean_abilities(thing, [prize.ability], own_class=False)
        return replace(prize, ability=ability, name=ability.name)
    if row := prize.row:
        columns = result_columns(thing, Kind.MODIFICATION, row)
        prize = replace(
            prize, row=RowRecord(row.rule, columns.get("label", ""), columns.get("text", ""), row.effects)
        )
    return replace(prize, name=clean_field(NameField(required=row is None), thing, prize.name))


def clean_prize(mission: str, prize: Prize) -> Prize:
    thing, in_a_crate = f"{mission} · {prize.name or prize.key}", prize.earned_by == EarnedBy.CRATE
    require(KEY.fullmatch(prize.key), thing, "key")
    require(
        1 <= prize.crate <= MOST_MARKERS if in_a_crate else not (prize.crate or prize.place), thing, "crate"
    )
    require(prize.kind == PrizeKind.HANDOUT or not prize.secret, thing, "secret")
    check_tag(thing, prize.picture)
    return replace(
        _with_what_it_gives(thing, prize), **cleaned(PrizeForm, thing, text=prize.text, place=prize.place)
    )


def clean_story(mission: str, story: MissionStory) -> MissionStory:
    """Whether the mission has the crates that it names is checked apart."""
    require(len({prize.key for prize in story.prizes}) == len(story.prizes), mission, "key")
    texts = cleaned(StoryForm, mission, **{name: getattr(story, name) for name in STORY_FIELDS})
    return MissionStory(**texts, prizes=tuple(clean_prize(mission, prize) for prize in story.prizes))
