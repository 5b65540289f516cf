import pytest

from battles import log
from campaign.aftermath import results
from engine.data.commands import MASTER, EndBattle, EndTurn, Score, ServerRoll
from tests.campaign.world import build


@pytest.mark.django_db
@pytest.mark.rule("CAMP-4")
def test_a_battle_closed_between_rounds_is_told_with_those_that_were_played():
    world = build()
    world.play(ServerRoll())
    while world.state.round == 1:
        world.play(EndTurn(world.state.turn.unit))
    world.play(Score("primary", done=True), EndBattle())
    results.leave_battle(world.stage)
    world.close()
    assert "Rounds played: 1." in world.client(world.anna).get(world.url("history")).text
    lines = log.lines(world.stage.battle, MASTER)
    assert {line.round for line in lines} <= {0, 1}
    assert any(line.text.startswith("Achieved") for line in lines)
