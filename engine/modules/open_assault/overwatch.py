"""A charged unit may shoot first, and fights the worse for it."""

from collections.abc import Iterator

from engine.behaviours.targets import guns_of, is_marksman
from engine.core.hooks import ATTACKED, OFFERS, VALUE, Family, Offer, Query, rule
from engine.core.play import Play
from engine.core.steps import top
from engine.core.values import base
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.prompts import Strike
from engine.data.refusals import Objection
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.modules.open_assault.traits import OPEN_ASSAULT
from engine.modules.open_shared import from_other_rules, up_to_a_six
from engine.procedures.attack import declare, objection_to
from engine.procedures.charge import DeclaredCharge
from engine.procedures.charge_range import charge_targets

OVERWATCH = rule("overwatch", "ASSAULT-3", Family.MODULE, module=OPEN_ASSAULT)
OFF_BALANCE = rule("off_balance", "ASSAULT-3", Family.CONDITION, module=OPEN_ASSAULT)
BEST_SKILL = 5


def _shot(battle: Battle, unit: Unit, charger: str) -> Strike | None:
    """With its best gun that can fire. The attack's card offers the others."""
    shots = (Strike(unit.key, charger, gun.key, reaction=OVERWATCH) for gun in guns_of(unit))
    return next((shot for shot in shots if not objection_to(battle, shot)), None)


def _holds_its_fire(battle: Battle, unit: Unit) -> bool:
    if battle.decides_for_itself(unit.side) and not is_marksman(unit):
        return True
    return battle.turn is not None and f"{OVERWATCH}:{unit.key}" in battle.turn.spent


class Overwatch(Offer):
    for_anybody = True

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        step = top(battle)
        if isinstance(step, DeclaredCharge) and unit.key in charge_targets(battle, step.charge):
            charger = step.charge.unit
            if not _holds_its_fire(battle, unit) and _shot(battle, unit, charger):
                yield Use(OVERWATCH, unit.key, charger)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        return None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        play.close_rerolls()
        if shot := _shot(play.battle, unit, use.target):
            play.push(declare(play, shot))


OFFERS[OVERWATCH] = Overwatch()


@VALUE.on(OVERWATCH, Stat.HIT_NEEDED)
def _only_sixes(query: Query, _held: Attached) -> int:
    return up_to_a_six(query) if query.reaction == OVERWATCH else 0


@ATTACKED.on(OVERWATCH)
def _afterwards(play: Play, unit: Unit, _held: Attached, strike: Strike) -> None:
    if strike.reaction == OVERWATCH:
        play.spend_this_turn(f"{OVERWATCH}:{unit.key}")
        play.detach(unit.key, OFF_BALANCE)
        play.attach(unit.key, Attached(OFF_BALANCE))
    elif not unit.weapon(strike.weapon).ranged:
        play.detach(unit.key, OFF_BALANCE)


@VALUE.on(OFF_BALANCE, Stat.MELEE_SKILL)
def _five_at_best(query: Query, held: Attached) -> int:
    skill = base(query, Stat.MELEE_SKILL) + from_other_rules(query, Stat.MELEE_SKILL, held)
    return max(0, BEST_SKILL - skill)
