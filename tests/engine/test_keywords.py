import pytest

from engine.data.cards import Card
from engine.data.commands import PlayCard
from engine.data.effects import Change, Condition
from engine.data.goals import Goal, GoalKind, Task
from engine.data.powers import Duration
from engine.data.stats import Stat
from tests.engine.table import Table, enemy, gun, pg

pytestmark = pytest.mark.rule("ABIL-8")

PAIRS = [
    ("infantry", "Fanteria", True),
    ("veicolo", "Vehicles", True),
    ("MOSTRI", "monster", True),
    ("sand worm", "Sand-Worm", True),
    ("infantry", "Veicolo", False),
    ("worm", "worms", False),
]


@pytest.mark.parametrize(("written", "held", "same"), PAIRS)
def test_a_weapon_finds_its_keyword(written, held, same):
    table = Table(pg(weapons=[gun(f"anti-{written} 2+")]), enemies=[enemy(toughness=9, keywords=(held,))])
    assert table.shoot().do(dice=[3, 2], once=True).told("rolled")[-1].amount == same


@pytest.mark.parametrize(("written", "held", "same"), PAIRS)
def test_a_card_and_a_goal_find_theirs(written, held, same):
    slow = (Change(Stat.MOVE, -2),)
    card = Card("Mud", effects=slow, condition=Condition.KEYWORD, keyword=written, duration=Duration.BATTLE)
    goal = Goal("hunt", "Hunt", 1, task=Task(GoalKind.KILL, keyword=written))
    table = Table(enemies=[enemy(keywords=(held,))], deck=[card], goals=[goal]).do(PlayCard(0))
    assert (table.values("e1").move.value == 4) == same
    assert bool(table.set_wounds("e1", 0).view().goals[0].done) == same
