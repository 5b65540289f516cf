"""A flying monster that is wounded, saved or not, may come down."""

from msgspec.structs import replace

from engine.core.hooks import HURT, THREW, WOUNDED, Family, rule
from engine.core.play import Play
from engine.core.rolling import Test
from engine.core.steps import Asking
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle, Thrown
from engine.data.commands import Answer, Reply
from engine.data.events import Open, event
from engine.data.prompts import Purpose, Question, Strike, Throw, Topic
from engine.data.unit import Unit
from engine.modules.flying import GROUNDED, flies
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.unit_types import UnitType, type_of

STAYING_ALOFT = rule("staying_aloft", "MOVE-4", Family.MODULE, module=OPEN_MOVEMENT)
_CAME_DOWN = event("move_grounded", Open("unit"))


def _aloft(battle: Battle, key: str) -> bool:
    unit = battle.units[key]
    return unit.in_play and type_of(unit) == UnitType.FLYING_MONSTER and flies(battle, unit)


class GroundingTest(Test, frozen=True, tag="move_grounding_test"):
    follows = True

    by: str = ""

    def waits(self, battle: Battle) -> bool:
        return _aloft(battle, self.unit)

    def prompt(self, battle: Battle) -> Throw:
        seats = (self.unit, self.by) if self.by else (self.unit,)
        return replace(self.one_die(Purpose.TEST, 3, STAYING_ALOFT), seats=seats)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if not passed:
            play.attach(self.unit, Attached(GROUNDED, until=Until(Moment.TURN_START, self.unit)))
            play.tell(_CAME_DOWN, self.unit)


class WasItWounded(Asking, frozen=True, tag="move_was_it_wounded"):
    """Asks whether a flyer was wounded, after a hit for no damage was given with no dice."""

    follows = True

    unit: str
    by: str

    def waits(self, battle: Battle) -> bool:
        return _aloft(battle, self.unit)

    def prompt(self, battle: Battle) -> Question:
        return Question(Topic.RULE, self.unit, (self.unit, self.by), likely=0, rule="move_was_it_wounded")

    def answer(self, play: Play, reply: Reply) -> None:
        if reply == Answer(1):
            play.push(GroundingTest(self.unit, self.by))


def _due(battle: Battle, key: str) -> bool:
    """One test covers a whole attack."""
    pending = any(isinstance(step, GroundingTest) and step.unit == key for step in battle.stack)
    return _aloft(battle, key) and not pending


def _call_for_a_test(play: Play, key: str, by: str) -> None:
    if _due(play.battle, key):
        play.battle.stack = tuple(step for step in play.battle.stack if step != WasItWounded(key, by))
        play.push(GroundingTest(key, by))


@WOUNDED.on(STAYING_ALOFT)
def _wounded(play: Play, unit: Unit, _held: Attached, strike: Strike) -> None:
    _call_for_a_test(play, unit.key, strike.attacker)


HURT.on(STAYING_ALOFT)(lambda play, unit, _held, hurt: _call_for_a_test(play, unit.key, hurt.by))


@THREW.on(STAYING_ALOFT)
def _hit_with_no_dice_told(play: Play, unit: Unit, _held: Attached, thrown: Thrown) -> None:
    throw = thrown.throw
    if thrown.roll is None and throw.purpose == Purpose.SAVE and throw.strike and _due(play.battle, unit.key):
        play.push(WasItWounded(unit.key, throw.strike.attacker))
