"""Compares what the bots were told with what the database holds."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.rig import Site, Table


def problems(site: Site, tables: Sequence[Table]) -> list[str]:
    found = [*_commands(site, tables), *_throws(site, tables), *progression(site, tables)]
    if site.query("SELECT count(*) FROM campaign_campaign") != [(len(tables),)]:
        found.append("There is not one campaign to a table.")
    if not site.postgres and (verdict := site.query("PRAGMA integrity_check")) != [("ok",)]:
        found.append(f"The database is damaged: {verdict}")
    return found


def _commands(site: Site, tables: Sequence[Table]) -> Iterator[str]:
    """A table sends one command at a time, so each must own the one entry between its two revisions."""
    unclaimed = set(site.query("SELECT battle_id, number FROM battles_entry WHERE kind = 'play'"))
    for table in tables:
        for command in table.commands:
            own = unclaimed & {(command.battle, n + 1) for n in range(command.before, command.after)}
            unclaimed -= own
            if len(own) != 1:
                yield f"{command} has {len(own)} entries."
    for battle, number in sorted(unclaimed):
        yield f"Entry {number} of battle {battle} belongs to no acknowledged command."
    for battle, revision, entries in site.query(
        "SELECT b.id, b.revision, (SELECT count(*) FROM battles_entry e WHERE e.battle_id = b.id)"
        " FROM battles_battle b"
    ):
        if revision != entries:
            yield f"Battle {battle} is at revision {revision}, with {entries} entries."


def _throws(site: Site, tables: Sequence[Table]) -> Iterator[str]:
    asked = Counter(battle for table in tables for battle in table.throws)
    notes = site.query("SELECT battle_id, events FROM battles_entry WHERE kind = 'note'")
    thrown = Counter(
        battle for battle, events in notes for event in json.loads(events) if event.get("purpose") == "tray"
    )
    if asked != thrown:
        yield f"The tray was asked for {dict(asked)} throws by battle, and has {dict(thrown)}."


def progression(site: Site, tables: Sequence[Table]) -> Iterator[str]:
    """Each award is on its sheet once, with one line of history. So is each part in a stage."""
    campaigns = {table.campaign for table in tables}
    awards: Counter[tuple[object, ...]] = Counter()
    lines: Counter[tuple[object, ...]] = Counter()
    for table in tables:
        for stage in table.confirmed:
            where = (table.campaign, stage["number"])
            earned = [reward for reward in stage["rewards"] if reward["rule"]]
            awards.update((*where, reward["character"], reward["rule"]) for reward in earned)
            lines.update((*where, row["character"]) for row in (*stage["parts"], *earned))
    for name, due, columns in (("award", awards, ", x.rule"), ("historyline", lines, "")):
        stored = Counter(
            site.query(
                f"SELECT s.campaign_id, s.number, p.number{columns} FROM characters_{name} x"
                " JOIN campaign_stage s ON x.source = 'stage:' || s.id"
                " JOIN campaign_partyslot p ON p.character_id = x.character_id"
            )
        )
        yield from (f"The {name} {row} is missing." for row in due - stored)
        yield from (f"The {name} {row} is one too many." for row in stored - due if row[0] in campaigns)
