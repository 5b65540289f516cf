"""The master's corrections. The table is the truth, so any value can be set, and the log says so."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.core.armament import could_carry, is_special, kits_leaving
from engine.core.dispatch import check, find, in_charge_only, perform
from engine.core.hooks import RULES, Family, Query, of_family, rules_of
from engine.core.play import Play
from engine.core.shock import full_wounds
from engine.core.values import value
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import (
    CARRIED,
    INITIATIVE,
    MODELS,
    NERVE,
    RELOADED,
    REVEALED,
    ROUND,
    SHOTS_LEFT,
    SKILL,
    TAKEN,
    USES,
    WOUNDS_LEFT,
    Correct,
    Lift,
    Seat,
)
from engine.data.dice import BadDice, Dice
from engine.data.events import Kind
from engine.data.refusals import Code, Refusal, insist
from engine.data.sheet import Weapon
from engine.data.stats import BOUNDS, SHEET_STATS, Stat
from engine.data.unit import Unit
from engine.procedures.allocation import models_apart, queue_of
from engine.procedures.arrivals import within
from engine.procedures.engagement import engage, set_near
from engine.procedures.harm import BrokenTurn, set_models
from engine.procedures.initiative import TURN_ORDER, put_in_order
from engine.procedures.scoring import correcting
from engine.procedures.turns import resume_turn, take_back_the_turn

_DICE_FIELDS = (Stat.ATTACKS, Stat.DAMAGE)
_OF_A_MODEL = (Stat.TOUGHNESS, Stat.WOUNDS, Stat.SAVE)

Bounds = dict[str, tuple[int, int]]


def unit_fields(battle: Battle, unit: Unit) -> Bounds:
    fields: Bounds = {
        WOUNDS_LEFT: (0, full_wounds(Query(battle, unit), unit.front).value),
        INITIATIVE: (1, 6),
    }
    if len(unit.models) > 1:
        fields[MODELS] = (0, len(unit.models))
    if unit.side == Side.ENEMY:
        fields[REVEALED] = (0, 1)
    if unit.character:
        fields[NERVE] = (0, 1)
        fields |= {
            held.rule: (0, 1) for held in rules_of(battle, unit) if held.uses is not None and not held.ability
        }
    return fields | {stat.value: BOUNDS[stat] for stat in SHEET_STATS}


def model_fields(battle: Battle, unit: Unit, number: int) -> Bounds:
    full = full_wounds(Query(battle, unit), unit.models[number - 1]).value
    return {WOUNDS_LEFT: (0, full)} | {stat.value: BOUNDS[stat] for stat in _OF_A_MODEL}


def weapon_fields(battle: Battle, unit: Unit, weapon: Weapon) -> Bounds:
    fields: Bounds = {}
    if weapon.ranged and unit.character:
        fields = {SHOTS_LEFT: (0, value(Query(battle, unit, weapon), Stat.MAGAZINE).value), RELOADED: (0, 1)}
    if is_special(unit, weapon) and len(possible := could_carry(unit, weapon)) > 1:
        fields[CARRIED] = (possible[0], possible[-1])
    stats = (*([Stat.RANGE] if weapon.ranged else []), *_DICE_FIELDS, Stat.AP, Stat.STRENGTH)
    return fields | {stat.value: BOUNDS[stat] for stat in stats} | {SKILL: BOUNDS[Stat.MELEE_SKILL]}


def ability_fields(held: Attached) -> Bounds:
    return {USES: (0, held.ability.uses)} if held.ability and held.uses is not None else {}


def _fields(battle: Battle, command: Correct) -> Bounds:
    if not command.unit:
        return {ROUND: (1, battle.house_rules.round_limit)}
    if battle.marker(command.unit):
        return {TAKEN: (0, 0)}
    unit = find(battle, command.unit)
    if command.ability:
        insist(
            1 <= command.ability <= len(unit.abilities) and not (command.weapon or command.model),
            Code.UNKNOWN,
        )
        return ability_fields(unit.abilities[command.ability - 1])
    if command.model:
        insist(1 <= command.model <= len(unit.models) and not command.weapon, Code.UNKNOWN)
        return model_fields(battle, unit, command.model)
    if not command.weapon:
        return unit_fields(battle, unit)
    insist(unit.find_weapon(command.weapon), Code.UNKNOWN)
    return weapon_fields(battle, unit, unit.weapon(command.weapon))


def _dice(command: Correct) -> Dice:
    """People write a value as the sheet shows it, such as 7" or 3+."""
    try:
        return Dice.parse(str(command.value).rstrip(" +\"”″'’"))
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


def _correct_model(play: Play, unit: Unit, index: int, field: str, new: int) -> None:
    models, model = list(unit.models), unit.models[index]
    if field == WOUNDS_LEFT:
        models[index] = replace(
            model, lost=full_wounds(Query(play.battle, unit), model).value - new, dead=not new
        )
    else:
        models[index] = replace(model, stats=replace(model.stats, **{field: new}))
    set_models(play, unit.key, models)


def _set_wounds(play: Play, unit: Unit, left: int) -> None:
    _correct_model(play, unit, next(iter(unit.living_models), 0), WOUNDS_LEFT, left)


def _set_stat(play: Play, unit: Unit, field: str, new: int) -> None:
    """A model apart keeps a value in which it differs from the rest."""
    apart = models_apart(play.battle, unit)
    usual = next(getattr(model.stats, field) for i, model in enumerate(unit.models) if i not in apart)
    models = (
        model
        if index in apart and getattr(model.stats, field) != usual
        else replace(model, stats=replace(model.stats, **{field: new}))
        for index, model in enumerate(unit.models)
    )
    set_models(play, unit.key, models)


def _set_initiative(play: Play, unit: Unit, new: int) -> None:
    """It moves at once if nobody has acted in this round, and otherwise from the next."""
    battle = play.battle
    play.change(unit.key, initiative=new)
    if (
        unit.key in battle.order
        and not (battle.done or TURN_ORDER.in_use(battle))
        and take_back_the_turn(play)
    ):
        put_in_order(battle, [one for one in battle.units.values() if one.key in battle.order])


def _put_back(play: Play, fallen: Unit) -> None:
    """A death that is corrected within a round never happened: the unit has its place and its turn again."""
    battle, broken = play.battle, play.battle.record(BrokenTurn())
    for key in fallen.fell_beside if battle.round <= fallen.died_in_round + 1 else ():
        if marker := battle.marker(key):
            set_near(play, fallen.key, marker, on=True)
        elif play.unit(key).in_play:
            engage(play, fallen.key, key)
    if broken.turn and (broken.turn.unit, broken.round) == (fallen.key, battle.round):
        resume_turn(play, broken.turn)


def _set_models(play: Play, unit: Unit, living: int) -> None:
    models = list(unit.models)
    fallen = [index for index, model in enumerate(models) if model.dead]
    for index in queue_of(play.battle, unit)[: max(0, len(unit.living_models) - living)]:
        models[index] = replace(models[index], dead=True)
    for index in fallen[::-1][: max(0, living - len(unit.living_models))]:
        models[index] = replace(models[index], lost=0, dead=False)
    set_models(play, unit.key, models)


def _set_revealed(play: Play, unit: Unit, revealed: int) -> None:
    others = tuple(profile for profile in play.battle.revealed if profile != unit.profile)
    play.battle.revealed = (*others, unit.profile) if revealed else others


_SETTERS: dict[str, Callable[[Play, Unit, int], None]] = {
    WOUNDS_LEFT: _set_wounds,
    MODELS: _set_models,
    REVEALED: _set_revealed,
    INITIATIVE: _set_initiative,
    NERVE: lambda play, unit, new: play.change(unit.key, nerve=bool(new)),
}


def _correct_unit(play: Play, unit: Unit, field: str, new: int) -> None:
    if field in _SETTERS:
        _SETTERS[field](play, unit, new)
    elif field in RULES:
        # Of two personal cards, the first that is not so already.
        differing = (held.key for held in unit.rules if held.rule == field and held.uses != new)
        play.count_uses(unit.key, field, new, next(differing, ""))
    else:
        _set_stat(play, unit, field, new)


def _correct_weapon(play: Play, unit: Unit, weapon: Weapon, field: str, new: Dice) -> None:
    if field == SHOTS_LEFT:
        magazine = value(Query(play.battle, unit, weapon), Stat.MAGAZINE).value
        play.change_weapon(unit.key, weapon.key, shots=magazine - new.bonus)
    elif field == CARRIED:
        play.change(unit.key, kits=kits_leaving(unit, weapon, new.bonus))
    elif field == RELOADED:
        play.change_weapon(unit.key, weapon.key, reloaded=bool(new.bonus))
    else:
        play.change_weapon(unit.key, weapon.key, **{field: new if field in _DICE_FIELDS else new.bonus})


def _correct(command: Correct, play: Play) -> None:
    battle, new = play.battle, _dice(command)
    play.close_rerolls()
    models = (command.model,) if command.model else ()
    play.tell(
        Kind.CORRECTED, command.unit, weapon=command.weapon, models=models, rule=command.field, label=str(new)
    )
    if not command.unit:
        battle.round = new.bonus
    elif marker := battle.marker(command.unit):
        play.change_marker(marker, taken_by="")
    elif command.ability:
        held = play.unit(command.unit).abilities[command.ability - 1]
        play.count_uses(command.unit, held.rule, new.bonus, held.key)
    elif command.weapon:
        unit = play.unit(command.unit)
        _correct_weapon(play, unit, unit.weapon(command.weapon), command.field, new)
    else:
        unit = play.unit(command.unit)
        if command.model:
            _correct_model(play, unit, command.model - 1, command.field, new.bonus)
        else:
            _correct_unit(play, unit, command.field, new.bonus)
        if play.unit(unit.key).alive and not unit.alive:
            _put_back(play, unit)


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
    play.close_rerolls()
    play.detach(command.unit, command.rule)
    play.tell(Kind.EXPIRED, command.unit, rule=command.rule)
