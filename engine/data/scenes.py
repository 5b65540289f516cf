"""What a master scripts: when this happens, do these things. It is data, checked as it is made."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from engine.data.base import Data
from engine.data.cards import Card
from engine.data.commands import Seat
from engine.data.goals import LAST_ROUND, Goal
from engine.data.stats import BOUNDS, MOST_UNITS, Stat
from engine.names import is_taken

MOST_SCENES = 30
MOST_DEEDS = 8

_Round = Annotated[int, Meta(ge=0, le=LAST_ROUND)]


class When(StrEnum):
    ROUND_BEGINS = "round_begins"
    ROUND_ENDS = "round_ends"
    ACTIVATED = "activated"
    OPENED = "opened"
    REVEALED = "revealed"
    WOUNDED = "wounded"
    DIES = "dies"
    NO_ENEMY = "no_enemy"
    CHARACTER_DIES = "character_dies"
    GOAL_DONE = "goal_done"
    GOAL_FAILED = "goal_failed"
    AFTER = "after"
    MASTER = "master"


ABOUT_AN_ENEMY = (When.REVEALED, When.WOUNDED, When.DIES)
ABOUT_A_GOAL = (When.GOAL_DONE, When.GOAL_FAILED)


class Cue(Data, frozen=True, forbid_unknown_fields=True):
    """What sets a scene off. With a `mark`, the campaign must have it too or, with `unmarked`, lack it.

    round_begins, round_ends  `round` and, with `every`, each so many rounds later. The battle begins with 1
    activated, opened         the objective or crate with that `number` (0 is any)
    revealed, dies            an enemy of the profile `subject`, or one that has been
    wounded                   such an enemy is down to `number` PF (0 is half)
    goal_done, goal_failed    the goal `subject` or, with none, any secondary
    after                     `number` rounds after the scene `subject`, as that round begins (0 is at once)
    """

    when: When = When.MASTER
    round: _Round = 1
    every: _Round = 0
    number: Annotated[int, Meta(ge=0, le=BOUNDS[Stat.WOUNDS][1])] = 0
    subject: str = ""
    mark: str = ""
    unmarked: bool = False


class Audience(StrEnum):
    EVERYONE = "everyone"
    MASTER = "master"
    # The player of the character who set the scene off. If none did, the master picks one.
    CAUSE = "cause"
    CHOSEN = "chosen"


class _Deed(Data, frozen=True, tag_field="deed", forbid_unknown_fields=True):
    pass


class Show(_Deed, frozen=True, tag="show"):
    """The engine holds only the key and the title of a text or picture, since every state is stored."""

    handout: str
    title: str = ""
    to: Audience = Audience.EVERYONE


class PlayNamed(_Deed, frozen=True, tag="play"):
    """`profile` is that of the reinforcements, if the card brings any."""

    card: Card
    profile: str = ""


class Bring(_Deed, frozen=True, tag="bring"):
    profile: str
    count: Annotated[int, Meta(ge=1, le=MOST_UNITS)] = 1


class Ambush(_Deed, frozen=True, tag="ambush"):
    """Reveals the lurkers of a profile or, with none, all of them."""

    profile: str = ""


class Transform(_Deed, frozen=True, tag="transform"):
    profile: str
    into: str
    afresh: bool = True


class AddGoal(_Deed, frozen=True, tag="add_goal"):
    goal: Goal


class SetMark(_Deed, frozen=True, tag="set_mark"):
    mark: str
    on: bool = True


class Finish(_Deed, frozen=True, tag="finish"):
    """Ends the battle as it stands or, with `won`, with its primary done."""

    won: bool = False


Deed = Show | PlayNamed | Bring | Ambush | Transform | AddGoal | SetMark | Finish


class Scene(Data, frozen=True, forbid_unknown_fields=True):
    key: str
    name: str
    cue: Cue = Cue()
    deeds: Annotated[tuple[Deed, ...], Meta(max_length=MOST_DEEDS)] = ()

    @property
    def in_order(self) -> list[Deed]:
        """Its deeds as written, but for the end of the battle, which would cut the rest short."""
        return sorted(self.deeds, key=lambda deed: isinstance(deed, Finish))


class Shown(Data, frozen=True):
    """A text that was shown: to all, to the player of one `reader`, or in `secret` to the master."""

    handout: str
    title: str
    round: int
    reader: str = ""
    secret: bool = False

    def is_for(self, seat: Seat) -> bool:
        return seat.master or (not self.secret and self.reader in ("", *seat.units))


class Script(Data, frozen=True):
    """A battle's scenes, and how far they have come. `fired` has the round in which each last did."""

    scenes: tuple[Scene, ...] = ()
    fired: dict[str, int] = {}
    struck: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    shown: tuple[Shown, ...] = ()

    def holds(self, mark: str) -> bool:
        return is_taken(mark, self.marks)

    def find(self, key: str) -> Scene | None:
        return next((scene for scene in self.scenes if scene.key == key), None)

    @property
    def to_come(self) -> list[Scene]:
        return [
            scene
            for scene in self.scenes
            if scene.key not in self.struck and (scene.cue.every or scene.key not in self.fired)
        ]
