import random
from collections import Counter

import pytest

import engine
from engine.core.steps import open_prompt
from engine.data.commands import MASTER, Answer, Attack, ServerRoll, Use
from engine.data.prompts import Question
from engine.data.refusals import Code, Refusal
from engine.data.setup import HouseRules, Setup
from engine.driver import Driver
from engine.odds import exact_damage
from tests.battles.evening import Evening
from tests.engine.modules.squads import aimed, dead, wound
from tests.engine.table import enemy, pg

SPREAD = "spread"
LED = {"squad_leader": "character"}


@pytest.mark.rule("SPREAD-1", "SPREAD-5")
def test_a_ten_models_save_together_and_the_three_nearest_die():
    table = wound(aimed(SPREAD, models=10, attacks=5, save=4), 5)
    assert table.prompt.count == 5
    assert dead(table.do(dice=[1, 4, 2, 6, 3])) == [1, 2, 3]


@pytest.mark.rule("SPREAD-2", "SPREAD-3", "SPREAD-4", "SPREAD-5")
def test_b_the_character_in_front_and_the_last_two_models_remain():
    table = aimed(
        SPREAD, "nearest:10", models=10, attacks=13, abilities=["devastating wounds"], save=4, traits=LED
    )
    wound(table, 11, 2).do(Answer(1), dice=[4, 3, 4], once=True)
    assert table.prompt.count == 10
    assert dead(table.do(dice=[1] * 5 + [6] * 5)) == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.rule("SPREAD-3")
def test_an_independent_character_passes_on_2_and_otherwise_falls_alone_on_its_own_save():
    traits = {"squad_leader": "independent", "leader_save": 2}
    table = wound(aimed(SPREAD, "nearest:4", attacks=1, traits=traits), 1)
    assert table.prompt.need.value == 2
    assert table.do(dice=[1], once=True).prompt.need.value == 2
    assert dead(table.do(dice=[1])) == [4]


@pytest.mark.rule("SPREAD-2", "SPREAD-4")
def test_each_group_of_equal_saves_rolls_its_share_and_finishes_a_model_before_the_next():
    table = wound(aimed(SPREAD, "cover:1", "cover:3", attacks=5, wounds=2, save=4), 5)
    assert (table.prompt.count, table.prompt.need.value) == (3, 3)
    assert (table.do(dice=[1, 1, 1], once=True).prompt.count, table.prompt.need.value) == (2, 4)
    assert [model.lost for model in table.do(dice=[1, 4]).battle.units["e1"].models] == [2, 1, 1, 0]


@pytest.mark.parametrize("module", ["nearest_first", SPREAD])
def test_rolled_attacks_on_a_mixed_squad_fall_as_the_odds_say(module):
    traits = LED | {"leader_save": 3, "leader_wounds": 1}
    marks = ("nearest:4", "cover:2", "unseen:3")
    table = aimed(
        module, *marks, attacks=6, abilities=["devastating wounds"], wounds=2, save=5, traits=traits
    )
    odds, chance, tries = exact_damage(table.attack.to_hit, table.attack.to_harm), random.Random(1), 500
    lost = Counter()
    for _ in range(tries):
        driver = Driver(table.battle, lambda sides: chance.randint(1, sides))
        while prompt := open_prompt(driver.battle):
            driver.send(MASTER, [Answer(1) if isinstance(prompt, Question) else ServerRoll()])
        lost[sum(model.lost for model in driver.battle.units["e1"].models)] += 1
    assert sum(odds.values()) == 1
    assert all(abs(lost[amount] / tries - odds.get(amount, 0)) < 0.05 for amount in {*lost, *odds})


def test_the_two_ways_to_allocate_wounds_clash():
    with pytest.raises(Refusal) as refused:
        engine.start(Setup((pg(),), house_rules=HouseRules(modules=("nearest_first", SPREAD))))
    assert refused.value.code == Code.MODULES_CLASH


@pytest.mark.parametrize("module", ["nearest_first", SPREAD])
def test_a_player_orders_the_models_from_the_attacks_card_and_learns_no_hidden_value(db, module):
    evening = Evening(enemies=[enemy(models=3, traits=LED)], modules=[module])
    assert "Models, nearest first: 1 2 3★" in evening.post(Attack("ada", "gun", "e1"), by=evening.ada).text
    page = evening.post(Use(module, "ada", "e1", choice="nearest:3"), by=evening.ada).text
    assert "Models, nearest first: 3★ 1 2" in page
    assert "model 3 is the next nearest" in page
    assert ("🩸</i>6 " in page, "🩸</i>6 " in evening.page().text) == (False, True)
