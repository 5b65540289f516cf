from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle, Pending, Running, Thrown
from engine.data.commands import SPECTATOR
from engine.data.events import OPEN_FIELDS, Event, Kind
from engine.data.setup import Marker
from engine.data.unit import Unit


class Play:
    """One command being carried out: the battle `before` it, a working copy, and the events so far."""

    def __init__(self, battle: Battle, *, overruled: bool = False) -> None:
        self.before = battle
        self.battle = battle.copy()
        self.overruled = overruled
        self.events: list[Event] = []

    def tell(self, kind: str, unit: str = "", target: str = "", **fields: Any) -> None:
        """Adds an event, of a `Kind` or of an id that a module has declared."""
        battle = self.battle
        if not isinstance(kind, Kind):
            assert kind in OPEN_FIELDS, f"Nobody has declared the event {kind!r}"
            kind, fields["rule"] = Kind.NOTED, kind
        if battle.lurkers:
            named = (unit, target, *fields.get("units", ()))
            fields["unknown"] = tuple(key for key in named if not battle.knows(SPECTATOR, key))
        if battle.script:
            present = (
                battle.units.get(key) for key in dict.fromkeys((unit, target, *fields.get("units", ())))
            )
            fields["changed"] = tuple(one.key for one in present if one for _form in one.was)
        self.events.append(Event(kind, battle.round, unit, target, **fields))
        battle.events_told += 1

    def push(self, *steps: Pending) -> None:
        """Adds steps, which run in the order given and before whatever was pending."""
        self.battle.stack += steps[::-1]

    def pop(self) -> None:
        self.battle.stack = self.battle.stack[:-1]

    def unit(self, key: str) -> Unit:
        return self.battle.units[key]

    def change(self, key: str, **changes: Any) -> None:
        self.battle.units[key] = replace(self.battle.units[key], **changes)

    def change_weapon(self, key: str, weapon: str, **changes: Any) -> None:
        weapons = self.unit(key).weapons
        self.change(key, weapons=tuple(replace(w, **changes) if w.key == weapon else w for w in weapons))

    def change_turn(self, **changes: Any) -> None:
        if self.battle.turn:
            self.battle.turn = replace(self.battle.turn, **changes)

    def change_cards(self, **changes: Any) -> None:
        self.battle.cards = replace(self.battle.cards, **changes)

    def change_marker(self, marker: Marker, **changes: Any) -> None:
        markers = self.battle.markers
        self.battle.markers = tuple(replace(m, **changes) if m.key == marker.key else m for m in markers)

    def keep(self, record: Pending) -> None:
        others = (kept for kept in self.battle.records if type(kept) is not type(record))
        self.battle.records = (*others, record)

    def spend_this_turn(self, what: str) -> None:
        if self.battle.turn:
            self.change_turn(spent=(*self.battle.turn.spent, what))

    def attach(self, key: str, held: Attached) -> None:
        self.change(key, rules=(*self.unit(key).rules, held))

    def detach(self, key: str, rule: str) -> None:
        self.change(key, rules=tuple(held for held in self.unit(key).rules if held.rule != rule))

    def count_uses(self, key: str, rule: str, uses: int, which: str = "") -> None:
        """Sets the uses left of a rule that the unit, or else its side, holds. `which` is its key."""

        def counted(rules: tuple[Attached, ...]) -> tuple[Attached, ...]:
            return tuple(replace(h, uses=uses) if (h.rule, h.key) == (rule, which) else h for h in rules)

        if self.unit(key).has(rule):
            self.change(key, rules=counted(self.unit(key).rules))
        else:
            self.battle.rules = counted(self.battle.rules)

    def sweep(self, gone: Callable[[Attached], bool]) -> list[tuple[str, Attached]]:
        """Removes matching rules wherever they are held, and returns each with its unit."""
        return self._sweep(gone, self.battle.rules, list(self.battle.units.values()))

    def _sweep(
        self, gone: Callable[[Attached], bool], shared: Iterable[Attached], units: Iterable[Unit]
    ) -> list[tuple[str, Attached]]:
        """It looks only at these rules of the battle, and at these units."""
        removed: list[tuple[str, Attached]] = []

        def sift(key: str, rules: tuple[Attached, ...]) -> tuple[Attached, ...]:
            removed.extend((key, held) for held in rules if gone(held))
            return tuple(held for held in rules if not gone(held))

        if any(map(gone, shared)):
            self.battle.rules = sift("", self.battle.rules)
        for unit in units:
            if unit.rules and any(map(gone, unit.rules)):
                self.change(unit.key, rules=sift(unit.key, unit.rules))
            for weapon in unit.weapons:
                if weapon.rules and any(map(gone, weapon.rules)):
                    self.change_weapon(unit.key, weapon.key, rules=sift(unit.key, weapon.rules))
        return removed

    def expire(self, moment: Moment, key: str = "") -> list[tuple[str, Attached]]:
        """Ends the rules and cards that last until this moment, and returns the rules with their units."""
        battle = self.battle
        shared = [held for held in battle.rules if held.until]
        units = [unit for unit in battle.units.values() if unit.has_passing_rules]
        if not (shared or units or battle.cards.running):
            return []

        def reached(until: Until | None) -> bool:
            if until is None or until.moment != moment or until.round > battle.round:
                return False
            # The dead have no turn to end.
            return until.unit in ("", key) or (
                moment == Moment.TURN_END and not self.unit(until.unit).in_play
            )

        lapsed = self._sweep(lambda held: reached(held.until), shared, units)
        # A card that lasts for each unit's next turn runs until the last of them.
        ended = [
            card
            for card in battle.cards.running
            if reached(card.until) and not any(held.source == card.key for held in self._held_by_units())
        ]
        for holder, held in lapsed:
            if moment == Moment.TURN_START or (held.source and held.source not in [c.key for c in ended]):
                self.tell(Kind.EXPIRED, holder, rule=held.rule, label=held.label)
        for card in ended:
            self.end_card(card)
        return lapsed

    def _held_by_units(self) -> Iterator[Attached]:
        units = self.battle.units.values()
        return (
            held
            for unit in units
            for rules in (unit.rules, *(w.rules for w in unit.weapons))
            for held in rules
        )

    def end_card(self, card: Running) -> None:
        self.sweep(lambda held: held.source == card.key)
        self.change_cards(running=tuple(r for r in self.battle.cards.running if r.key != card.key))
        self.tell(Kind.CARD_ENDED, label=card.card.name)

    def also_in_the_past(self, change: "Callable[[Play], None]", unit: str = "") -> None:
        """Makes a change that a re-roll, in going back to its throw, must not lose, if `unit` was there."""

        def changed(thrown: Thrown) -> Thrown:
            if thrown.before is None or (unit and unit not in thrown.before.units):
                return thrown
            change(past := Play(thrown.before))
            return replace(thrown, before=past.battle)

        change(self)
        self.battle.thrown = tuple(map(changed, self.battle.thrown))

    def close_rerolls(self) -> None:
        """Ends the chance to re-roll earlier throws.

        Call it when going back would lose what has just happened.
        """
        self.battle.thrown = ()

    def acted(self, key: str) -> None:
        """Notes that the unit has acted in its turn, which ends the time to react to what came before."""
        self.close_rerolls()
        self.battle.openings = tuple(opening for opening in self.battle.openings if opening.enemy == key)
        self.change_turn(begun=True)
