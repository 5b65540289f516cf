"""How the people at a battle like to roll."""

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
    savers: tuple[str, ...] = ()


def habits_at(battle: Battle, user: User | None = None) -> Habits:
    seats = Seat.objects.filter(battle=battle.pk, user__habit__isnull=False)
    rows = list(seats.values_list("user", "user__habit__way", "user__habit__own_saves", "units"))
    own = next((Habits(way, saves) for pk, way, saves, _units in rows if user and pk == user.pk), Habits())
    return own._replace(
        savers=tuple(sorted(unit for _pk, _way, saves, units in rows if saves for unit in units))
    )
