from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec.structs import replace

from common.refusals import Refused, Stale
from engine.data.scenes import When
from engine.data.setup import Setup
from engine.planning import Lack, lack
from missions.boards.data import Board, Crate, Objective, board_of, encode, markers_on
from missions.boards.words import Entry, entries
from missions.models import MOST_MARKERS, Mission
from missions.scenes.script import script_of
from missions.services import as_written, check_scenes
from missions.story.services import check_crates


def _objectives(board: Board | None) -> dict[object, Entry]:
    found = entries(board) if board else []
    return {entry.piece.key: entry for entry in found if isinstance(entry.piece, Objective)}


def keyed(board: Board, before: Board | None = None) -> Board:
    """The board with a key on each objective. A new one, or a copy, gets a key that neither board has."""
    held = [key for key in (*_objectives(board), *_objectives(before)) if isinstance(key, int)]
    fresh, seen, pieces = count(max(held, default=0) + 1), set(), list(board.pieces)
    for place, piece in enumerate(pieces):
        if isinstance(piece, Objective):
            if not piece.key or piece.key in seen:
                pieces[place] = replace(piece, key=next(fresh))
            seen.add(piece.key)
    return replace(board, pieces=tuple(pieces))


def stored_board(mission: Mission) -> Board | None:
    return keyed(board) if (board := board_of(mission)) else None


def _number_now(number: int, before: Board | None, board: Board) -> int | None:
    """Of the objective that had that number, or of a new one in its place. None if it is gone."""
    old, new = _objectives(before), _objectives(board)
    key = next((key for key, entry in old.items() if entry.number == number), None)
    if key in new:
        return new[key].number
    replaced = any(entry.number == number and key not in old for key, entry in new.items())
    return number if key is None or replaced else None


def _follow_the_objective(mission: Mission, before: Board | None, board: Board) -> None:
    if not mission.task.objective:
        return
    if (number := _number_now(mission.task.objective, before, board)) is None:
        wording = _("“%(goal)s” is about objective %(number)s. Put it back, or change the goal first.")
        raise Refused(wording % {"goal": mission.primary, "number": mission.task.objective})
    mission.task = replace(mission.task, objective=number)


def _follow_the_scenes(mission: Mission, before: Board | None, board: Board) -> None:
    for scene in mission.scenes.filter(when=When.ACTIVATED, number__gt=0):
        if (number := _number_now(scene.number, before, board)) is None:
            wording = _(
                "The scene “%(scene)s” is about objective %(number)s. Put it back, or change the scene first."
            )
            raise Refused(wording % {"scene": scene, "number": scene.number})
        scene.number = number
        scene.save(update_fields=["number"])


def _crate_now(number: int, before: Board | None, board: Board) -> int:
    """Crates have no key. One is known by its label or its spot, and one that has neither now has moved."""
    old, new = (
        [one for one in entries(some) if isinstance(one.piece, Crate)] if some else []
        for some in (before, board)
    )
    was = next((one.piece for one in old if one.number == number), None)
    if not isinstance(was, Crate):
        return number
    named = [one for one in new if was.label and one.piece.label == was.label]
    in_place = [
        one for one in new if isinstance(one.piece, Crate) and (one.piece.x, one.piece.y) == (was.x, was.y)
    ]
    if same := (named if len(named) == 1 else in_place):
        return same[0].number
    if len(new) < len(old):
        wording = _("A scene or a reward is about crate %(number)s. Put it back, or change that first.")
        raise Refused(wording % {"number": number})
    return number


def _follow_the_crates(mission: Mission, before: Board | None, board: Board) -> None:
    for scene in mission.scenes.filter(when=When.OPENED, number__gt=0):
        scene.number = _crate_now(scene.number, before, board)
        scene.save(update_fields=["number"])
    story = mission.story
    prizes = (replace(one, crate=one.crate and _crate_now(one.crate, before, board)) for one in story.prizes)
    mission.story = replace(story, prizes=tuple(prizes))


def _count_markers(mission: Mission, before: Board | None, board: Board) -> None:
    """A number that was typed in the mission stays only while its board has never had such a piece."""
    if max(board.count(Objective), board.count(Crate)) > MOST_MARKERS:
        wording = _("A mission has at most %(most)s objectives and %(most)s crates.")
        raise Refused(wording % {"most": MOST_MARKERS})
    for name, number in (dict.fromkeys(markers_on(before), 0) | markers_on(board)).items():
        setattr(mission, name, number)
    reasons = {
        Lack.OBJECTIVES: _(
            "“%(goal)s” needs more objectives than the board has. Add some, or change the goal."
        ),
        Lack.CRATES: _("“%(goal)s” needs more crates than the board has. Add some, or change the goal."),
    }
    table = as_written(mission, list(mission.waves.all()), list(mission.allies.all()), script_of(mission))
    if (lacking := lack(table.goals[0].task, table)) in reasons:
        raise Refused(reasons[lacking] % {"goal": mission.primary})
    check_scenes(table)
    check_crates(mission)


@transaction.atomic
def save_board(mission: Mission, board: Board | None, revision: int) -> Mission:
    """Saves a mission's board.

    Returns the mission as saved, and leaves the one given as it was. None removes the board.
    """
    fresh = Mission.objects.filter(pk=mission.pk, revision=revision).first()
    if fresh is None:
        raise Stale
    if board:
        before, task = stored_board(fresh), fresh.task
        board = keyed(board, before)
        _follow_the_objective(fresh, before, board)
        _follow_the_scenes(fresh, before, board)
        _follow_the_crates(fresh, before, board)
        _count_markers(fresh, before, board)
        # The mission's own form, if it is open, holds the old number.
        if fresh.task != task:
            fresh.edited = revision + 1
    fresh.board = encode(board) if board else ""
    fresh.save_over(revision)
    return fresh


def renumbered(before: Mission, after: Mission) -> list[str]:
    """What to tell of each goal that names an objective whose number has changed.

    Missions share their secondaries, so those go by the number on the map.
    """
    old, new = stored_board(before), stored_board(after)
    titles = {entry.number: entry.title for entry in _objectives(new).values()}
    moved = [
        (one.name, one.task.objective)
        for one in after.secondaries.all()
        if new and _number_now(one.task.objective, old, new) != one.task.objective
    ]
    if after.task != before.task:
        moved.insert(0, (after.primary, after.task.objective))
    wording = _("The objectives have new numbers: “%(goal)s” is now about “%(objective)s”.")
    return [wording % {"goal": goal, "objective": titles[n]} for goal, n in moved if n in titles]


def marked(setup: Setup, board: Board | None) -> Setup:
    """The set-up with the board's labels and secret markers.

    A forecast needs none: its bots know where everything is.
    """
    markers = (
        [entry for entry in entries(board) if isinstance(entry.piece, Objective | Crate)] if board else []
    )
    secret = [entry.piece.kind for entry in markers if entry.piece.secret]
    return replace(
        setup,
        secret_objectives=min(secret.count("objective"), setup.objectives),
        secret_crates=min(secret.count("crate"), setup.crates),
        labels=tuple((entry.key, entry.piece.label) for entry in markers if entry.piece.label),
    )
