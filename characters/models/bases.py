"""The values that characters and enemy profiles share."""

from collections.abc import Iterable

from django.db import models

from characters.models.traits import HasTraits
from common.owned import Owned
from engine.data import sheet
from engine.data.attached import Attached
from engine.data.dice import Dice
from engine.data.stats import CHARACTER_VALUES, SheetValue
from engine.names import NAME_LENGTH
from engine.rules.abilities import read_ability

MOST_WEAPONS = 8
LIST_LENGTH = 200


def comma_separated(text: str) -> tuple[str, ...]:
    return tuple(word for part in text.split(",") if (word := " ".join(part.split())))


def add_columns(model: type[models.Model], values: Iterable[SheetValue]) -> None:
    for value in values:
        default = models.NOT_PROVIDED if value.default is None else value.default
        models.PositiveSmallIntegerField(default=default).contribute_to_class(model, value.column)


def columns_of(stats: sheet.Stats, values: Iterable[SheetValue]) -> dict[str, int]:
    return {value.column: getattr(stats, value.stat) for value in values}


class BaseSheet(Owned, HasTraits):
    """It has a column for each of its `sheet_values`."""

    sheet_values = CHARACTER_VALUES

    class Meta:
        abstract = True

    def stats(self) -> sheet.Stats:
        return sheet.Stats(**{value.stat.value: getattr(self, value.column) for value in self.sheet_values})


add_columns(BaseSheet, CHARACTER_VALUES)


class BaseWeapon(HasTraits):
    """A weapon on a sheet.

    `number` is local to the sheet and never changes. A melee weapon has a range of 0.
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
        )
