"""The search for enemy numbers that give the party a wanted chance to win.

The candidates form a ladder, from the fewest enemies to the most, which keeps the mission's proportions.
The search halves it, and every trial plays the same seeds, so that only the enemies differ.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from battles.forecasts.subject import Counts, Subject
from battles.forecasts.tally import Tally
from engine.data.goals import LAST_ROUND
from engine.data.setup import HouseRules
from engine.planning import lack

GAMES_A_TRIAL = 120
MOST_TRIALS = 7
# The search stops so many points from the target, and is said to have reached it within the wider margin.
CLOSE, NEAR_ENOUGH = 4, 10
MOST_GROWTH, LEAST_ADDED = 3, 12


class Evening(StrEnum):
    EASY = "easy"
    FAIR = "fair"
    DEADLY = "deadly"

    @property
    def target(self) -> int:
        """The wanted chance to win, in percent."""
        return {Evening.EASY: 85, Evening.FAIR: 65, Evening.DEADLY: 40}[self]


class Trial(Struct, frozen=True):
    counts: Counts
    tally: Tally = Tally()

    def miss(self, evening: Evening) -> Fraction:
        """How far the trial is from the target, in exact percentage points: above zero if the party wins too
        often.
        """
        return Fraction(100 * self.tally.wins, self.tally.games) - evening.target


def _keeps_goals(subject: Subject, counts: Counts) -> bool:
    """The primary stays possible as it is written and at this table, and so does each secondary."""
    changed = subject.rewritten(counts)
    written, table = replace(changed.written, house_rules=HouseRules(round_limit=LAST_ROUND)), changed.table()
    return not (
        any(lack(goal.task, written) for goal in written.goals)
        or any(lack(goal.task, table, len(table.party)) for goal in subject.secondaries())
    )


def _steps(subject: Subject, step: int) -> Iterator[Counts]:
    """A unit at a time, in the row that has changed least. Lone units, such as a leader, stay lone."""
    first = counts = subject.counts
    rows = [row for row, count in enumerate(first) if count > 1] or list(range(len(first)))
    most = min(subject.room, max(MOST_GROWTH * sum(first), sum(first) + LEAST_ADDED))
    while step < 0 or sum(counts) < most:
        fairest = sorted((abs(counts[row] + step / 2 - first[row]) / first[row], row) for row in rows)
        moved = ((*counts[:row], counts[row] + step, *counts[row + 1 :]) for _change, row in fairest)
        found = next((one for one in moved if min(one) > 0 and _keeps_goals(subject, one)), None)
        if found is None:
            return
        yield (counts := found)


def ladder(subject: Subject) -> list[Counts]:
    """The candidate counts, from the fewest enemies to the most.

    Of two that scale alike, the nearer to the mission is kept.
    """
    rungs = {subject.waves(): subject.counts}
    for counts in (*_steps(subject, -1), *_steps(subject, 1)):
        rungs.setdefault(subject.rewritten(counts).waves(), counts)
    return sorted(rungs.values(), key=sum)


def next_counts(subject: Subject, evening: Evening, trials: Sequence[Trial]) -> Counts | None:
    """What to try after these finished trials, if anything."""
    if len(trials) >= MOST_TRIALS or abs(trials[-1].miss(evening)) <= CLOSE:
        return None
    rungs = ladder(subject)
    for trial in trials:
        at = rungs.index(trial.counts)
        rungs = rungs[at + 1 :] if trial.miss(evening) > 0 else rungs[:at]
    return rungs[(len(rungs) - 1) // 2] if rungs else None


def best(evening: Evening, trials: Sequence[Trial]) -> Trial:
    """The trial nearest to the target. The mission as it is wins a tie."""
    return min(trials, key=lambda trial: abs(trial.miss(evening)))
