"""How the people at a battle like to roll, and which tips they still want."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import pgettext_lazy

from accounts.models import User
from battles.models import Battle, Habit, Seat

WAYS = {
    Habit.Way.OUTCOME.value: pgettext_lazy("way to roll", "Outcome"),
    Habit.Way.COUNT.value: pgettext_lazy("way to roll", "Successes"),
    Habit.Way.FACES.value: pgettext_lazy("way to roll", "Faces"),
    Habit.Way.APP.value: pgettext_lazy("way to roll", "The app rolls"),
}


class Habits(NamedTuple):
    """One person's own, and the `savers`: all the units whose players throw their saves themselves."""

    way: str = Habit.Way.OUTCOME.value
    own_saves: bool = False
    tips: bool = True
    tips_read: Sequence[str] = ()
    savers: tuple[str, ...] = ()


def habits_at(battle: Battle, user: User | None = None) -> Habits:
    seats = Seat.objects.filter(battle=battle.pk, user__habit__isnull=False)
    fields = (f"user__habit__{field}" for field in ("way", "own_saves", "tips", "tips_read"))
    rows = [(pk, units, Habits(*habit)) for pk, units, *habit in seats.values_list("user", "units", *fields)]
    own = next((habits for pk, _units, habits in rows if user and pk == user.pk), Habits())
    return own._replace(
        savers=tuple(sorted(unit for _pk, units, habits in rows if habits.own_saves for unit in units))
    )
