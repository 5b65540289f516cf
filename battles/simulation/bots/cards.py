"""Aiming a PG's own card at its first chance, and placing an area."""

from collections.abc import Iterator

from battles.simulation.table import Table
from battles.simulation.terrain import Spot
from engine.behaviours.deck import side_for
from engine.data.base import Side
from engine.data.cards import Card
from engine.data.commands import Plain, Use
from engine.data.effects import Heal
from engine.data.powers import Scope
from engine.data.unit import Unit
from engine.procedures.cards import against_timing
from engine.procedures.powers import meets
from engine.rules.prestige import LEGENDARY


def _marks(table: Table, card: Card, player: Side) -> list[Unit]:
    """Help goes to the unit whose turn it is, and harm to whoever is nearest to that unit."""
    battle, side = table.battle, side_for(card, player)
    if not (acting := battle.acting) or acting.key not in table.at:
        return []
    units = [u for u in battle.on_table if u.side == side and meets(battle, u, card.condition, card.keyword)]
    if any(isinstance(effect, Heal) for effect in card.effects):
        return sorted((unit for unit in units if unit.front.lost), key=lambda unit: -unit.front.lost)
    if side == player and card.scope != Scope.AREA:
        return [acting] if acting in units else []
    return sorted(units, key=lambda unit: table.gap(acting.key, unit.key))


def centre(table: Table, card: Card, player: Side, user: str = "", inches: int = 0) -> Spot:
    """Where an area goes: on the unit with most of the right side around it, and fewest of the wrong one.

    An ability's goes no further than so many `inches` from its `user`.
    """
    side, units = side_for(card, player), table.battle.on_table

    def caught(spot: Spot) -> int:
        inside = (u for u in units if table.terrain.distances(spot)[table.at[u.key]] <= card.radius)
        return sum(1 if unit.side == side else 0 if card.side else -1 for unit in inside)

    aimed = (u for u in units if u.side == side and (not user or table.gap(user, u.key) <= inches))
    return max((table.at[u.key] for u in aimed), key=caught, default=table.survey.homes[side])


def _aim(table: Table, card: Card, player: Side) -> tuple[str, str] | None:
    """A unit and its weapon, as far as the card needs them, or None if this is not the moment."""
    if against_timing(table.battle, card):
        return None
    if card.scope not in (Scope.UNIT, Scope.WEAPON, Scope.AREA):
        return "", ""
    if not (marks := _marks(table, card, player)):
        return None
    if card.scope == Scope.AREA:
        return "", ""
    weapon = max(marks[0].weapons, key=lambda weapon: weapon.attacks.highest * weapon.damage.highest)
    return marks[0].key, weapon.key if card.scope == Scope.WEAPON else ""


def personal_cards(table: Table, unit: Unit) -> Iterator[Plain]:
    for held in unit.rules:
        if held.card and held.uses and (aim := _aim(table, held.card, Side.SQUAD)):
            yield Use(LEGENDARY, unit.key, *aim, choice=held.key)
