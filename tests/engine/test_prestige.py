import pytest

from engine import snapshot
from engine.data.attached import Attached
from engine.data.cards import Card, Timing
from engine.data.commands import Use
from engine.data.dice import Dice
from engine.data.effects import Harm
from engine.data.powers import Scope
from engine.data.refusals import Code
from tests.engine.table import Table, pg, player


def legend(**card):
    wrath = Card("Wrath", scope=Scope.UNIT, effects=(Harm(Dice(1, 3)),), **card)
    return Table(pg(rules=[Attached("legendary", card=wrath, uses=1)]))


@pytest.mark.rule("PRE-2")
def test_blooded_adds_a_wound_and_moves_the_line_of_shock():
    table = Table(pg(rules=["blooded"]))
    assert table.wounds() == 7
    assert table.set_wounds("ada", 3).unit().shock


@pytest.mark.rule("PRE-3")
@pytest.mark.parametrize(("chosen", "needs"), [("strength", [3, 4]), ("toughness", [4, 5])])
def test_hardened_adds_to_strength_or_toughness(chosen, needs):
    table = Table(pg(rules=[Attached("hardened", chosen)]))
    dealt = table.shoot().attack.to_harm.wound.value
    assert [dealt, table.miss().end_turn().shoot("e1", "ada").attack.to_harm.wound.value] == needs


@pytest.mark.rule("PRE-4")
def test_heroic_adds_an_inch():
    assert Table(pg(rules=["heroic"])).view().turn.inches == 7


@pytest.mark.rule("PRE-5")
def test_a_legend_plays_a_personal_card_once_a_battle():
    table = legend().do(Use("legendary", "ada", "e1"), dice=[2], seat=player("ada"))
    assert table.wounds("e1") == 4
    assert table.end_round().refusal(Use("legendary", "ada", "e1")) == Code.SPENT


@pytest.mark.rule("PRE-5")
def test_a_personal_card_keeps_its_timing():
    table = legend(timing=Timing.ENEMY_TURN)
    assert table.refusal(Use("legendary", "ada", "e1")) == Code.WRONG_TIMING
    assert table.end_turn().offered("legendary")


def with_two_cards():
    cards = [
        Card(name, scope=Scope.UNIT, effects=(Harm(Dice.parse(n)),)) for name, n in (("A", "1"), ("B", "2"))
    ]
    return Table(pg(rules=[Attached("legendary", card=card, uses=1) for card in cards]))


@pytest.mark.rule("PRE-5")
def test_each_of_two_personal_cards_is_played_and_spent_by_itself():
    first, second = Use("legendary", "ada", "e1"), Use("legendary", "ada", "e1", choice="2")
    table = with_two_cards().do(second)
    assert (table.wounds("e1"), table.refusal(second)) == (4, Code.SPENT)

    assert table.do(first).wounds("e1") == 3
    assert not table.offered("legendary")


@pytest.mark.rule("PRE-5")
def test_two_personal_cards_are_told_apart_in_a_battle_stored_without_keys():
    battle = with_two_cards().battle
    stored = snapshot.dump(battle).replace(b',"key":"2"', b"").replace(b'"format":2', b'"format":1')

    assert b'"key":"2"' not in stored
    assert snapshot.load(stored) == battle
