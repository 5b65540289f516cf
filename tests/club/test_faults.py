"""The short version of `python -m benchmarks.faults`."""

import pytest

from benchmarks.faults.kills import under_fire
from benchmarks.faults.restores import under_restores


@pytest.mark.parametrize("mode", ["laptop", pytest.param("club", marks=pytest.mark.club)])
@pytest.mark.slow
def test_kills_lose_nothing_and_repeat_nothing(install, mode):
    with install(mode) as site:
        report = under_fire(site, kills=2, seed=3, tables=1, rounds=1, tell=print)
    assert report["problems"] == []
    assert report["killed"] == {"web": 1, "worker": 1} | ({"redis": 1} if mode == "club" else {})
    assert report["commands"] > 10
    assert report["awards"] > 0


@pytest.mark.slow
def test_a_killed_restore_leaves_one_whole_database_on_which_the_table_plays_on(install):
    with install("laptop") as site:
        report = under_restores(site, megabytes=2, kills=1, seed=1)
    assert (report["problems"], sum(report["after_a_kill"].values())) == ([], 1)
