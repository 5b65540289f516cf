"""The short version of `python -m benchmarks.faults`."""

import pytest

from benchmarks.faults.kills import under_fire


@pytest.mark.parametrize("mode", ["laptop", pytest.param("club", marks=pytest.mark.club)])
@pytest.mark.slow
def test_kills_lose_nothing_and_repeat_nothing(install, mode):
    with install(mode) as site:
        report = under_fire(site, kills=2, seed=3, tables=1, rounds=1, tell=print)
    assert report["problems"] == []
    assert report["killed"] == {"web": 1, "worker": 1} | ({"redis": 1} if mode == "club" else {})
    assert report["commands"] > 10
    assert report["awards"] > 0
