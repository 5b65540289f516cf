"""The leader's orders to the followers."""

from battles.simulation.bots.aims import wounds_left
from battles.simulation.table import Table
from engine.data.commands import GiveOrders, Order
from engine.data.goals import GoalKind
from engine.data.prompts import Orders
from engine.planning import is_quarry


def _quarry(table: Table) -> str:
    """An enemy that a goal singles out."""
    battle = table.battle
    tasks = [goal.task for goal in battle.goals if goal.open and goal.task.kind == GoalKind.KILL]
    named = [task for task in tasks if task.profile or task.keyword]
    wanted = [sheet.key for sheet in battle.profiles if any(is_quarry(task, sheet) for task in named)]
    return next((unit.key for unit in battle.on_table if unit.profile in wanted), "")


def orders(table: Table, prompt: Orders) -> GiveOrders:
    """Everybody engages, except a follower on its last PF who is free to take cover."""
    battle, toward = table.battle, _quarry(table)
    given = []
    for order in prompt.standing:
        unit = battle.units[order.unit]
        spent = unit.front.lost > 0 and wounds_left(unit) == 1 and not battle.engaged_with(unit.key)
        given.append(Order(unit.key, cover=True) if spent else Order(unit.key, toward=toward))
    return GiveOrders(tuple(given))
