from collections.abc import Iterable, Mapping

from accounts.models import User
from battles.models import Battle, Seat
from battles.store import state_of
from engine.data import commands


def seat_in_closed(battle_ids: Iterable[int], seats: Mapping[User, commands.Seat]) -> None:
    """As `services.set_seats`, in a few queries however many battles there are. No page follows them."""
    battles = set(battle_ids)
    if not battles:
        return
    held = Seat.objects.filter(battle__in=battles)
    rows = list(held.values_list("pk", "battle", "user", "master", "referee", "units"))
    held.exclude(user__in=list(seats)).delete()
    for user, seat in seats.items():
        wanted = {"master": seat.master, "referee": seat.referee, "units": list(seat.units)}
        own = [row for row in rows if row[2] == user.pk]
        if changed := [row[0] for row in own if list(row[3:]) != list(wanted.values())]:
            Seat.objects.filter(pk__in=changed).update(**wanted)
        lacking = battles - {row[1] for row in own}
        Seat.objects.bulk_create(Seat(battle_id=battle, user=user, **wanted) for battle in lacking)


def modules_at(user: User) -> tuple[str, ...]:
    """Those of the latest open battle at which the user has a seat."""
    battle = Battle.objects.filter(seats__user=user, closed=False).order_by("pk").last()
    return state_of(battle).house_rules.modules if battle else ()
