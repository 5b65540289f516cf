from engine.core.hooks import Family, rule
from engine.core.play import Play
from engine.data.battle import Battle
from engine.data.numbers import Number
from engine.data.prompts import Purpose, Throw
from engine.modules.open_movement.traits import OPEN_MOVEMENT
from engine.modules.open_shared import PassOrFail
from engine.procedures.harm import mortal_wounds

DANGEROUS_GROUND = rule("dangerous_ground", "MOVE-1", Family.OTHER, module=OPEN_MOVEMENT)


class DangerTest(PassOrFail, frozen=True, tag="move_danger_test"):
    def prompt(self, battle: Battle) -> Throw:
        return self.dice(Purpose.TEST, Number(2, 2), DANGEROUS_GROUND)

    def conclude(self, play: Play, passed: int) -> None:
        mortal_wounds(play, self.unit, self.count - passed, rule=DANGEROUS_GROUND)


def cross_dangerous_ground(play: Play, key: str) -> None:
    play.push(DangerTest(key, len(play.unit(key).living_models)))
