from msgspec.structs import replace

from engine.card_meaning import only_for_characters
from engine.core.armament import carried
from engine.core.hooks import RULES, Family, Query
from engine.core.modules import Bearer, traits_of
from engine.core.shock import full_wounds, shock, wounds_left
from engine.core.values import longest_move, modifiers, shots_left, skill_of, value
from engine.data.abilities import Ability
from engine.data.attached import Attached, Until
from engine.data.base import Data, Side, Traits
from engine.data.battle import Battle
from engine.data.cards import Card
from engine.data.commands import SPECTATOR, Role, Seat
from engine.data.dice import Dice
from engine.data.effects import Condition, Effect
from engine.data.numbers import Amount, Number, amount, total
from engine.data.setup import HouseRules, MarkerKind
from engine.data.sheet import Sheet, Weapon, with_fields
from engine.data.stats import SHEET_STATS, SHEET_VALUES, SheetValue, Stat
from engine.data.unit import Reason, Reserve, Shock, Unit
from engine.procedures.arrivals import unit_of
from engine.procedures.initiative import TURN_ORDER
from engine.procedures.numbers import damage_of
from engine.procedures.powers import meets
from engine.rules.abilities import uses_left
from engine.rules.auras import open_auras
from engine.rules.effects import holds


class Who(Data, frozen=True):
    """A unit or a marker, as anybody at the table can see it."""

    key: str
    name: str = ""
    number: int = 0
    side: Side | None = None
    marker: MarkerKind | None = None

    @property
    def lurks(self) -> bool:
        """Only a master is ever given one that does."""
        return self.side == Side.ENEMY and not self.number


class Tag(Data, frozen=True):
    rule: str
    family: Family
    label: str = ""
    arg: str = ""
    amount: int = 0
    uses: int | None = None
    until: Until | None = None
    effects: tuple[Effect, ...] = ()
    condition: Condition = Condition.ALWAYS
    card: Card | None = None
    key: str = ""
    ability: Ability | None = None
    dice: Dice | None = None
    against: str = ""


class AuraView(Data, frozen=True):
    """An aura that could reach a unit. `Within` takes its key."""

    key: str
    name: str
    bearer: Who
    radius: int
    effects: tuple[Effect, ...]
    within: bool
    # Players do not know of it yet.
    secret: bool = False


class WeaponView(Data, frozen=True):
    """`shots_left` is None for a weapon that never needs reloading.

    `count` is how many the unit has left, or None if each model has one.
    """

    key: str
    name: str
    range: Number | None
    attacks: Amount
    damage: Amount
    ap: Number
    strength: Number
    skill: Number
    tags: tuple[Tag, ...]
    magazine: Number | None
    shots_left: int | None
    reloaded: bool
    traits: Traits = ()
    count: int | None = None
    mode_of: str = ""

    def numbers(self) -> dict[Stat, Number | Amount | None]:
        return {
            Stat.RANGE: self.range,
            Stat.ATTACKS: self.attacks,
            Stat.BALLISTIC_SKILL if self.range else Stat.MELEE_SKILL: self.skill,
            Stat.STRENGTH: self.strength,
            Stat.DAMAGE: self.damage,
            Stat.AP: self.ap,
            Stat.MAGAZINE: self.magazine,
        }


@with_fields((stat.value, Number) for stat in SHEET_STATS if stat != Stat.WOUNDS)
class Values(Data, frozen=True):
    """What an enemy hides until it is hit or engaged."""

    wounds: Number
    wounds_left: int
    keywords: tuple[str, ...]
    weapons: tuple[WeaponView, ...]
    tags: tuple[Tag, ...]
    abilities: tuple[Tag, ...] = ()
    fires_everything: bool = False

    def line(self) -> list[tuple[SheetValue, Number]]:
        """Its stat line, without the values that are at their default."""
        numbers = ((one, getattr(self, one.stat)) for one in SHEET_VALUES)
        return [(one, number) for one, number in numbers if not one.is_absent(number.value)]


class UnitView(Data, frozen=True):
    """`abilities` are those that the seat knows of, each with its `uses` left if it is an active one."""

    who: Who
    character: bool
    class_: str
    mine: bool
    alive: bool
    in_play: bool
    hidden: bool
    models: int
    full_models: int
    initiative: int
    reasons: tuple[Reason, ...]
    engaged: tuple[Who, ...]
    conditions: tuple[Tag, ...]
    shock: tuple[Shock, ...]
    nerve: bool | None
    values: Values | None
    traits: Traits = ()
    reserve: Reserve | None = None
    initiative_bonus: int = 0
    longest_move: int | None = None
    class_name: str = ""
    abilities: tuple[Tag, ...] = ()
    auras: tuple[AuraView, ...] = ()

    @property
    def takes_turns(self) -> bool:
        return self.in_play or self.reserve == Reserve.READIED


def sees(battle: Battle, seat: Seat, key: str) -> bool:
    return battle.shows(seat, key)


def measures(battle: Battle, seat: Seat, key: str) -> bool:
    """Whether the seat may know how far a unit goes and shoots, as whoever moves it must."""
    return seat.referee or sees(battle, seat, key)


def who(battle: Battle, key: str) -> Who:
    if unit := battle.units.get(key):
        return Who(key, unit.name, unit.number, unit.side)
    if marker := battle.marker(key):
        return Who(key, marker.label, marker.number, marker=marker.kind)
    return Who(key)


def weapon_name(battle: Battle, seat: Seat, unit: str, weapon: str) -> str | None:
    """A weapon's name: blank for bare hands, and None if the seat may not know of it."""
    found = battle.units[unit].find_weapon(weapon) if unit in battle.units else None
    return found.name if found and sees(battle, seat, unit) else None


def tag(held: Attached) -> Tag:
    shown = {name: getattr(held, name) for name in Tag.__struct_fields__ if name != "family"}
    return Tag(family=RULES[held.rule].family, **shown)


def _in_the_open(held: Attached) -> bool:
    return bool(held.source) or RULES[held.rule].family in (Family.TOGGLE, Family.CONDITION)


def _applies(battle: Battle, seat: Seat, unit: Unit, held: Attached) -> bool:
    """A hidden unit's keywords are secret, so a card that asks for one shows on no such unit."""
    if held.condition == Condition.KEYWORD and not sees(battle, seat, unit.key):
        return False
    return holds(battle, unit, held) and (
        unit.character or not (held.effects and all(map(only_for_characters, held.effects)))
    )


def _traits(battle: Battle, bearer: Bearer, given: Traits, *, seen: bool = True) -> Traits:
    """Those that a module in play asks for, where they are not the default."""
    asked = traits_of(battle.house_rules.modules, bearer)
    return tuple((t.name, t.read(given)) for t in asked if (seen or t.open) and t.read(given) != t.default)


def _weapon(battle: Battle, unit: Unit, weapon: Weapon) -> WeaponView:
    query = Query(battle, unit, weapon)
    left = shots_left(query)
    certain = [modifier for modifier in modifiers(query, Stat.AMMUNITION_USED) if not modifier.unsure]
    counted = left is not None and 1 + total(certain) > 0
    return WeaponView(
        key=weapon.key,
        name=weapon.name,
        range=value(query, Stat.RANGE) if weapon.ranged else None,
        attacks=amount(weapon.attacks, modifiers(query, Stat.ATTACKS)),
        damage=damage_of(query),
        ap=value(query, Stat.AP),
        strength=value(query, Stat.STRENGTH),
        skill=value(query, skill_of(weapon)),
        tags=tuple(tag(held) for held in weapon.rules if meets(battle, unit, held.condition, held.arg)),
        magazine=value(query, Stat.MAGAZINE) if counted else None,
        shots_left=left if counted else None,
        reloaded=weapon.reloaded,
        traits=_traits(battle, Bearer.WEAPON, weapon.traits),
        count=carried(unit, weapon) if weapon.count not in (0, len(unit.models)) else None,
        mode_of=weapon.mode_of,
    )


def _abilities(battle: Battle, unit: Unit, known: list[Attached]) -> tuple[Tag, ...]:
    return tuple(replace(tag(held), uses=uses_left(battle, unit, held)) for held in known)


def _auras(battle: Battle, seat: Seat, unit: Unit) -> tuple[AuraView, ...]:
    return tuple(
        AuraView(
            key=aura.key,
            name=aura.ability.name,
            bearer=who(battle, aura.bearer.key),
            radius=aura.ability.radius,
            effects=aura.ability.effects,
            within=aura.reaches(unit),
            secret=aura.held not in battle.known_abilities(SPECTATOR, aura.bearer),
        )
        for aura in open_auras(battle, seat, unit)
    )


def _values(battle: Battle, unit: Unit) -> Values:
    query = Query(battle, unit)
    stats = {stat.value: value(query, stat) for stat in SHEET_STATS if stat != Stat.WOUNDS}
    earned = (Family.SCAR, Family.PRESTIGE, Family.OTHER)
    return Values(
        **stats,
        wounds=full_wounds(query, unit.front),
        wounds_left=wounds_left(query, unit.front),
        keywords=unit.keywords,
        weapons=tuple(_weapon(battle, unit, weapon) for weapon in unit.weapons),
        tags=tuple(tag(held) for held in unit.rules if RULES[held.rule].family in earned and not held.source),
        abilities=_abilities(battle, unit, unit.abilities),
        fires_everything=unit.fires_everything,
    )


def view_unit(battle: Battle, seat: Seat, unit: Unit, *, with_auras: bool = True) -> UnitView:
    query = Query(battle, unit)
    held, limit = query.rules if unit.in_play else [], longest_move(query)
    return UnitView(
        who=who(battle, unit.key),
        character=unit.character,
        class_=unit.class_,
        mine=seat.runs(unit.key),
        alive=unit.alive,
        in_play=unit.in_play,
        hidden=battle.is_hidden(unit.key),
        models=len(unit.living_models),
        full_models=len(unit.models),
        initiative=unit.initiative,
        reasons=unit.reasons,
        engaged=tuple(who(battle, key) for key in battle.engaged_with(unit.key)),
        conditions=tuple(tag(one) for one in held if _in_the_open(one) and _applies(battle, seat, unit, one)),
        shock=tuple(shock(battle, unit)),
        nerve=unit.nerve,
        values=_values(battle, unit) if sees(battle, seat, unit.key) else None,
        traits=_traits(battle, Bearer.UNIT, unit.traits, seen=sees(battle, seat, unit.key)),
        reserve=unit.reserve if unit.alive else None,
        initiative_bonus=0 if TURN_ORDER.in_use(battle) else unit.lead,
        longest_move=limit.value if limit else None,
        class_name=unit.class_name,
        abilities=_abilities(battle, unit, battle.known_abilities(seat, unit)),
        auras=_auras(battle, seat, unit) if unit.in_play and with_auras else (),
    )


def view_sheet(sheet: Sheet, role: Role = Role.CHARACTER) -> Values:
    """A sheet's current values outside any battle."""
    unit = unit_of(sheet, role, sheet.key)
    return _values(Battle(HouseRules(), {unit.key: unit}), unit)
