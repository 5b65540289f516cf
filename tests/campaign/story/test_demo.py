import pytest

from campaign.demo import play_stage
from campaign.dice import die_from
from campaign.stages.planned_missions import skip
from tests.support.jobs import run_pending


@pytest.mark.slow
@pytest.mark.parametrize("last", [False, True])
def test_bots_go_on_past_the_ending_until_their_last_stage(saga, monkeypatch, last):
    monkeypatch.setattr("campaign.demo._await", lambda _job: run_pending())
    for position in range(1, 8):
        skip(saga.planned(position), skipped=True)
    stage = play_stage(saga.fresh(), die_from(1), last=last)
    assert (stage.mission.starter_key, saga.fresh().finished) == ("salt_tide", last)
