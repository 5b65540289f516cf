"""The smallest runs of `make bench` and `make bench-club`. They check the measuring, never the speed."""

import os
import sys

import pytest

from benchmarks import floor
from benchmarks.figures import Size, percentile_ms
from tests.campaign.world import build
from tests.support.club import given_services

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def test_a_percentile_is_a_time_that_something_took():
    seconds = [number / 1000 for number in range(100, 0, -1)]
    assert [percentile_ms(seconds, percent) for percent in (50, 95, 100)] == [50, 95, 100]
    assert percentile_ms([0.25], 95) == 250


@pytest.mark.django_db
def test_the_floor_exists_only_under_the_benchmark(settings):
    world = build(open_stage=False)
    client = world.client(world.anna)
    assert client.post(floor.PATH).status_code == 404
    settings.ROOT_URLCONF = "benchmarks.floor.urls"
    assert client.post(floor.PATH).text == "1"
    assert world.client(None).post(floor.PATH).status_code == 302


@linux
@pytest.mark.slow
def test_a_laptop_is_measured():
    from benchmarks.__main__ import measure

    figures = measure(
        Size(
            most_taps=3,
            veteran_stages=1,
            career_stages=2,
            late_entries=30,
            early_battles=1,
            attacks=1,
            costed_taps=1,
        )
    )
    for name in (
        "action_over_floor",
        "sheet_over_floor",
        "career_over_floor",
        "late_over_early",
        "screens_p95_ms",
    ):
        assert figures[name] > 0
    assert figures["tap_over_floor"] > 0
    assert 0 < figures["tap_kb"] <= 3
    assert figures["stage_taps"] == 3
    assert figures["idle_memory_mb"] > 50
    assert 100 < figures["first_page_kb"] <= 250


@linux
@pytest.mark.slow
def test_long_work_is_measured():
    from benchmarks.long_work.__main__ import measure

    # Each is just large enough to be done in a process of its own.
    figures = measure(
        Size(archive_stages=4, missions=16, units=60, pictures=(("PNG", (3000, 3000)),), crowded_seconds=0.1)
    )
    assert {"archive", "refused_archive", "pack", "units", "png_photo"} <= figures["long_work"].keys()
    assert figures["long_work_slowest_tap_ms"] > 0
    assert 50 < figures["long_work_largest_process_mb"] < 400


@linux
@pytest.mark.club
def test_a_club_is_measured():
    from benchmarks.club import Load, measure

    given_services()
    if not os.access("/usr/lib/postgresql", os.R_OK):
        pytest.skip("needs Debian's postgresql and redis-server")
    figures = measure(tables=1, processes=1, loads=[Load(pause=0.5, seconds=1)])
    assert (figures["clients"], figures["errors"]) == (7, 0)
    assert figures["steps"][0]["cores_busy"]["web"] > 0
