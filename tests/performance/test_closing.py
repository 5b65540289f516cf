import pytest

from battles import services
from battles.models import Entry
from engine.data.commands import EndBattle, ServerRoll
from tests.campaign.world import build


@pytest.mark.django_db
def test_closing_a_battle_rewrites_its_entries_with_only_their_states_gone():
    world = build()
    world.play(ServerRoll())
    world.play(EndBattle())
    before = list(Entry.objects.values())
    services.close(world.stage.battle)
    services.compact(world.stage.battle)
    *earlier, last = Entry.objects.values()
    assert [row | {"state": bytes(row["state"])} for row in earlier] == [
        row | {"state": b""} for row in before
    ]
    assert last["state"]
