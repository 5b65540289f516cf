"""The names of everything that a rule can change or forbid."""

from enum import StrEnum
from typing import NamedTuple


class Stat(StrEnum):
    # On the sheet.
    MOVE = "move"
    STRENGTH = "strength"
    TOUGHNESS = "toughness"
    WOUNDS = "wounds"
    MELEE_SKILL = "melee_skill"
    BALLISTIC_SKILL = "ballistic_skill"
    SAVE = "save"
    INVULNERABLE = "invulnerable"
    IGNORE_WOUNDS = "ignore_wounds"
    # On a weapon.
    RANGE = "range"
    ATTACKS = "attacks"
    DAMAGE = "damage"
    AP = "ap"
    MAGAZINE = "magazine"
    # Bonuses to a roll.
    HIT = "hit"
    WOUND = "wound"
    CHARGE = "charge"
    COVER = "cover"
    # Changes to the number needed, which the cap on bonuses does not hold.
    HIT_NEEDED = "hit_needed"
    WOUND_NEEDED = "wound_needed"
    # Saves that no AP affects, as the faces that pass: one in place of armour, and one more after it fails.
    WARD = "ward"
    EXTRA_SAVE = "extra_save"
    # How an attack works.
    AUTO_HIT = "auto_hit"
    SPARE_HIT_DICE = "spare_hit_dice"
    # A number of dice that missed, and then every die that missed with so low a face.
    HIT_REROLLS = "hit_rerolls"
    MISS_REROLLS = "miss_rerolls"
    EXTRA_HITS = "extra_hits"
    CRITICAL_WOUNDS_PLAINLY = "critical_wounds_plainly"
    CRITICAL_WOUNDS_CRITICALLY = "critical_wounds_critically"
    WOUND_REROLLS = "wound_rerolls"
    SAVE_REROLLS = "save_rerolls"
    FIGHTS_FIRST = "fights_first"
    CRITICAL_WOUND_RANGE = "critical_wound_range"
    CRITICAL_ALLOWS_NO_SAVE = "critical_allows_no_save"
    IGNORES_AP = "ignores_ap"
    IGNORES_COVER = "ignores_cover"
    SHOOTS_ENGAGED = "shoots_engaged"
    AMMUNITION_USED = "ammunition_used"
    # Where a unit stands, how it moves, and how it holds its nerve.
    IN_COVER = "in_cover"
    SOFT_COVER = "soft_cover"
    BODY_COVER = "body_cover"
    HEIGHT = "height"
    CHARGE_DICE = "charge_dice"
    SPARE_CHARGE_DICE = "spare_charge_dice"
    CHARGE_REROLLS = "charge_rerolls"
    CHARGE_DISORDERED = "charge_disordered"
    CHARGE_IGNORES_TERRAIN = "charge_ignores_terrain"
    # The inches that no move or charge of it may exceed, whatever would add to them.
    LONGEST_MOVE = "longest_move"
    CONSOLIDATION = "consolidation"
    # It may still take its move, although that phase has passed.
    MOVES_LATE = "moves_late"
    EVADES_FREELY = "evades_freely"
    SHOCKPROOF = "shockproof"
    INITIATIVE = "initiative"
    # Among units of one initiative, the keenest acts first.
    KEENNESS = "keenness"
    HOLDS_NO_GROUND = "holds_no_ground"


NO_SAVE = 7


class SheetValue(NamedTuple):
    """One value on a sheet. Columns, forms, the API, archives, import and print are all made from these.

    A person may write it from `low` to `high`, and a new sheet starts at `usual`. The stat line writes it
    between `sign` and `unit`. One with a `default` may be left out, and is then not shown.
    """

    stat: Stat
    low: int
    high: int
    usual: int
    sign: str = ""
    unit: str = ""
    default: int | None = None

    @property
    def column(self) -> str:
        """Its name in the database and the API. Django has taken `save`."""
        return "armour" if self.stat == Stat.SAVE else self.stat.value

    def is_absent(self, number: int) -> bool:
        """Whether the number is its default, which is not shown. A save may be made worse than none."""
        return number == self.default or (self.default == NO_SAVE and number > NO_SAVE)


SHEET_VALUES = (
    SheetValue(Stat.MOVE, 1, 30, usual=6, unit='"'),
    SheetValue(Stat.STRENGTH, 1, 30, usual=4),
    SheetValue(Stat.TOUGHNESS, 1, 30, usual=4),
    SheetValue(Stat.WOUNDS, 1, 99, usual=6, sign="🩸"),
    SheetValue(Stat.MELEE_SKILL, 2, 6, usual=3, sign="🗡️", unit="+"),
    SheetValue(Stat.BALLISTIC_SKILL, 2, 6, usual=3, sign="🎯", unit="+"),
    SheetValue(Stat.SAVE, 2, NO_SAVE, usual=4, sign="🛡️", unit="+"),
    SheetValue(Stat.INVULNERABLE, 2, NO_SAVE, usual=NO_SAVE, unit="++", default=NO_SAVE),
    SheetValue(Stat.IGNORE_WOUNDS, 2, NO_SAVE, usual=NO_SAVE, unit="+++", default=NO_SAVE),
)
SHEET_STATS = tuple(value.stat for value in SHEET_VALUES)
WEAPON_STATS = (Stat.RANGE, Stat.ATTACKS, Stat.DAMAGE, Stat.AP, Stat.MAGAZINE)
ROLL_STATS = (Stat.HIT, Stat.WOUND, Stat.CHARGE)
# All the bonuses to one of these rolls come to 1 at most, either way (ATK-1).
CAPPED_STATS = (Stat.HIT, Stat.WOUND)

# What a person may write on a sheet. Modifiers can take a value further.
BOUNDS = {
    **{value.stat: (value.low, value.high) for value in SHEET_VALUES},
    Stat.RANGE: (1, 240),
    Stat.ATTACKS: (1, 40),
    Stat.DAMAGE: (1, 40),
    Stat.AP: (0, 6),
    Stat.MAGAZINE: (1, 9),
}
MOST_CHARACTERS = 6
MOST_MODELS = 20
MOST_COPIES = 40
MOST_UNITS = 100


class Activity(StrEnum):
    ACTION = "action"
    MOVE = "move"
    SHOOT = "shoot"
    CHARGE = "charge"
    FIGHT = "fight"
    TACTICS = "tactics"
    CONSOLIDATE = "consolidate"
    BE_SHOT = "be_shot"
    BE_CHARGED = "be_charged"
    # Any way of going further than Movimento allows.
    RUN = "run"


class Action(StrEnum):
    INTERACT = "interact"
    RELOAD = "reload"
    HEAL = "heal"
    SHELTER = "shelter"
    CARRY = "carry"
    DROP = "drop"
    ESCORT = "escort"
    ABILITY = "ability"
