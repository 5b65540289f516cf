import json
import zlib
from random import Random

import pytest
from django.urls import reverse

from accounts.services import create_guest
from battles import services, store
from battles.models import Battle, Entry
from battles.store import state_of
from engine import snapshot
from engine.bots import next_command
from engine.data.commands import MASTER, Seat
from engine.data.events import Kind
from tests.campaign.world import signed_in
from tests.released import files
from tests.released.battles import NEVER_STORED, tags_in
from tests.released.playing import opens

MOST_COMMANDS = 300
PAUSED = {
    f"{folder}-{name}": json.dumps(stored).encode()
    for folder in files.folders_with(files.BATTLES)
    for name, stored in files.read_json(folder, files.BATTLES).items()
}


@pytest.mark.parametrize("folder", files.folders_with(files.BATTLES))
def test_they_hold_every_step_and_record_that_the_release_could_store(folder):
    roots = files.read_json(folder, files.SHAPES)["roots"]
    released = {root.removeprefix("step ") for root in roots if root.startswith("step ")}
    assert tags_in(files.read(folder, files.BATTLES).decode()) == released - NEVER_STORED


def test_nothing_that_they_hold_is_dropped_in_loading():
    """The decoder would pass over a field that it no longer knows."""
    for name, stored in PAUSED.items():
        old, new = json.loads(stored), json.loads(snapshot.dump(snapshot.load(stored)))
        assert list(files.lost(old["battle"], new["battle"])) == [], name


@pytest.mark.django_db
@pytest.mark.parametrize("name", PAUSED)
@pytest.mark.slow
def test_one_shows_on_both_screens_and_plays_on_until_a_turn_has_ended(name):
    battle, rng = Battle.objects.create(), Random(name)
    store.append(battle, Entry.Kind.START, zlib.compress(PAUSED[name]))
    state = state_of(battle)
    player = Seat(units=tuple(unit.key for unit in state.party), referee=state.skirmish)
    seats = {create_guest("Anna"): player} | ({} if state.skirmish else {create_guest("Marta"): MASTER})
    services.set_seats(battle, seats)
    for user in seats:
        opens(signed_in(user), reverse("battles:battle", args=[battle.pk]))

    def die(sides):
        return rng.randint(1, sides)

    for _ in range(MOST_COMMANDS):
        entry = services.play(battle, services.Actor(MASTER), [next_command(state, die)], die=die)
        state = state_of(battle)
        if state.ending or Kind.TURN_ENDED in {event.kind for event in store.events_of(entry)}:
            return
    pytest.fail("No turn ended.")
