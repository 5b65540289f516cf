"""Turning sheets into units, at the start or in the middle of a battle."""

from itertools import count

from msgspec.structs import replace

from engine.core.armament import identity
from engine.core.dispatch import check, master_only, perform
from engine.core.hooks import OUTFITS, RULES, Family, of_family
from engine.core.modules import Bearer, are_valid_traits
from engine.core.play import Play
from engine.data.abilities import MOST_ABILITIES, OWN_CLASS
from engine.data.attached import Attached, with_keys
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Arrive, Role, Seat
from engine.data.dice import Dice
from engine.data.effects import MOST_EFFECTS, Condition
from engine.data.events import Kind
from engine.data.refusals import Code, insist
from engine.data.sheet import BARE_HANDS, Sheet, Weapon
from engine.data.stats import BOUNDS, MOST_CHARACTERS, MOST_COPIES, MOST_MODELS, MOST_UNITS, SHEET_STATS, Stat
from engine.data.unit import Model, Unit
from engine.names import free_name

# The battle gives these out itself, so no sheet may carry one.
_FROM_PLAY = (
    Family.CLASS,
    Family.SHEET_ABILITY,
    Family.TACTIC,
    Family.ACTION,
    Family.CONDITION,
    Family.MODULE,
)


def within(stat: Stat, value: int | Dice | None) -> bool:
    low, high = BOUNDS[stat]
    if isinstance(value, Dice):
        return value.count >= 0 and value.sides >= 2 and low <= value.lowest <= value.highest <= high
    return value is None or low <= value <= high


def _sound(weapon: Weapon) -> bool:
    values: dict[Stat, int | Dice | None] = {
        Stat.RANGE: weapon.range or None,
        Stat.ATTACKS: weapon.attacks,
        Stat.DAMAGE: weapon.damage,
        Stat.AP: weapon.ap,
        Stat.STRENGTH: weapon.strength,
        Stat.MELEE_SKILL: weapon.skill,
    }
    named = bool(weapon.key) and not (weapon.ranged and weapon.key == BARE_HANDS.key)
    return (
        named
        and 0 <= weapon.count <= MOST_COPIES
        and are_valid_traits(weapon.traits, Bearer.WEAPON)
        and all(within(stat, value) for stat, value in values.items())
    )


def _permanent(held: Attached) -> bool:
    plain = held.until is None and not held.source and held.condition == Condition.ALWAYS
    plain &= held.ability is None and within(Stat.ATTACKS, held.dice)
    return plain and 0 <= held.amount <= (6 if held.arg else 9) and len(held.effects) <= MOST_EFFECTS


def check_sheet(sheet: Sheet) -> None:
    held = [*sheet.rules, *(held for weapon in sheet.weapons for held in weapon.rules)]
    insist(all(within(stat, getattr(sheet.stats, stat)) for stat in SHEET_STATS), Code.BAD_VALUE)
    insist(sheet.key and 1 <= sheet.models <= MOST_MODELS and all(map(_sound, sheet.weapons)), Code.BAD_VALUE)
    insist(len({weapon.key for weapon in sheet.weapons}) == len(sheet.weapons), Code.BAD_VALUE)
    insist(sheet.class_ in ("", *of_family(Family.CLASS)), Code.UNKNOWN)
    of_class = sum(ability.of_class for ability in sheet.abilities)
    insist(len(sheet.abilities) <= MOST_ABILITIES and of_class == (sheet.class_ == OWN_CLASS), Code.BAD_VALUE)
    insist(all(one.rule in RULES and RULES[one.rule].family not in _FROM_PLAY for one in held), Code.UNKNOWN)
    insist(all(map(_permanent, held)) and are_valid_traits(sheet.traits, Bearer.UNIT), Code.BAD_VALUE)


def unit_of(sheet: Sheet, role: Role, key: str, number: int = 0) -> Unit:
    character = role == Role.CHARACTER
    models = 1 if character else sheet.models
    blades = {identity(weapon): weapon.count or models for weapon in sheet.weapons if not weapon.ranged}
    unarmed = () if sum(blades.values()) >= models else (BARE_HANDS,)
    class_ = sheet.class_ if character else ""
    given = [Attached(class_)] if class_ not in ("", OWN_CLASS) else []
    given += [Attached.of_ability(ability) for ability in sheet.abilities]
    borne = [part for weapon in sheet.weapons for held in weapon.rules for part in held.on_the_bearer()]
    return Unit(
        key=key,
        name=sheet.name,
        side=Side.ENEMY if role == Role.ENEMY else Side.SQUAD,
        profile=sheet.key,
        models=(Model(sheet.stats),) * models,
        weapons=(*sheet.weapons, *unarmed),
        number=number,
        character=character,
        class_=class_,
        keywords=sheet.keywords,
        rules=with_keys((*given, *sheet.rules, *borne)),
        traits=sheet.traits,
        class_name=sheet.class_name if class_ == OWN_CLASS else "",
        fires_everything=sheet.fires_everything and not character,
    )


def outfitted(battle: Battle, unit: Unit) -> Unit:
    for held in battle.rules:
        unit = OUTFITS[held.rule](battle, unit) if held.rule in OUTFITS else unit
    return unit


def enlist(battle: Battle, sheet: Sheet, role: Role, *, lurking: bool = False) -> Unit:
    """Adds a unit to the battle.

    An enemy is numbered to match its miniature, and a lurker's key tells nothing of other lurkers. Anybody
    else keeps the sheet's key, under a free name.
    """
    key, number = sheet.key, 0
    if lurking:
        key = next(f"{key}-{n}" for n in count(1) if f"{key}-{n}" not in battle.units)
        battle.lurkers += (key,)
    elif role == Role.ENEMY:
        number = battle.next_number
        key = next(f"e{n}" for n in count(number) if f"e{n}" not in battle.units)
    else:
        squad = (unit.name for unit in battle.units.values() if unit.side == Side.SQUAD)
        sheet = replace(sheet, name=free_name(sheet.name, squad))
    unit = replace(unit_of(sheet, role, key, number), lurking=lurking)
    if unit.character and battle.house_rules.tactic_uses == "character":
        unit = replace(unit, rules=(*unit.rules, *(Attached(t, uses=1) for t in of_family(Family.TACTIC))))
    battle.units[key] = outfitted(battle, unit)
    return battle.units[key]


def bring(
    play: Play, profile: str, units: int, *, label: str = "", lurking: bool = False, sudden: bool = False
) -> None:
    battle = play.battle
    if sheet := battle.profile(profile):
        room = min(units, MOST_UNITS - len(battle.units))
        if keys := tuple(enlist(battle, sheet, Role.ENEMY, lurking=lurking).key for _ in range(room)):
            play.tell(Kind.ARRIVED, units=keys, label=label, success=sudden or None)


def bring_waves(play: Play, *, sudden: bool = False) -> None:
    battle = play.battle
    # With no master to keep their places secret, lurkers stay off the table until they spring.
    due = [w for w in battle.waves if w.round <= battle.round and not (w.lurking and battle.stand_in)]
    for wave in due:
        bring(play, wave.profile, wave.count, lurking=wave.lurking, sudden=sudden)
    battle.waves = tuple(wave for wave in battle.waves if wave not in due)


@check.register
def _check(command: Arrive, battle: Battle, seat: Seat) -> None:
    master_only(battle, seat)
    insist(command.count == 1 or (command.count > 1 and command.role == Role.ENEMY), Code.BAD_VALUE)
    insist(len(battle.units) + command.count <= MOST_UNITS, Code.TOO_MANY_UNITS)
    insist(command.role != Role.CHARACTER or len(battle.party) < MOST_CHARACTERS, Code.PARTY_SIZE)
    if sheet := command.sheet:
        check_sheet(sheet)
        insist(
            not (sheet.key in battle.units or battle.profile(sheet.key) or battle.marker(sheet.key)),
            Code.BAD_VALUE,
        )
    else:
        insist(command.role == Role.ENEMY and battle.profile(command.profile), Code.UNKNOWN)


@perform.register
def _perform(command: Arrive, play: Play) -> None:
    battle, sheet = play.battle, command.sheet
    play.close_rerolls()
    if sheet is None:
        bring(play, command.profile, command.count)
    elif command.role == Role.ENEMY:
        battle.profiles += (sheet,)
        bring(play, sheet.key, command.count)
    else:
        play.tell(Kind.ARRIVED, units=(enlist(battle, sheet, command.role).key,))
