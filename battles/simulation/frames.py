"""Cutting a game into frames: one as each round starts, one for each turn, and one at the end."""

from collections.abc import Iterable

from battles.simulation.records import Figure, Frame, MarkerState
from battles.simulation.table import Table
from engine.core.hooks import Query
from engine.core.shock import full_wounds, wounds_left
from engine.data.base import Side
from engine.data.events import Event, Kind
from engine.data.setup import Marker
from engine.data.unit import Unit
from engine.procedures.engagement import holder

_BOOKKEEPING = (Kind.MARKED, Kind.NEARED, Kind.MEASURED)


class FrameRecorder:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.frames: list[Frame] = []
        self._events: list[Event] = []
        self._acting = ""
        self._shown = [unit.key for unit in table.battle.units.values() if unit.side == Side.SQUAD]

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind == Kind.BATTLE_ENDED:
                self._cut()
                self._drop_rounds_after(event.round)
            if event.kind == Kind.ARRIVED:
                self._shown += [key for key in event.units if key not in self._shown]
            if event.kind not in _BOOKKEEPING:
                self._events.append(event)
            if event.kind == Kind.TURN_ENDED:
                self._acting = event.unit
            if event.kind in (Kind.TURN_ENDED, Kind.BATTLE_ENDED):
                self._cut()
        if acting := self.table.battle.acting:
            if any(event.kind == Kind.ROUND_BEGAN for event in self._events):
                self._cut()
            self._acting = acting.key

    def _drop_rounds_after(self, last: int) -> None:
        """One may have opened and not been played. What it showed of the round before goes to the end."""
        unplayed = [frame for frame in self.frames if frame.round > last]
        self.frames = [frame for frame in self.frames if frame.round <= last]
        self._events = [event for frame in unplayed for event in frame.events if event.round <= last]

    def _figure(self, unit: Unit) -> Figure:
        terrain, spot, query = self.table.terrain, self.table.at[unit.key], Query(self.table.battle, unit)
        return Figure(
            unit.key,
            unit.name,
            unit.number,
            unit.side == Side.ENEMY,
            *terrain.places[spot],
            terrain.heights[spot],
            sum(wounds_left(query, model) for model in unit.models),
            sum(full_wounds(query, model).value for model in unit.models),
            unit.in_play,
        )

    def _marker(self, marker: Marker) -> MarkerState:
        x, y = self.table.terrain.places[self.table.spot_of(marker.key)]
        held_by = holder(self.table.battle, marker)
        return MarkerState(
            marker.key, marker.kind, marker.number, x, y, marker.taken_by, held_by.key if held_by else ""
        )

    def _cut(self) -> None:
        """A turn in which nothing happened gets no frame."""
        battle, events = self.table.battle, tuple(self._events)
        if any(event.kind != Kind.TURN_ENDED for event in events):
            units = tuple(self._figure(battle.units[key]) for key in self._shown)
            markers = tuple(map(self._marker, battle.markers))
            self.frames.append(Frame(events[-1].round, self._acting, units, markers, events))
        self._events, self._acting = [], ""
