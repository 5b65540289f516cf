import re
from random import Random

import pytest

from engine import options, view
from engine.bots import next_command
from engine.core.modules import MODULES
from engine.data.commands import MASTER, Attack, Charge, EndTurn, Near, Reveal, Use
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.refusals import Code
from engine.data.setup import HouseRules, Setup, Wave
from engine.driver import Driver
from engine.views.events import view_event
from tests.engine.table import Table, enemy, pg, player

ADA = player("ada")
GHOST = "ghost-1"


def ambush(**more):
    return Table(enemies=[enemy(), enemy("ghost")], lurkers=["ghost"], **more)


def log(table, seat=ADA):
    return [seen for event in table.events if (seen := view_event(table.battle, seat, event))]


@pytest.mark.parametrize("initiative", [(), None])
def test_a_player_receives_the_same_with_a_lurker_as_without(initiative):
    lurked, plain = ambush(initiative=initiative), Table(initiative=initiative)

    assert lurked.view(ADA) == plain.view(ADA)
    assert lurked.options(ADA) == plain.options(ADA)
    assert log(lurked) == log(plain)
    assert GHOST in lurked.view(MASTER).units


def test_aiming_at_a_lurker_is_refused_like_aiming_at_nobody():
    assert ambush().refusal(Attack("ada", "gun", GHOST), seat=ADA) == Code.UNKNOWN


@pytest.mark.parametrize(
    "command",
    [
        Attack(GHOST, "gun", "ada"),
        Charge(GHOST, "ada"),
        Near(GHOST, "ada", True),
        Use("interact", GHOST, "objective1"),
    ],
)
def test_once_it_is_known_it_stays_out_of_the_events_from_before(command):
    table = ambush(objectives=1).skip_to(GHOST).skip_to(GHOST)
    before = log(table)
    assert table.view(ADA).turn is None

    table.do(command)

    assert GHOST in table.view(ADA).units
    assert log(table)[: len(before)] == before
    assert log(table)[len(before)].kind == Kind.ARRIVED
    assert [e for e in log(table, MASTER) if e.kind == Kind.TURN_ENDED and e.unit.key == GHOST]


@pytest.mark.rule("SCENE-6")
def test_a_lurker_leaves_no_gap_in_the_numbers_and_takes_the_next_when_revealed():
    table = Table(enemies=[enemy("ghost"), enemy(), enemy()], lurkers=["ghost"])
    assert [unit.who.number for unit in table.view(ADA).units.values()] == [0, 1, 2]
    assert table.refusal(Reveal(unit=GHOST), seat=ADA) == Code.UNKNOWN
    assert table.do(Reveal(unit=GHOST)).view(ADA).units[GHOST].who.number == 3


def test_a_goal_to_kill_tells_players_nothing_of_a_lurker():
    goals = [Goal("hunt", "Hunt", 3, task=Task(GoalKind.KILL, count=2, keyword="undead"))]
    undead, later = enemy(keywords=("undead",)), [Wave("orc", round=3)]
    ghost = enemy("ghost", keywords=("undead",))
    lurked = Table(enemies=[undead, ghost], lurkers=["ghost"], goals=goals, later=later)
    assert lurked.view(ADA).goals == Table(enemies=[undead], goals=goals, later=later).view(ADA).goals


@pytest.mark.parametrize("module", MODULES)
def test_no_module_names_a_lurker_to_a_player(module):
    die = Random(module).randint
    profiles, waves = (enemy(), enemy("ghost")), (Wave("ghost", 2, lurking=True), Wave("orc", 2))
    setup = Setup((pg(), pg("bo")), profiles, waves, objectives=2, house_rules=HouseRules(modules=(module,)))
    driver = Driver.start(setup, lambda sides: die(1, sides))
    for _ in range(100):
        battle = driver.battle
        if battle.ending or not all(battle.units[key].lurking for key in battle.lurkers):
            break
        seen = [view(battle, ADA), options(battle, ADA), [view_event(battle, ADA, e) for e in driver.events]]
        assert not re.findall(".{60}ghost", repr(seen).lower())
        waits = battle.turn and battle.turn.unit in battle.lurkers and not battle.stack
        driver.send(MASTER, [EndTurn(battle.turn.unit) if waits else next_command(battle, driver.die)])


def test_players_are_told_the_initiative_of_an_enemy_whose_twin_lurks():
    table = Table(enemies=[], unseen=[enemy()], later=[Wave("orc", lurking=True), Wave("orc")])
    assert [event.unit.key for event in log(table) if event.kind == Kind.ROLLED] == ["ada", "e1"]
