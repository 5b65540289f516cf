"""An enemy's turn: its behaviour, after what a master would add where a module is on."""

from collections.abc import Iterator
from itertools import chain

from battles.simulation.bots.flight import take_to_the_skies
from battles.simulation.bots.garrisons import take_the_walls
from battles.simulation.bots.points import buy_a_card, fetch_the_relic
from battles.simulation.bots.running import rush
from battles.simulation.table import Table
from engine.data.commands import Behave, Plain


def enemy_turn(table: Table, key: str) -> Iterator[Plain]:
    """Each step reads the battle afresh, and the first that moves the unit leaves no move to the others."""
    steps = (
        (take_to_the_skies, fetch_the_relic, take_the_walls, rush) if table.battle.house_rules.modules else ()
    )
    return filter(
        table.allows, chain(buy_a_card(table), *(step(table, key) for step in steps), [Behave(key)])
    )
