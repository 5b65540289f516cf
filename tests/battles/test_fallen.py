"""A dead character's player, and a row that waits for a tactic."""

import pytest

from engine.data import commands as do
from tests.battles.evening import Evening
from tests.engine.table import enemy, pg

pytestmark = pytest.mark.django_db

TO_THE_ENEMIES = (do.EndTurn("ada"), do.EndTurn("bo"))


def ada_falls():
    evening = Evening(pg(wounds=1), pg("bo"), enemies=[enemy(), enemy("wolf", move=11)])
    evening.play(*TO_THE_ENEMIES, do.Attack("e1", "gun", "ada"), do.ServerRoll(), dice=[3, 4, 1])
    return evening


@pytest.mark.rule("CAREER-8")
def test_the_phone_says_what_felled_its_character_and_what_follows_until_that_is_undone():
    evening = ada_falls()
    page = evening.page(evening.ada).text
    assert "Struck down by Orc 1 in round 1" in page
    assert ("you throw for a scar" in page, 'id="following"' in page) == (True, True)
    assert "Struck down" not in evening.page(evening.bo).text
    evening.undo()
    assert "Struck down" not in evening.page(evening.ada).text


@pytest.mark.rule("CAREER-8")
def test_one_button_hands_an_enemy_over_and_the_phone_then_plays_its_turn():
    evening = ada_falls()
    [offer] = evening.region("loans")["offers"]
    wolf = next(command for who, command in offer["units"] if who.name == "Wolf")
    assert "11&quot;" not in evening.page(evening.ada).text
    evening.post(c=wolf)
    evening.play(do.EndTurn("e1"))
    own, other = (evening.page(seat).text for seat in (evening.ada, evening.bo))
    assert ("11&quot;" in own, 'id="shoot-bo"' in own, "11&quot;" in other) == (True, True, False)
    assert (
        evening.post(
            do.Attack("e2", "gun", "bo"), do.Result(success=True, damage=1), by=evening.ada
        ).status_code
        == 200
    )
    assert evening.lost("bo") == 1


def test_an_open_tactic_holds_a_row_until_it_is_closed_or_play_goes_on():
    evening = Evening(enemies=[enemy()] * 2)
    evening.play(*TO_THE_ENEMIES, do.Volley((do.Attack("e1", "gun", "ada"), do.Attack("e2", "gun", "bo"))))

    def wait():
        return evening.region("card")["volley_wait"]

    assert wait() == 4
    evening.post(by=evening.ada, hold=1)
    assert (wait(), "the row waits" in evening.page().text) == (None, True)
    evening.post(by=evening.ada, hold=0)
    assert wait() == 4
    evening.post(by=evening.ada, hold=1)
    evening.play(do.Result(success=False))
    assert wait() is not None
