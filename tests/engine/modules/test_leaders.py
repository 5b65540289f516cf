"""What the card says of a squad whose models differ, and what can be entered for its leader."""

import pytest

from engine.data.commands import Correct, Result
from engine.data.refusals import Code
from tests.engine.modules.squads import aimed, dead

pytestmark = pytest.mark.parametrize("module", ["nearest_first", "spread"])

LED = {"squad_leader": "character", "leader_save": 2, "leader_wounds": 3}


def led(module, *marks):
    return aimed(module, *marks, save=5, wounds=2, traits=LED)


def lost(table):
    return [model.lost for model in table.battle.units["e1"].models]


def test_the_save_shown_is_that_of_the_model_that_takes_the_wound(module):
    shown = [led(module, *marks).attack.save.value for marks in ([], ["nearest:4"], ["nearest:2", "cover:2"])]
    # When wounds are spread, losses skip a character.
    assert shown == [5, 5 if module == "spread" else 2, 4]


def test_the_models_that_fall_are_named(module):
    table = led(module, "nearest:3")
    assert table.attack.falling[:2] == (3, 1)
    table.do(Result(success=True, slain=2))
    assert table.told("damaged")[0].models == tuple(dead(table)) == (1, 3)


def test_a_leaders_wounds_can_be_entered_beside_the_result(module):
    table = led(module)
    assert table.attack.apart == ((4, 3),)
    assert table.refusal(Result(success=True, damage=0, apart=((2, 1),))) == Code.BAD_VALUE
    assert lost(table.do(Result(success=True, damage=1, apart=((4, 2),)))) == [1, 0, 0, 2]


def test_the_leader_and_the_squad_together_lose_no_more_than_the_attack_can_deal(module):
    too_much = Result(success=True, damage=0, slain=3, apart=((4, 3),))
    assert led(module).refusal(too_much) == Code.TOO_MUCH_HARM


def test_a_leaders_wounds_can_be_corrected_while_another_model_is_hurt(module):
    table = led(module).do(Result(success=True, damage=1), Correct("wounds_left", 1, "e1", model=4))
    assert lost(table) == [1, 0, 0, 2]


def test_correcting_the_squad_leaves_what_the_leader_has_of_its_own(module):
    table = led(module).miss().do(Correct("save", 6, "e1"), Correct("toughness", 5, "e1"))
    models = table.battle.units["e1"].models
    assert [(model.stats.save, model.stats.toughness) for model in models] == [(6, 5)] * 3 + [(2, 5)]
