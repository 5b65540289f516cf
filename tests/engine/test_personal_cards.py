import pytest

from engine.data.base import Side
from engine.data.cards import Card, Timing
from engine.data.dice import Dice
from engine.data.effects import Change, FightFirst, Forbid, Harm, Heal
from engine.data.powers import Duration, Scope
from engine.data.stats import Activity, Stat
from engine.personal_cards import for_the_party

pytestmark = pytest.mark.rule("PRE-5")


def card(effect, side, **more):
    return Card("Card", scope=Scope.UNIT, side=side, effects=(effect,), duration=Duration.TURN, **more)


@pytest.mark.parametrize("written_for", Side)
@pytest.mark.parametrize(
    ("effect", "goes_to"),
    [
        (Change(Stat.HIT, 1), Side.SQUAD),
        (Change(Stat.SAVE, -1), Side.SQUAD),
        (Change(Stat.HIT, -1, incoming=True), Side.SQUAD),
        (Change(Stat.INVULNERABLE, 6, replaces=True), Side.SQUAD),
        (Heal(Dice(1, 3)), Side.SQUAD),
        (FightFirst(), Side.SQUAD),
        (Change(Stat.BALLISTIC_SKILL, 1), Side.ENEMY),
        (Change(Stat.DAMAGE, 1, incoming=True), Side.ENEMY),
        (Change(Stat.MOVE, 2, replaces=True), Side.ENEMY),
        (Harm(Dice(1, 3)), Side.ENEMY),
        (Forbid(Activity.SHOOT), Side.ENEMY),
    ],
)
def test_help_goes_to_the_squad_and_harm_to_the_enemy(effect, goes_to, written_for):
    assert for_the_party(card(effect, written_for)) == card(effect, goes_to)


def test_the_turn_in_which_it_is_played_turns_round_with_it():
    taken = for_the_party(card(Harm(Dice(1, 3)), Side.SQUAD, timing=Timing.ENEMY_TURN))
    assert taken.timing == Timing.SQUAD_TURN


def test_a_card_that_its_player_aims_and_a_reminder_stay_as_written():
    for one in (card(Harm(Dice(1, 3)), None), Card("Lights out", "Nobody sees far.")):
        assert for_the_party(one) == one
