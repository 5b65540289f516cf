"""Each attack is set up as a battle of two units, so that its odds come from the engine's own modifiers."""

from typing import Any

from msgspec.structs import replace

from drappello.odds.cases import Case
from engine.core.values import skill_of
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle, Turn
from engine.data.commands import Role
from engine.data.dice import Dice
from engine.data.prompts import HALF_RANGE, Strike
from engine.data.setup import HouseRules
from engine.data.sheet import Sheet, Stats, Weapon
from engine.data.stats import NO_SAVE
from engine.data.unit import Model, Unit
from engine.odds import exact_damage
from engine.procedures.arrivals import unit_of
from engine.procedures.numbers import query_of, to_harm, to_hit
from engine.rules.injury import INJURED
from engine.rules.tactics import IN_SMOKE, ON_THE_GROUND
from engine.rules.terrain import ELEVATED, HALF_HIDDEN
from engine.rules.weapon_abilities import STATIONARY, read_ability

ATTACKER, TARGET, WEAPON = "attacker", "target", "weapon"
# For the values that a case leaves out, since they cannot change its odds.
_PLAIN = Stats(move=6, strength=4, toughness=4, wounds=3, melee_skill=4, ballistic_skill=4, save=4)
_ON_ATTACKER = {"elevated": Attached(ELEVATED), "injured": Attached(INJURED)}
_ON_TARGET = {
    "half_hidden": Attached(HALF_HIDDEN),
    "smoke": Attached(IN_SMOKE),
    "go_to_ground": Attached(ON_THE_GROUND, ATTACKER),
}


def _attacker(case: Case) -> Unit:
    given, arm = case.attacker, case.weapon
    weapon = Weapon(
        WEAPON,
        WEAPON,
        range=24 if arm.type == "ranged" else 0,
        attacks=Dice.parse(str(arm.attacks)),
        damage=Dice.parse(str(arm.damage)),
        ap=arm.ap,
        rules=(*map(Attached, arm.mods), *map(read_ability, arm.abilities)),
    )
    stats = replace(_PLAIN, strength=given.strength, melee_skill=given.skill, ballistic_skill=given.skill)
    scars = [Attached(scar, skill_of(weapon)) for scar in given.scars]
    marks = [held for name, held in _ON_ATTACKER.items() if name in case.situation]
    sheet = Sheet(ATTACKER, ATTACKER, stats, (weapon,), given.class_ or "", rules=(*scars, *marks))
    lost = stats.wounds - 1 if "injured" in case.situation else 0
    # It is no PG, so that its injury does not shock it.
    return replace(unit_of(sheet, Role.CHARACTER, ATTACKER), models=(Model(stats, lost),), character=False)


def _target(case: Case) -> Unit:
    given = case.target
    stats = replace(_PLAIN, toughness=given.toughness, wounds=given.wounds, save=given.save)
    stats = replace(stats, invulnerable=given.invulnerable or NO_SAVE)
    marks = [held for name, held in _ON_TARGET.items() if name in case.situation]
    rules = (*map(Attached, given.scars), *marks)
    sheet = Sheet(TARGET, TARGET, stats, (), given.class_ or "", given.keywords, rules)
    return replace(unit_of(sheet, Role.CHARACTER, TARGET), side=Side.ENEMY)


def odds_of(case: Case) -> dict[str, Any]:
    units = {ATTACKER: _attacker(case), TARGET: _target(case)}
    battle = Battle(HouseRules(), units, round=1, turn=Turn(ATTACKER, charged="charged" in case.situation))
    facts = {fact: int(fact in case.situation) for fact in (STATIONARY, HALF_RANGE)}
    query = query_of(battle, Strike(ATTACKER, TARGET, WEAPON, facts))
    aim, harm = to_hit(query), to_harm(query)
    return {
        "hit": aim.need.value if aim.need else None,
        "wound": harm.wound.value,
        "save": harm.save.value if harm.save.value < NO_SAVE else None,
        "damage": {str(lost): str(chance) for lost, chance in exact_damage(aim, harm).items()},
    }
