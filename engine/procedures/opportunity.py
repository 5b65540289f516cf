from msgspec.structs import replace

from engine.core.play import Play
from engine.core.steps import Step
from engine.core.values import barred
from engine.data.abilities import ABILITY
from engine.data.battle import Battle
from engine.data.events import Kind
from engine.data.prompts import Strike
from engine.data.stats import Activity
from engine.data.unit import Unit
from engine.procedures.attack import declare, melee_weapon
from engine.procedures.attack_rolls import OPPORTUNITY


def watchers(battle: Battle, mover: Unit) -> list[str]:
    """The enemies that could strike at the unit as it passes, for all that is known of them."""
    turn = battle.turn_of(mover)
    return [
        foe.key
        for foe in battle.foes(mover)
        if not battle.engaged_with(foe.key)
        and foe.opportunity_round != battle.round
        and not (turn and turn.evaded == foe.key)
        and not barred(
            battle, foe, Activity.FIGHT, foe=mover, but=ABILITY if battle.is_hidden(foe.key) else ""
        )
    ]


class Passing(Step, frozen=True):
    """A move past enemies, who strike one at a time until one hits."""

    unit: str
    crossing: tuple[str, ...]
    struck_by: str = ""

    def arrive(self, play: Play) -> None:
        raise NotImplementedError

    def run(self, play: Play) -> None:
        battle, unit = play.battle, play.unit(self.unit)
        if not unit.in_play:
            return
        if self.struck_by in battle.engaged_with(unit.key):
            play.tell(Kind.STOPPED, unit.key, self.struck_by)
            return
        able = watchers(battle, unit) if self.crossing else []
        if waiting := [key for key in self.crossing if key in able]:
            strike = Strike(waiting[0], unit.key, melee_weapon(play.unit(waiting[0])), reaction=OPPORTUNITY)
            play.push(declare(play, strike), replace(self, crossing=tuple(waiting[1:]), struck_by=waiting[0]))
        else:
            self.arrive(play)
