"""Which backups are let go. Each occasion is counted apart, so that none pushes out another's."""

from collections.abc import Callable, Hashable
from contextlib import suppress

from drappello.backups.folder import Backup, Occasion, backups

LATEST_KEPT = 10
DAYS_KEPT = 20
MONTHS_KEPT = 12

# The others stay until somebody deletes them. One made before a restore is the only copy of what that undid.
PRUNED = (Occasion.AUTOMATIC, Occasion.STAGE, Occasion.MIGRATION, Occasion.DELETION)


def _grouped(made: list[Backup], key: Callable[[Backup], Hashable]) -> list[list[Backup]]:
    groups: dict[Hashable, list[Backup]] = {}
    for backup in made:
        groups.setdefault(key(backup), []).append(backup)
    return list(groups.values())


def _kept(made: list[Backup], occasion: Occasion) -> set[Backup]:
    """`made` has the latest first."""
    # A stage that is taken back and confirmed again counts once, and keeps its first and its last.
    subjects = _grouped(made, lambda backup: backup.stage or backup.path)[:LATEST_KEPT]
    days = _grouped(made, lambda backup: backup.made_at.date())[:DAYS_KEPT]
    months = _grouped(made, lambda backup: backup.made_at.date().replace(day=1))[:MONTHS_KEPT]
    # Of those made before a loss, the first holds the most.
    best = -1 if occasion in (Occasion.MIGRATION, Occasion.DELETION) else 0
    ends = {backup for group in subjects for backup in (group[0], group[-1])}
    return ends | {group[best] for group in (*days, *months)}


def prune(occasion: Occasion) -> None:
    if occasion in PRUNED:
        made = [backup for backup in backups() if backup.occasion == occasion]
        for backup in set(made) - _kept(made, occasion):
            # Windows does not delete a file that is being downloaded. It will go next time.
            with suppress(OSError):
                backup.path.unlink()
