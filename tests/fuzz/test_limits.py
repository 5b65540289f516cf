"""docs/server/limits.md says what the code does."""

import re
import tomllib
from datetime import timedelta
from importlib import import_module
from pathlib import Path

import pytest

from accounts.throttles import Throttle

ROOT = Path(__file__).parents[2]
ROWS = re.findall(
    r"^\| (.+) \| (.+) \| (`.+`) \|$", (ROOT / "docs/server/limits.md").read_text("utf-8"), re.MULTILINE
)
# They shape a page, a batch, a cache or a column, or repeat a listed limit. Nobody is refused by them.
NOT_LIMITS = {
    "accounts.models.USERNAME_LENGTH",
    "battles.forecasts.balance.MOST_GROWTH",
    "battles.forecasts.batches.MOST_GAMES",
    "battles.forecasts.batches.MOST_UNIT_GAMES",
    "battles.pages.odds.MOST_BARS",
    "battles.pages.prompt.MOST_COUNTS",
    "battles.pages.prompt.MOST_RESULTS",
    "battles.pages.shared.MOST_EARLIER",
    "campaign.recaps.text.OUTCOME_LENGTH",
    "battles.screens.MOST_SHEETS",
    "battles.simulation.terrain.MOST_SPOTS",
    "battles.templatetags.battle.MOST_DICE_SHOWN",
    "campaign.aftermath.finale.MOST_DEATHS_TOLD",
    "campaign.archive.reading.MOST_BYTES",
    "campaign.models.prizes.TARGET_LENGTH",
    "missions.pictures.models.TAG_LENGTH",
    "campaign.history.svg.MOST_DOTS",
    "campaign.history.svg.MOST_LABELS",
    "campaign.models.campaigns.CODE_LENGTH",
    "characters.models.awards.SOURCE_LENGTH",
    "common.cache.MOST_REMEMBERED",
    "common.search.QUERY_LENGTH",
    "drappello.backups.stale_forms.MARK_LENGTH",
    "engine.modules.open_movement.jumping.JUMP_LENGTH",
    "missions.catalogue.models.TITLE_LENGTH",
    "missions.packs.files.MOST_BYTES",
}


def constants(cell):
    """A short name is of the module before it."""
    module = ""
    for name in re.findall(r"`(.+?)`", cell):
        whole = re.match(r"(django\.conf|[a-z_]+(?:\.[a-z_]+)+)\.(.+)", name)
        module = whole[1] if whole else module
        yield module, whole[2] if whole else name


def value_of(module, name):
    first, *steps = re.findall(r"[.[]?\w+", name)
    value = getattr(import_module(module), first)
    for step in steps:
        value = value[step[1:]] if step[0] == "[" else getattr(value, step[1:])
    return value


def figures(name, value):
    match value:
        case Throttle():
            return [value.most, value.minutes]
        case tuple():
            return list(value)
        case timedelta():
            return [value.days or value.seconds // 60]
        case str():
            return [int(value.removesuffix("/minute"))]
    return [round(value / 2**20) if name in ("MOST_BYTES", "MOST_UNPACKED") else value]


@pytest.mark.parametrize(("said", "cell"), [row[1:] for row in ROWS], ids=[row[0][:40] for row in ROWS])
def test_a_row_gives_the_figures_of_its_constants(said, cell):
    held = [n for module, name in constants(cell) for n in figures(name, value_of(module, name))]
    assert [int(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*", said)] == held


def test_every_limit_in_the_code_is_listed():
    declared = set()
    for package in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "root_packages"
    ]:
        for file in (ROOT / package).rglob("*.py"):
            module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
            for names, throttle in re.findall(
                r"^([A-Z][A-Z_, ]*) = (Throttle\()?", file.read_text("utf-8"), re.MULTILINE
            ):
                limits = (n for n in names.split(", ") if throttle or re.match(r"MOST_|MAX_|.*_LENGTH$", n))
                declared |= {f"{module}.{name}" for name in limits}
    listed = {f"{module}.{name}" for row in ROWS for module, name in constants(row[2])}
    assert declared - listed - NOT_LIMITS == set(), "Add each to docs/server/limits.md, or to NOT_LIMITS."
