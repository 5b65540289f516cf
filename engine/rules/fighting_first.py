"""Fighting first: a unit that is attacked in melee before its turn makes its own melee attack at once."""

from engine.core.hooks import BARRED, CALLED_OFF, FORESTALLS, Family, Query, rule
from engine.core.play import Play
from engine.core.rolling import nerve_tests
from engine.core.steps import Step
from engine.core.values import modifiers
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle
from engine.data.numbers import Modifier
from engine.data.prompts import Strike
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.attack import declare, melee_weapon, objection_to

FIGHTS_FIRST = rule("fights_first", "ABIL-4", Family.CONDITION)


def _reasons(battle: Battle, key: str) -> list[Modifier]:
    return modifiers(Query(battle, battle.units[key]), Stat.FIGHTS_FIRST)


def _declined(against: Strike) -> str:
    return f"{FIGHTS_FIRST}:{against.attacker}"


class StrikeFirst(Step, frozen=True, tag="strike_first"):
    strike: Strike

    def run(self, play: Play) -> None:
        if tests := nerve_tests(_reasons(play.battle, self.strike.attacker)):
            play.push(*tests)
        else:
            play.attach(self.strike.attacker, Attached(FIGHTS_FIRST, until=Until(Moment.ROUND_END)))
            play.push(declare(play, self.strike))


def _strikes_first(battle: Battle, strike: Strike) -> StrikeFirst | None:
    """Between two that fight first, the attacker does."""
    unit = battle.units[strike.target]
    if strike.reaction or not battle.turn or not _reasons(battle, unit.key):
        return None
    own = Strike(unit.key, strike.attacker, melee_weapon(unit), reaction=FIGHTS_FIRST)
    spent = unit.key in battle.done or unit.has(FIGHTS_FIRST) or _declined(own) in battle.turn.spent
    melee = not battle.units[strike.attacker].weapon(strike.weapon).ranged
    able = melee and not (spent or _reasons(battle, strike.attacker) or objection_to(battle, own))
    return StrikeFirst(own) if able else None


FORESTALLS.append(_strikes_first)
BARRED.on(FIGHTS_FIRST, Activity.FIGHT)(lambda query, _held: query.battle.turn_of(query.unit) is not None)


@CALLED_OFF.on(FIGHTS_FIRST)
def _kept_for_its_turn(play: Play, unit: Unit, _held: Attached, strike: Strike) -> None:
    if (strike.attacker, strike.reaction) == (unit.key, FIGHTS_FIRST):
        play.detach(unit.key, FIGHTS_FIRST)
        play.spend_this_turn(_declined(strike))
