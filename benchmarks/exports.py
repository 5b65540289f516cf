"""An export's time as the campaign grows: `python -m benchmarks.exports`.

See docs/developing/performance.md.
"""

import argparse
import json
import os
import sys
import tempfile
import time
import timeit
from functools import partial
from statistics import median

import django

SIZES = (3, 30, 120)
PLAYED = 3


def _copy_stages(campaign_id: int, total: int) -> None:
    """Repeats the stages that the bots played, so that every size holds the same mixture."""
    from battles.models import Entry
    from campaign.models import Participant, Reward, Stage

    stages = Stage.objects.filter(campaign=campaign_id)
    for number in range(stages.count() + 1, total + 1):
        stage = stages.get(number=(number - 1) % PLAYED + 1)
        battle = stage.battle
        assert battle is not None
        entries, participants, rewards = (
            list(battle.entries.all()),
            list(stage.participants.all()),
            list(stage.rewards.all()),
        )
        battle.pk = stage.pk = None
        battle.save()
        stage.number, stage.battle = number, battle
        stage.save()
        for entry in entries:
            entry.pk, entry.battle = None, battle
        for participant in participants:
            participant.pk, participant.stage = None, stage
        for reward in rewards:
            reward.pk, reward.stage = None, stage
        Entry.objects.bulk_create(entries)
        Participant.objects.bulk_create(participants)
        Reward.objects.bulk_create(rewards)


def _measure(runs: int) -> dict[str, dict[int, float]]:
    from django.core.management import call_command

    from campaign.history.exports import FORMATS
    from campaign.models import Campaign
    from engine.data.commands import MASTER

    call_command("migrate", verbosity=0)
    call_command("demo", play=PLAYED, seed=1)
    campaign = Campaign.objects.get()
    seconds: dict[str, dict[int, float]] = {name: {} for name in FORMATS}
    for size in SIZES:
        _copy_stages(campaign.pk, size)
        for name, format_ in FORMATS.items():
            write = partial(format_.write, campaign, MASTER)
            times = timeit.repeat(write, "gc.enable()", timer=time.process_time, repeat=runs, number=1)
            seconds[name][size] = round(median(times), 3)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DRAPPELLO_DATA=folder, DJANGO_SETTINGS_MODULE="drappello.settings")
        django.setup()
        sys.stdout.write(json.dumps({"cpu_seconds_by_stages": _measure(runs)}) + "\n")


if __name__ == "__main__":
    main()
