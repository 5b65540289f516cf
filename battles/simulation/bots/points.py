"""What a master does for game points, beyond the enemies' behaviours: the relic, and psionic cards."""

from collections.abc import Iterator

from battles.simulation.bots.running import advance, may_run, run
from battles.simulation.manoeuvres import approach
from battles.simulation.stakes import loose_relic, on_points
from battles.simulation.table import Table
from battles.simulation.terrain import Spot
from engine.core.hooks import Query
from engine.core.values import modifiers
from engine.data.base import Side
from engine.data.commands import Move, Use
from engine.data.stats import Stat
from engine.modules.open_missions.psionics import BUY_CARD, is_psionic, on_sale
from engine.modules.open_missions.relic import RELIC_BEARER, TAKE_RELIC


def buy_a_card(table: Table) -> Iterator[Use]:
    """One at a time, at random among those that it can afford and that have an effect."""
    battle, cards = table.battle, table.battle.cards
    if not on_points(battle) or any(is_psionic(cards.all[index]) for index in cards.hand):
        return
    buyers = [unit.key for unit in battle.units.values() if unit.side == Side.ENEMY and unit.number == 1]
    wares = [index for index in on_sale(battle) if cards.all[index].effects]
    uses = (Use(BUY_CARD, key, choice=str(index)) for key in buyers for index in wares)
    if affordable := list(filter(table.allows, uses)):
        yield table.rng.choice(affordable)


def _fetcher(table: Table, relic: Spot) -> str:
    """The nearest enemy that is free to take it."""
    battle, walks = table.battle, table.paths.walks(relic)
    able = (
        unit.key
        for unit in battle.on_table
        if unit.side == Side.ENEMY
        and not (battle.engaged_with(unit.key) or modifiers(Query(battle, unit), Stat.HOLDS_NO_GROUND))
    )
    return min(able, key=lambda key: walks[table.at[key]], default="")


def fetch_the_relic(table: Table, key: str) -> Iterator[Move | Use]:
    """The nearest enemy makes for it, and carries it back to its zone."""
    relic = loose_relic(table)
    if relic is not None and _fetcher(table, relic) == key:
        if table.at_hand(key, relic):
            yield Use(TAKE_RELIC, key)
        else:
            scores = approach(table, relic)
            yield from advance(table, key, scores)
            if may_run(table, unit := table.battle.units[key]):
                yield from run(table, unit, scores)
    if table.battle.units[key].has(RELIC_BEARER):
        yield from advance(table, key, approach(table, table.survey.homes[Side.ENEMY]))
