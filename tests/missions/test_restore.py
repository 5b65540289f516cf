import pytest
from msgspec.structs import replace

from common.validation import InvalidRecord
from engine.data.goals import GoalKind, Task
from engine.data.setup import Wave
from missions.archive import AllyRecord, GoalRecord, mission_record
from missions.models import EnemyProfile, Mission, Secondary
from missions.restore import restore_mission
from stratagems.models import Card, Deck
from tests.stratagems.library import starter_missions

SHARED = (EnemyProfile, Secondary, Card, Deck)


def counts(**where):
    return [model.objects.filter(**where).count() for model in SHARED]


def test_missions_come_back_as_they_were_and_share_what_they_shared(owner):
    records = [mission_record(mission) for mission in starter_missions(None)]

    for record in records:
        back = mission_record(restore_mission(owner, record))
        assert set(back.secondaries) == set(record.secondaries) != set()
        assert replace(back, secondaries=record.secondaries) == record

    assert counts(owner=owner) == counts(owner=None)


def test_a_changed_profile_of_the_owners_is_left_alone(owner, things):
    record = mission_record(things.mission)
    things.profile.weapons.update(ap=6)

    assert mission_record(restore_mission(owner, record)).profiles == record.profiles
    assert {weapon.ap for weapon in things.profile.weapons.all()} == {6}


def with_profile(record, **changes):
    return replace(record, profiles=(replace(record.profiles[0], **changes), *record.profiles[1:]))


def with_wave(record, *wave):
    return replace(record, waves=(*record.waves, Wave(*wave)))


def with_task(record, **task):
    return replace(record, primary=replace(record.primary, task=Task(**task)))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda one: replace(one, name=" "),
        lambda one: replace(one, briefing="x" * 4001),
        lambda one: replace(one, notes="a\0b"),
        lambda one: replace(one, objectives=13),
        lambda one: replace(one, written_for=7),
        lambda one: replace(one, secondaries=()),
        lambda one: replace(one, board='{"width": 1, "depth": 1}'),
        lambda one: replace(one, board='{"pieces": [{"x": ' + "[" * 100_000),
        lambda one: replace(one, allies=(AllyRecord("nobody"),)),
        lambda one: replace(one, allies=(AllyRecord("profile1"),) * 7),
        lambda one: replace(one, profiles=one.profiles * 2),
        lambda one: replace(one, secondaries=(GoalRecord("Hunt", "", Task(profile="profile1")),) * 3),
        lambda one: with_profile(one, models=21),
        lambda one: with_profile(one, stats=replace(one.profiles[0].stats, invulnerable=1)),
        lambda one: with_wave(one, "profile1", 94),
        lambda one: with_wave(one, "profile1", 1, 0),
        lambda one: with_wave(one, "nobody"),
        lambda one: with_task(one, kind=GoalKind.ESCORT),
        lambda one: with_task(one, kind=GoalKind.SURVIVE),
        lambda one: with_task(one, kind=GoalKind.CARRY, count=13),
        lambda one: with_task(one, kind=GoalKind.OPEN, rounds=2),
        lambda one: with_task(one, kind=GoalKind.OPEN, profile="profile1"),
        lambda one: with_task(one, kind=GoalKind.KILL, profile="nobody"),
    ],
)
def test_what_the_editors_refuse_is_refused_and_leaves_nothing(owner, spoil):
    record = spoil(mission_record(starter_missions(None)[0]))

    with pytest.raises(InvalidRecord, match="is not valid"):
        restore_mission(owner, record)

    assert counts(owner=owner) == [0, 0, 0, 0]
    assert not Mission.objects.filter(owner=owner).exists()
