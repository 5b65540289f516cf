"""What rules may still do as a battle is about to end."""

from engine.core.hooks import AT_REST, DIED
from engine.data.battle import Ending
from engine.data.cards import Card
from engine.data.commands import PlayCard
from engine.data.dice import Dice
from engine.data.effects import Harm
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.powers import Power
from engine.data.unit import Model
from engine.procedures.cards import put_in_play
from engine.procedures.harm import set_models
from engine.procedures.powers import harm_and_heal
from engine.rules.actions import RELOAD
from tests.engine.table import PLAIN, Table

KILL = Goal("kill", "Kill", 3, task=Task(GoalKind.KILL, count=1))
BLAST = Power("Blast", effects=(Harm(Dice.parse("D6")),))


def handle(monkeypatch, hook, handler):
    """Every battle holds the rule for reloading, which has no handler on these hooks."""
    monkeypatch.setitem(hook._handlers, RELOAD, handler)


def test_a_card_that_wipes_out_the_party_still_strikes_the_others():
    table = Table(deck=[Card.of(BLAST)], goals=[KILL]).do(PlayCard(0), dice=[6], once=True)
    assert table.battle.ending is None

    table.do(dice=[6])

    assert table.battle.ending == Ending.WIPED_OUT
    assert table.view().goals[0].done


def test_what_a_death_sets_off_comes_before_the_end(monkeypatch):
    def explode(play, unit, _held, _round):
        harm_and_heal(play, BLAST, play.battle.foes(unit))

    handle(monkeypatch, DIED, explode)
    table = Table().set_wounds("ada", 0).do(dice=[2])

    assert (table.wounds("e1"), table.battle.ending) == (4, Ending.WIPED_OUT)


def test_a_rule_can_bring_back_the_last_character(monkeypatch):
    def revive(play):
        if not play.unit("ada").alive:
            set_models(play, "ada", [Model(PLAIN, lost=5)])

    handle(monkeypatch, AT_REST, revive)
    table = Table().set_wounds("ada", 0)

    assert (table.battle.ending, table.wounds()) == (None, 1)


def test_a_rule_answers_a_goal_in_the_command_that_achieved_it(monkeypatch):
    def reward(play):
        if play.battle.goals[0].done and not play.battle.cards.played:
            put_in_play(play, Power("Trap", effects=(Harm(Dice.parse("2")),)), "", "")

    handle(monkeypatch, AT_REST, reward)
    table = Table(goals=[KILL]).set_wounds("e1", 0)

    assert table.wounds() == 4
    assert [event.label for event in table.told(Kind.CARD_PLAYED)] == ["Trap"]
