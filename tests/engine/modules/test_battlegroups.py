import pytest

from battles.pages.odds import odds_of
from engine.data.battle import Ending
from engine.data.cards import Card
from engine.data.commands import (
    Answer,
    Arrive,
    Attack,
    Charge,
    Choose,
    DrawCard,
    Faces,
    GoFirst,
    Mark,
    Move,
    Near,
    Result,
    Use,
)
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.prompts import Initiative
from engine.data.refusals import Code
from tests.battles.evening import Evening
from tests.engine.table import Table, enemy, gun, pg, player

FIRST, LAST, KEEP = Answer(0), Answer(1), Answer(0)
LATE_MOVE = Use("late_move", "ada")
DECK = [Card(name) for name in ("Fog", "Hail", "Sleet", "Thunder")]


def table(*party, initiative=(5, 1), modules=(), **more):
    return Table(*party, modules=["battlegroups", *modules], initiative=initiative, **more)


def commander(value, make=pg):
    return make(traits={"command_value": value})


def cannon(limit):
    return pg(weapons=[gun(traits=(("move_and_fire", limit),)), gun(key="spare")])


def hand(at):
    return [held.card.name for held in at.view().master.hand]


@pytest.mark.rule("GROUP-1")
@pytest.mark.parametrize(
    ("dice", "winner"),
    [((5, 1), "squad"), ((5, 3), "enemy"), ((6, 5), "squad"), ((5, 6), "enemy")],
)
def test_command_is_added_to_the_die_and_a_natural_six_wins_outright(dice, winner):
    at = table(commander(1), enemies=[enemy("wolf"), commander(4, enemy)], initiative=dice)
    assert at.prompt.rule == f"battlegroups.{winner}_chooses"


@pytest.mark.rule("GROUP-1")
@pytest.mark.parametrize("dice", [(5, 2), (6, 6)])
def test_a_tie_is_rolled_again(dice):
    assert isinstance(table(enemies=[commander(4, enemy)], initiative=dice).prompt, Initiative)


@pytest.mark.rule("GROUP-1")
def test_the_winner_goes_first_or_last():
    assert [table().do(choice, seat=player("ada")).acting for choice in (FIRST, LAST)] == ["ada", "e1"]
    assert table(initiative=(1, 5)).refusal(FIRST, seat=player("ada")) == Code.WRONG_SEAT


@pytest.mark.rule("GROUP-1", "TAC-2")
def test_the_squads_commander_may_reroll():
    assert table(initiative=(1, 4)).use("reroll", dice=[5]).prompt.rule == "battlegroups.squad_chooses"


@pytest.mark.rule("GROUP-2")
def test_the_master_discards_at_will_and_draws_up_to_the_best_command():
    at = table(enemies=[commander(2, enemy)], deck=DECK, initiative=())
    assert hand(at) == []
    assert hand(at.do(dice=[6, 1]).do(FIRST)) == ["Fog", "Hail"]
    assert at.refusal(DrawCard()) == Code.HAND_FULL
    at.end_round().do(dice=[6, 1]).do(FIRST)
    assert at.refusal(Answer(1), seat=player("ada")) == Code.WRONG_SEAT
    assert hand(at.do(Answer(1), KEEP)) == ["Hail", "Sleet"]
    assert hand(table(deck=DECK, master_cards=0).do(FIRST)) == []


@pytest.mark.rule("GROUP-3")
def test_the_sides_alternate_until_no_group_is_left():
    pair = {"battlegroup": 2}
    at = table(pg(traits=pair), pg("bo"), pg("cy", traits=pair), pg("di"), enemies=[enemy(), enemy()]).do(
        FIRST
    )
    assert at.prompt.among == ("ada", "bo", "di")
    at.do(Choose(("ada",)), GoFirst("cy"), seat=player("cy"))
    for _turn in range(4):
        at.end_turn()
    at.do(Choose(("di",))).end_round()
    assert [event.unit for event in at.told(Kind.TURN_ENDED)] == ["cy", "ada", "e1", "e2", "di", "bo"]


@pytest.mark.rule("GROUP-3", "ENG-5")
@pytest.mark.parametrize(("choice", "holder"), [(FIRST, "ada"), (LAST, "e1")])
def test_a_contested_objective_goes_to_whoever_was_activated_earlier(choice, holder):
    at = table(objectives=1).do(*(Near(key, "objective1", on=True) for key in ("ada", "e1")), choice)
    assert at.end_turn().view().markers[0].held_by.key == holder


@pytest.mark.rule("GROUP-3")
def test_a_newcomer_to_a_group_that_has_been_activated_waits():
    at = table().do(LAST).do(Arrive("orc")).end_round()
    assert [event.unit for event in at.told(Kind.TURN_ENDED)] == ["e1", "ada"]


@pytest.mark.rule("GROUP-3", "INIT-1")
def test_a_bonus_to_initiative_counts_for_a_round_in_the_formats_order_but_not_for_groups():
    def charged(at):
        return at.do(Charge("ada", "e1"), Result(success=True)).miss().end_round()

    furious = pg(traits={"furious_charge": 1})
    at = charged(Table(furious, modules=["open_assault"], initiative=(5, 4))).do(dice=[4])
    assert (at.acting, at.unit().initiative, at.unit().initiative_bonus) == ("ada", 4, 1)
    assert at.end_round().do(dice=[4]).acting == "e1"
    at = charged(table(furious, modules=["open_assault"]).do(FIRST)).do(dice=[4, 4])
    assert isinstance(at.prompt, Initiative)


@pytest.mark.rule("GROUP-3", "GROUP-5")
def test_a_skirmish_is_decided_only_as_the_round_ends():
    at = table(skirmish=True, goals=[Goal("kill", "Kill", 1, task=Task(GoalKind.KILL))]).do(FIRST)
    at.do(Attack("ada", "gun", "e1")).do(dice=[1]).do(Near("ada", "e1", on=True)).set_wounds("e1", 0)
    assert (at.battle.goals[0].done, at.battle.ending) == (True, None)
    assert (at.end_turn().battle.ending, at.battle.round) == (Ending.DECIDED, 1)


@pytest.mark.rule("GROUP-5")
def test_a_skirmishs_enemy_goes_first_and_activates_an_engaged_group_first():
    at = table(enemies=[enemy(), enemy("wolf")], skirmish=True, initiative=()).engage(target="e2")
    assert at.do(dice=[1, 5]).acting == "e2"


@pytest.mark.rule("GROUP-3", "RES-2", "RES-4")
def test_a_reserve_gives_no_command_and_comes_on_when_it_is_activated():
    chief = enemy(traits={"command_value": 5, "starts_as": "waiting"})
    at = table(enemies=[chief], modules=["reserves"], initiative=()).do(Answer(0)).do(dice=[1, 1])
    at.do(FIRST).do(dice=[4]).end_turn()
    assert (at.acting, at.unit("e1").in_play) == ("e1", False)
    assert at.do(Answer(1)).view().modules["battlegroups"].enemy_command == 5


@pytest.mark.rule("GROUP-4")
def test_a_unit_moves_once_before_or_after_it_shoots():
    at = table().do(FIRST).shoot().miss()
    assert at.view().modules["battlegroups"].late_move == 6
    assert at.do(LATE_MOVE, Choose(("e1",))).attack.reaction == "opportunity"
    assert at.miss().offered("late_move") == []
    assert table().do(FIRST, Move("ada")).shoot().miss().offered("late_move") == []
    assert table(pg(weapons=[gun("heavy")])).do(FIRST).shoot(stationary=1).miss().offered("late_move") == []


@pytest.mark.rule("GROUP-4")
def test_move_and_fire_limits_the_move_on_either_side_of_the_shot():
    assert table(cannon("2")).do(FIRST).shoot().miss().view().modules["battlegroups"].late_move == 2
    assert table(cannon("0")).do(FIRST).shoot().miss().offered("late_move") == []
    assert table(cannon("0")).do(FIRST, Move("ada")).refusal(Attack("ada", "gun", "e1")) == Code.BARRED
    at = table(cannon("2")).do(FIRST, Use("move_and_fire", "ada", choice="2"))
    assert at.refusal(Attack("ada", "gun", "e1")) == Code.BARRED
    assert at.shoot(weapon="spare").miss().offered("late_move") == []
    assert at.end_round().do(dice=[5, 1]).do(FIRST).shoot().attack.weapon_key == "gun"


@pytest.mark.rule("GROUP-4")
def test_a_transport_halves_movement_for_the_turn():
    at = table().do(FIRST, Mark("ada", "embarking", on=True))
    assert [at.values().move.value, at.end_turn().values().move.value] == [3, 6]


@pytest.mark.rule("GROUP-4")
def test_countermeasures_save_again_and_the_odds_follow():
    def shot(**traits):
        return table(enemies=[enemy(traits=traits)]).do(FIRST).shoot()

    assert shot(countermeasures="5").do(dice=[3, 4, 1, 5]).wounds("e1") == 6
    assert shot(countermeasures="5").do(dice=[3, 4, 1, 4]).wounds("e1") == 5
    assert odds_of(shot(countermeasures="5").attack, 1) != odds_of(shot().attack, 1)


@pytest.mark.django_db
def test_a_round_is_played_from_the_pages():
    evening = Evening(cannon("2"), pg("bo"), modules=["battlegroups"], deck=DECK, initiative=False)
    assert "squad +1, enemy +1" in evening.page(evening.ada).text
    evening.post(Faces((5,), "ada"), Faces((1,), "e1"))
    evening.post(FIRST, by=evening.bo)
    assert "Which group is activated?" in evening.page(evening.bo).text
    evening.post(Choose(("ada",)), by=evening.bo)
    phone = evening.page(evening.ada).text
    assert all(words in phone for words in ("Acting now", "Yet to act", "Moves more than 2&quot;"))
    assert not any(card.name in phone for card in DECK)
