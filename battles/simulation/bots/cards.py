"""Aiming cards: the master's, about one in two rounds, and a PG's own at its first chance."""

from collections.abc import Iterator

from battles.simulation.table import Table
from battles.simulation.terrain import Spot
from engine.data.base import Side
from engine.data.cards import Card
from engine.data.commands import DrawCard, Plain, PlayCard, Use
from engine.data.effects import Change, Effect, FightFirst, Heal, Reinforce, Reroll
from engine.data.powers import Scope
from engine.data.stats import Stat
from engine.data.unit import Unit
from engine.procedures.cards import against_timing
from engine.procedures.powers import meets
from engine.rules.prestige import LEGENDARY

_BETTER_LOW = (Stat.MELEE_SKILL, Stat.BALLISTIC_SKILL, Stat.SAVE, Stat.INVULNERABLE, Stat.IGNORE_WOUNDS)
# A value that is put in place of the base helps if it is better than this.
_ORDINARY = 5


def _helps(effect: Effect) -> bool:
    if isinstance(effect, Change):
        change = effect.amount - _ORDINARY if effect.replaces else effect.amount
        return (change < 0) == (effect.stat in _BETTER_LOW or effect.incoming)
    return isinstance(effect, Heal | Reinforce | Reroll | FightFirst)


def _side_for(card: Card, player: Side) -> Side:
    """A card that mostly helps is for the player's own side."""
    helps = sum(map(_helps, card.effects)) * 2 > len(card.effects)
    return card.side or (player if helps else Side.SQUAD if player == Side.ENEMY else Side.ENEMY)


def _marks(table: Table, card: Card, player: Side) -> list[Unit]:
    """Help goes to the unit whose turn it is, and harm to whoever is nearest to that unit."""
    battle, side = table.battle, _side_for(card, player)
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
    side, units = _side_for(card, player), table.battle.on_table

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


class Master:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.round = 0
        self.meant: int | None = None

    def _begin_round(self) -> None:
        table = self.table
        self.round, self.meant = table.battle.round, None
        if table.allows(DrawCard()):
            table.send(DrawCard())
        if (hand := table.battle.cards.hand) and table.rng.random() < 0.5:
            self.meant = table.rng.choice(hand)

    def card(self) -> PlayCard | None:
        """The card that it means to play in this round, if this is the moment."""
        table = self.table
        if self.round != table.battle.round:
            self._begin_round()
        if self.meant is None:
            return None
        card = table.battle.cards.all[self.meant]
        if (aim := _aim(table, card, Side.ENEMY)) is None:
            return None
        # Reinforcements are of the commonest profile, never of a lone champion if there is another.
        listed = [wave.profile for wave in table.survey.setup.waves for _ in range(wave.count)]
        play = PlayCard(
            self.meant, *aim, max(listed, key=listed.count, default="") if card.reinforces else ""
        )
        if not table.allows(play):
            return None
        self.meant = None
        return play
