"""The master's corrections. The table is the truth, so any value can be set, and the log says so."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.core.dispatch import check, find, in_charge_only, perform
from engine.core.hooks import RULES, Family, Query, of_family, rules_of
from engine.core.play import Play
from engine.core.shock import full_wounds
from engine.core.values import value
from engine.data.battle import Battle
from engine.data.commands import Correct, Lift, Seat
from engine.data.dice import BadDice, Dice
from engine.data.events import Kind
from engine.data.refusals import Code, Refusal, insist
from engine.data.sheet import Weapon
from engine.data.stats import BOUNDS, SHEET_STATS, Stat
from engine.data.unit import Unit
from engine.procedures.allocation import queue_of
from engine.procedures.arrivals import within
from engine.procedures.harm import set_models
from engine.procedures.scoring import correcting

WOUNDS_LEFT = "wounds_left"
MODELS = "models"
INITIATIVE = "initiative"
REVEALED = "revealed"
NERVE = "nerve"
SHOTS_LEFT = "shots_left"
RELOADED = "reloaded"
SKILL = "skill"
ROUND = "round"
TAKEN = "taken"
_DICE_FIELDS = (Stat.ATTACKS, Stat.DAMAGE)

Bounds = dict[str, tuple[int, int]]


def unit_fields(battle: Battle, unit: Unit) -> Bounds:
    fields: Bounds = {
        WOUNDS_LEFT: (0, full_wounds(Query(battle, unit), unit.front).value),
        INITIATIVE: (1, 6),
    }
    if len(unit.models) > 1:
        fields[MODELS] = (0, len(unit.models))
    if unit.number:
        fields[REVEALED] = (0, 1)
    if unit.character:
        fields[NERVE] = (0, 1)
        fields |= {held.rule: (0, 1) for held in rules_of(battle, unit) if held.uses is not None}
    return fields | {stat.value: BOUNDS[stat] for stat in SHEET_STATS}


def weapon_fields(battle: Battle, unit: Unit, weapon: Weapon) -> Bounds:
    fields: Bounds = {}
    if weapon.ranged and unit.character:
        fields = {SHOTS_LEFT: (0, value(Query(battle, unit, weapon), Stat.MAGAZINE).value), RELOADED: (0, 1)}
    stats = (*([Stat.RANGE] if weapon.ranged else []), *_DICE_FIELDS, Stat.AP, Stat.STRENGTH)
    return fields | {stat.value: BOUNDS[stat] for stat in stats} | {SKILL: BOUNDS[Stat.MELEE_SKILL]}


def _fields(battle: Battle, command: Correct) -> Bounds:
    if not command.unit:
        return {ROUND: (1, battle.house_rules.round_limit)}
    if battle.marker(command.unit):
        return {TAKEN: (0, 0)}
    unit = find(battle, command.unit)
    if not command.weapon:
        return unit_fields(battle, unit)
    insist(unit.find_weapon(command.weapon), Code.UNKNOWN)
    return weapon_fields(battle, unit, unit.weapon(command.weapon))


def _dice(command: Correct) -> Dice:
    try:
        return Dice.parse(str(command.value))
    except BadDice:
        raise Refusal(Code.BAD_VALUE) from None


@check.register
def _check(command: Correct, battle: Battle, seat: Seat) -> None:
    in_charge_only(battle, seat, command.unit)
    fields, new = _fields(battle, command), _dice(command)
    insist(command.field in fields, Code.UNKNOWN)
    low, high = fields[command.field]
    if command.field in _DICE_FIELDS:
        insist(within(Stat(command.field), new), Code.BAD_VALUE)
    else:
        insist(not new.count and low <= new.bonus <= high, Code.BAD_VALUE)


def _set_wounds(play: Play, unit: Unit, left: int) -> None:
    models = list(unit.models)
    full = full_wounds(Query(play.battle, unit), unit.front).value
    models[next(iter(unit.standing), 0)] = replace(unit.front, lost=full - left, dead=not left)
    set_models(play, unit.key, models)


def _set_models(play: Play, unit: Unit, living: int) -> None:
    models = list(unit.models)
    fallen = [index for index, model in enumerate(models) if model.dead]
    for index in queue_of(play.battle, unit)[: max(0, len(unit.standing) - living)]:
        models[index] = replace(models[index], dead=True)
    for index in fallen[::-1][: max(0, living - len(unit.standing))]:
        models[index] = replace(models[index], lost=0, dead=False)
    set_models(play, unit.key, models)


def _set_revealed(play: Play, unit: Unit, revealed: int) -> None:
    others = tuple(profile for profile in play.battle.revealed if profile != unit.profile)
    play.battle.revealed = (*others, unit.profile) if revealed else others


_SETTERS: dict[str, Callable[[Play, Unit, int], None]] = {
    WOUNDS_LEFT: _set_wounds,
    MODELS: _set_models,
    REVEALED: _set_revealed,
    INITIATIVE: lambda play, unit, new: play.change(unit.key, initiative=new),
    NERVE: lambda play, unit, new: play.change(unit.key, nerve=bool(new)),
}


def _correct_unit(play: Play, unit: Unit, field: str, new: int) -> None:
    if field in _SETTERS:
        _SETTERS[field](play, unit, new)
    elif field in RULES:
        play.count_uses(unit.key, field, new)
    else:
        set_models(play, unit.key, (replace(m, stats=replace(m.stats, **{field: new})) for m in unit.models))


def _correct_weapon(play: Play, unit: Unit, weapon: Weapon, field: str, new: Dice) -> None:
    if field == SHOTS_LEFT:
        magazine = value(Query(play.battle, unit, weapon), Stat.MAGAZINE).value
        play.change_weapon(unit.key, weapon.key, shots=magazine - new.bonus)
    elif field == RELOADED:
        play.change_weapon(unit.key, weapon.key, reloaded=bool(new.bonus))
    else:
        play.change_weapon(unit.key, weapon.key, **{field: new if field in _DICE_FIELDS else new.bonus})


def _correct(command: Correct, play: Play) -> None:
    battle, new = play.battle, _dice(command)
    battle.thrown = ()
    play.tell(Kind.CORRECTED, command.unit, weapon=command.weapon, rule=command.field, label=str(new))
    if not command.unit:
        battle.round = new.bonus
    elif marker := battle.marker(command.unit):
        play.change_marker(marker, taken_by="")
    elif command.weapon:
        unit = play.unit(command.unit)
        _correct_weapon(play, unit, unit.weapon(command.weapon), command.field, new)
    else:
        _correct_unit(play, play.unit(command.unit), command.field, new.bonus)


@perform.register
def _perform(command: Correct, play: Play) -> None:
    with correcting(play):
        _correct(command, play)


@check.register
def _check_lift(command: Lift, battle: Battle, seat: Seat) -> None:
    in_charge_only(battle, seat, command.unit)
    liftable = command.rule in of_family(Family.CONDITION, battle.house_rules.modules)
    insist(liftable and find(battle, command.unit).has(command.rule), Code.UNKNOWN)


@perform.register
def _lift(command: Lift, play: Play) -> None:
    play.battle.thrown = ()
    play.detach(command.unit, command.rule)
    play.tell(Kind.EXPIRED, command.unit, rule=command.rule)
