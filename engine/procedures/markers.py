"""Objectives, crates and lurkers that are secret until the master reveals them."""

from collections.abc import Iterable, Iterator

from engine.core.dispatch import check, lists_candidates, master_only, perform
from engine.core.play import Play
from engine.data.battle import Battle
from engine.data.commands import Reveal, Seat
from engine.data.events import Kind
from engine.data.refusals import Code, insist
from engine.data.setup import Marker, MarkerKind
from engine.procedures.engagement import stop_lurking


def put_in_play(play: Play, markers: Iterable[Marker]) -> None:
    battle = play.battle
    known = {*battle.markers, *markers}
    battle.markers = tuple(sorted(known, key=lambda marker: (marker.kind == MarkerKind.CRATE, marker.number)))
    battle.secret_markers = tuple(marker for marker in battle.secret_markers if marker not in known)


@check.register
def _check(command: Reveal, battle: Battle, seat: Seat) -> None:
    master_only(battle, seat)
    insist(command in _candidates(battle), Code.UNKNOWN)


@perform.register
def _perform(command: Reveal, play: Play) -> None:
    if command.unit:
        stop_lurking(play, command.unit)
        return
    found = [marker for marker in play.battle.secret_markers if marker.key == command.marker]
    play.also_in_the_past(lambda then: put_in_play(then, found))
    play.tell(Kind.REVEALED, command.marker)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[Reveal]:
    yield from (Reveal(marker.key) for marker in battle.secret_markers)
    yield from (Reveal(unit=key) for key in battle.lurkers if battle.units[key].lurking)
