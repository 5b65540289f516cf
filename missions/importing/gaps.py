"""The cells that a preview asks for, since the file has no value there that a sheet can hold."""

from django.utils.translation import gettext as _
from msgspec import Struct

from engine.data.dice import Dice
from engine.data.stats import BOUNDS, MOST_COPIES, MOST_MODELS, NO_SAVE, Stat
from missions.importing.ranges import means_melee
from missions.importing.units import COUNT, Model
from missions.importing.values import Values, label, tidy, whole_number
from rulebook.effects import STATS

DICE = (Stat.ATTACKS, Stat.DAMAGE)
OPTIONAL = (Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)


def bounds_of(key: str, *, of_weapon: bool) -> tuple[int, int]:
    if key == COUNT:
        return 1, MOST_COPIES if of_weapon else MOST_MODELS
    return BOUNDS[Stat.MELEE_SKILL if key == Stat.HIT else Stat(key)]


def fits(key: str, value: int | str, *, of_weapon: bool = False) -> bool:
    low, high = bounds_of(key, of_weapon=of_weapon)
    if isinstance(value, int):
        return low <= value <= high
    dice = Dice.parse(value)
    return low <= dice.lowest <= dice.highest <= high


class Gap(Struct, frozen=True):
    """`key` is as in `unread`. `weapon` is a place in the model's list, if the cell is a weapon's."""

    key: str
    written: str = ""
    weapon: int | None = None

    def title(self, model: Model) -> str:
        if self.weapon is None:
            return _("Models in a unit") if self.key == COUNT else str(STATS[Stat(self.key)])
        what = _("How many in the unit") if self.key == COUNT else STATS[Stat(self.key)]
        return label(model.weapons[self.weapon].name, what)

    @property
    def cause(self) -> str:
        if not self.written:
            return _("The file has no value.")
        return _("The file has “%(text)s”.") % {"text": self.written}

    @property
    def wanted(self) -> str:
        low, high = bounds_of(self.key, of_weapon=self.weapon is not None)
        if self.key in (Stat.SAVE, *OPTIONAL):
            return _("From 2+ to 6+, or “no”.")
        if self.key == Stat.RANGE:
            return _("From %(low)s to %(high)s, or “melee”.") % {"low": low, "high": high}
        if self.key in DICE:
            return _("A number or dice, from %(low)s to %(high)s.") % {"low": low, "high": high}
        return _("From %(low)s to %(high)s.") % {"low": low, "high": high}

    def _value(self, values: Values) -> int | str | None:
        stat = Stat(self.key)
        value = values.dice(stat) if stat in DICE else values.number(stat)
        return NO_SAVE if stat in OPTIONAL and value is None and not values.unread else value

    def fill(self, model: Model, text: str) -> bool:
        """Reads the text as a file's cell would be. Changes nothing, and is false, if that does not fit."""
        if self.key == Stat.RANGE and self.weapon is not None and means_melee(text):
            model.weapons[self.weapon].type = "melee"
            return True
        values = Values({} if self.key == COUNT else {Stat(self.key): tidy(text)}, "", [])
        value = whole_number(tidy(text)) if self.key == COUNT else self._value(values)
        if value is None or not fits(self.key, value, of_weapon=self.weapon is not None):
            return False
        if self.weapon is not None:
            field = {COUNT: "total", Stat.HIT: "skill"}.get(self.key, self.key)
            setattr(model.weapons[self.weapon], field, value)
            return True
        setattr(model, self.key, value)
        # A save may bring others with it, as `3+/4++` does.
        for stat in values.texts.keys() - {self.key}:
            model[stat] = values.number(stat)
        return True
