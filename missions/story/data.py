"""A mission's story as it is stored, and as the API and files have it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from characters.archive import RowRecord
from characters.drafts import WeaponValues
from engine.data.abilities import Ability

MOST_PRIZES = 12
OUTCOME_LENGTH = 4000


class PrizeKind(StrEnum):
    WEAPON = "weapon"
    MODIFICATION = "modification"
    ABILITY = "ability"
    HANDOUT = "handout"
    HEALING = "healing"


class EarnedBy(StrEnum):
    WINNING = "winning"
    LOSING = "losing"
    PLAYING = "playing"
    CRATE = "crate"


class Prize(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A reward that is written in advance (STORY-4), or the fixed find of a `crate` (SCENE-7).

    A weapon has a `weapon`, a modification a `row`, and an ability an `ability`. `text` is Markdown.
    A `secret` handout goes to one character's player. `place` names the crate.
    """

    key: str
    kind: PrizeKind
    name: str = ""
    earned_by: EarnedBy = EarnedBy.WINNING
    crate: int = 0
    place: str = ""
    text: str = ""
    picture: str = ""
    secret: bool = False
    weapon: WeaponValues | None = None
    row: RowRecord | None = None
    ability: Ability | None = None

    @property
    def crate_key(self) -> str:
        return f"crate{self.crate}" if self.crate else ""


class MissionStory(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`victory` and `defeat` are Markdown. Each result may note a mark."""

    teaser: str = ""
    victory: str = ""
    defeat: str = ""
    victory_mark: str = ""
    defeat_mark: str = ""
    prizes: Annotated[tuple[Prize, ...], Meta(max_length=MOST_PRIZES)] = ()

    @property
    def pictures(self) -> set[str]:
        return {prize.picture for prize in self.prizes} - {""}
