from engine.data.base import Data, Side
from engine.data.battle import Battle
from engine.data.cards import Card
from engine.data.commands import Seat
from engine.modules.off_table.views import ReservesView, view_reserves
from engine.modules.open_missions.contest import Contest, Primary
from engine.modules.open_missions.points import Line, leader, lines, totals
from engine.modules.open_missions.primaries import objective_points
from engine.modules.open_missions.psionics import budget_left, on_sale, price
from engine.modules.open_missions.relic import bearer, left_by
from engine.views.units import Who, who


class CardOnSale(Data, frozen=True):
    index: int
    card: Card
    price: int


class Shop(Data, frozen=True):
    budget: int
    wares: tuple[CardOnSale, ...]


class PointsView(Data, frozen=True):
    """Each pair is for the squad and the enemy. Only the master has a `shop`.

    `left_by` is the unit that dropped the relic or put it down.
    """

    primary: Primary
    markers: int
    lines: tuple[Line, ...]
    totals: tuple[int, int]
    objective_points: tuple[int, int]
    leaders: tuple[Who, ...]
    bearer: Who | None
    left_by: Who | None
    shop: Shop | None
    reserves: ReservesView


def _shop(battle: Battle) -> Shop:
    cards = battle.cards.all
    return Shop(budget_left(battle), tuple(CardOnSale(i, cards[i], price(cards[i])) for i in on_sale(battle)))


def view_points(battle: Battle, seat: Seat) -> PointsView:
    contest, carrier, last = battle.record(Contest()), bearer(battle), left_by(battle)
    return PointsView(
        primary=contest.primary,
        markers=contest.markers,
        lines=lines(battle),
        totals=totals(battle),
        objective_points=objective_points(battle),
        leaders=tuple(who(battle, unit.key) for side in Side if (unit := leader(battle, side))),
        bearer=who(battle, carrier.key) if carrier else None,
        left_by=who(battle, last.key) if last else None,
        shop=_shop(battle) if seat.master else None,
        reserves=view_reserves(battle, seat),
    )
