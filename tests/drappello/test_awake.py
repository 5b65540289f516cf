from contextlib import contextmanager

import wakepy.modes.keep
from django.utils import timezone

from battles import services
from drappello.awake import FORSAKEN_AFTER, Vigil, a_battle_is_on
from tests.campaign.world import build


def test_a_battle_is_on_from_its_start_until_it_is_paused_forsaken_or_closed(db):
    world = build(open_stage=False)
    assert not a_battle_is_on()
    battle = world.start().battle
    assert a_battle_is_on()
    services.pause(battle, "", None)
    assert not a_battle_is_on()
    services.resume(battle)
    assert a_battle_is_on()
    battle.entries.update(created_at=timezone.now() - FORSAKEN_AFTER)
    assert not a_battle_is_on()
    world.fight()
    assert not a_battle_is_on()


def test_the_system_is_asked_once_and_let_go_once(monkeypatch):
    asked = []

    @contextmanager
    def presenting(**_options):
        asked.append("hold")
        yield
        asked.append("release")

    monkeypatch.setattr(wakepy.modes.keep, "presenting", presenting)
    vigil = Vigil()
    for awake in (False, True, True, False, False):
        vigil.keep(awake=awake)
    assert asked == ["hold", "release"]
