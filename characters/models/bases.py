"""The values that characters and enemy profiles share."""

from collections.abc import Sequence

from django.db import models

from characters.models.traits import HasTraits
from common.owned import Owned
from engine import formats
from engine.data import sheet
from engine.data.abilities import Ability
from engine.data.attached import Attached
from engine.data.dice import Dice
from engine.data.stats import SHEET_VALUES
from engine.names import NAME_LENGTH
from engine.rules.weapon_abilities import read_ability

MOST_WEAPONS = 8
LIST_LENGTH = 200


def comma_separated(text: str) -> tuple[str, ...]:
    return tuple(word for part in text.split(",") if (word := " ".join(part.split())))


def columns_of(stats: sheet.Stats) -> dict[str, int]:
    return {value.column: getattr(stats, value.stat) for value in SHEET_VALUES}


class BaseSheet(Owned, HasTraits):
    """It has a column for each of the `SHEET_VALUES`."""

    keywords = models.CharField(max_length=LIST_LENGTH, blank=True)
    ability_data = models.JSONField(default=list, editable=False)

    class Meta:
        abstract = True

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return formats.read(self.ability_data, tuple[Ability, ...]) if self.ability_data else ()

    @abilities.setter
    def abilities(self, abilities: Sequence[Ability]) -> None:
        self.ability_data = formats.stored(abilities) if abilities else []

    def stats(self) -> sheet.Stats:
        return sheet.Stats(**{value.stat.value: getattr(self, value.column) for value in SHEET_VALUES})


for _value in SHEET_VALUES:
    _default = models.NOT_PROVIDED if _value.default is None else _value.default
    models.PositiveSmallIntegerField(default=_default).contribute_to_class(BaseSheet, _value.column)


class BaseWeapon(HasTraits):
    """A weapon on a sheet.

    `number` is local to the sheet and never changes. A melee weapon has a range of 0.
    `count` is for the whole unit, with 0 for one to each model. The modes of one gun share a `mode_of`.
    """

    number = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    range = models.PositiveSmallIntegerField(default=0)
    attacks = models.CharField(max_length=12, default="1")
    damage = models.CharField(max_length=12, default="1")
    ap = models.PositiveSmallIntegerField(default=0)
    strength = models.PositiveSmallIntegerField(null=True)
    skill = models.PositiveSmallIntegerField(null=True)
    abilities = models.CharField(max_length=LIST_LENGTH, blank=True)
    count = models.PositiveSmallIntegerField(default=0)
    mode_of = models.CharField(max_length=NAME_LENGTH, blank=True)

    class Meta:
        abstract = True
        ordering = ("number",)

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return f"w{self.number}"

    def to_engine(self, *modifications: Attached) -> sheet.Weapon:
        abilities = dict.fromkeys(map(read_ability, comma_separated(self.abilities)))
        return sheet.Weapon(
            key=self.key,
            name=self.name,
            range=self.range,
            attacks=Dice.parse(self.attacks),
            damage=Dice.parse(self.damage),
            ap=self.ap,
            strength=self.strength,
            skill=self.skill,
            rules=(*abilities, *modifications),
            traits=self.traits,
            count=self.count,
            mode_of=self.mode_of,
        )
