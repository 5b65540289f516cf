import pytest

from engine import snapshot
from engine.behaviours.deck import Why
from engine.data.base import Side
from engine.data.cards import Card, Timing
from engine.data.commands import Behave, Choose, EndTurn, Near, PlayCard, Score, Seat
from engine.data.dice import Dice
from engine.data.effects import Arms, Change, Condition, Forbid, Harm, Heal, Reinforce
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.powers import Duration, Scope
from engine.data.prompts import Ask, Initiative, Manoeuvre
from engine.data.refusals import Code
from engine.data.scenes import Ambush, Audience, Cue, Scene, Show, When
from engine.data.stats import Activity, Stat
from engine.views.controls import after_answer
from tests.engine.table import Table, blade, enemy, pg

PLAYER = Seat(units=("ada",), referee=True)
BRAWLER = enemy("brute", keywords=("brawler",))
MARKSMAN = enemy("rifleman", keywords=("marksman",))
HOLD = Goal("hold", "Hold", 3, primary=True, task=Task(GoalKind.HOLD, count=1, rounds=3))
CURE = Card("Cure", scope=Scope.UNIT, effects=(Heal(Dice.parse("1")),))
JAM = Card(
    "Jam", scope=Scope.UNIT, side=Side.SQUAD, effects=(Forbid(Activity.SHOOT),), duration=Duration.NEXT_TURN
)
AIM = Card(
    "Aim", scope=Scope.UNIT, effects=(Change(Stat.HIT, 1, arms=Arms.RANGED),), duration=Duration.NEXT_TURN
)


def alone(*party, enemies=(BRAWLER,), **more):
    """The characters act first, in their order, and then the enemies."""
    return Table(*party, enemies=list(enemies), automatic=True, stand_in=True, **more)


def next_round(table):
    """Nobody finds anybody to attack."""
    round_ = table.battle.round
    while table.battle.round == round_:
        table.do(Choose() if table.prompt else EndTurn(table.acting), seat=PLAYER)
    return table.keep_initiative()


def reasons(table):
    return [(event.round, Why(event.rule), event.target) for event in table.told(Kind.DECK_CHOSE)]


def known_enemies(table):
    return [unit.who.name for unit in table.view(PLAYER).units.values() if unit.who.side == Side.ENEMY]


@pytest.mark.rule("STORY-8")
def test_enemies_play_their_own_turns_and_are_not_injured_as_in_a_skirmish():
    table = alone().set_wounds("e1", 1).end_turn()
    assert (table.prompt.manoeuvre, table.prompt.inches) == (Manoeuvre.CLOSE_IN, 6)


@pytest.mark.rule("STORY-8")
def test_a_cure_waits_for_a_wound():
    table = next_round(alone(deck=[CURE]))
    assert not reasons(table)
    table.set_wounds("e1", 3).end_turn()
    assert (reasons(table), table.wounds("e1")) == ([(2, Why.HURT, "e1")], 4)


@pytest.mark.rule("STORY-8")
def test_a_hindrance_goes_to_a_character_whom_it_hinders_as_that_turn_opens():
    table = alone(pg("ada", weapons=[blade()]), pg("bo"), deck=[JAM])
    assert not reasons(table)
    table.end_turn()
    assert (reasons(table), table.conditions("bo")) == ([(1, Why.ABOUT_TO_ACT, "bo")], ["Jam"])


@pytest.mark.rule("STORY-8")
def test_help_with_shooting_passes_over_a_brawler():
    table = next_round(alone(enemies=[BRAWLER, MARKSMAN], deck=[AIM]))
    assert reasons(table) == [(1, Why.ABOUT_TO_ACT, "e2")]


@pytest.mark.rule("STORY-8")
def test_it_plays_one_card_in_a_round_and_draws_another():
    fog = [Card(f"Fog {n}", "Nobody sees far.") for n in range(4)]
    table = next_round(next_round(alone(deck=fog, master_cards=2)))
    assert [(e.round, e.label) for e in table.told(Kind.CARD_PLAYED)] == [
        (n, f"Fog {n - 1}") for n in (1, 2, 3)
    ]
    assert {why for _round, why, _unit in reasons(table)} == {Why.TABLE_RULE}


def test_a_hand_that_can_never_be_played_is_changed():
    table = next_round(alone(deck=[CURE, JAM], master_cards=1))
    assert reasons(table) == [(2, Why.ABOUT_TO_ACT, "ada")]


@pytest.mark.rule("STORY-8")
def test_an_area_is_centred_on_a_character_and_asks_who_else_is_in_it():
    gas = Card("Gas", scope=Scope.AREA, radius=3, effects=(Harm(Dice.parse("1")),))
    table = alone(pg("ada"), pg("bo"), deck=[gas])
    asked = table.view(PLAYER).prompt
    assert (asked.centre.key, asked.ticked, asked.mine) == ("ada", ("ada",), True)
    table.do(Choose(("ada", "bo")), seat=PLAYER)
    assert (table.wounds("ada"), table.wounds("bo"), table.wounds("e1")) == (5, 5, 6)


def test_damage_to_all_is_not_played_when_the_enemy_would_take_as_much():
    storm = Card("Storm", condition=Condition.UNHURT, effects=(Harm(Dice.parse("1")),))
    assert not reasons(alone(deck=[storm]))
    assert reasons(alone(pg("ada"), pg("bo"), deck=[storm])) == [(1, Why.TOUCHES_THE_SQUAD, "")]


def test_a_card_for_an_attack_is_played_as_an_enemy_declares_one():
    effects = (Change(Stat.HIT, 1),)
    steady = Card("Steady", scope=Scope.UNIT, timing=Timing.ATTACK, effects=effects, duration=Duration.TURN)
    table = alone(enemies=[MARKSMAN], deck=[steady]).shoot().miss().end_turn()
    assert not reasons(table)
    table.do(Choose(("ada",)), seat=PLAYER)
    assert (reasons(table), table.attack.to_hit.need.value) == ([(1, Why.IN_THE_ATTACK, "e1")], 2)


def test_reinforcements_answer_a_loss_and_are_never_the_one_that_is_hunted():
    hunt = Goal("hunt", "Hunt", 3, primary=True, task=Task(GoalKind.KILL, profile="brute"))
    more = Card("More", effects=(Reinforce(1),))
    table = alone(enemies=[BRAWLER, BRAWLER, MARKSMAN], goals=[hunt], deck=[more])
    assert not reasons(table)
    table.set_wounds("e3", 0).end_turn()
    assert (reasons(table), table.battle.units["e4"].profile) == ([(1, Why.LOSSES, "")], "rifleman")


def test_the_deck_takes_no_reroll_away():
    table = alone(enemies=[MARKSMAN], deck=[AIM]).shoot(dice=[1]).end_turn()
    assert reasons(table)
    assert table.offered("reroll")


def test_no_player_can_play_a_card_or_see_the_hand():
    table = alone(deck=[CURE])
    assert table.refusal(PlayCard(0, "e1"), seat=PLAYER) == Code.WRONG_SEAT
    assert "Cure" not in repr(table.view(PLAYER))


@pytest.mark.rule("STORY-8")
def test_a_lurker_that_no_scene_springs_comes_out_in_the_next_round():
    table = alone(enemies=[BRAWLER, MARKSMAN], lurkers=["rifleman"])
    assert known_enemies(table) == ["Brute"]
    assert known_enemies(next_round(table)) == ["Brute", "Rifleman"]
    assert table.battle.order == ("ada", "e1", "e2")


def trap(when=When.ACTIVATED, **more):
    scene = Scene("trap", "Trap", Cue(when), (Ambush(),))
    return alone(enemies=[BRAWLER, MARKSMAN], lurkers=["rifleman"], scenes=[scene], objectives=1, **more)


@pytest.mark.rule("STORY-8")
def test_a_lurker_waits_for_its_scene_unless_only_a_master_could_fire_that():
    table = next_round(next_round(trap()))
    assert known_enemies(table) == ["Brute"]
    assert known_enemies(table.use("interact", target="objective1")) == ["Brute", "Rifleman"]
    assert known_enemies(next_round(trap(When.MASTER))) == ["Brute", "Rifleman"]


def test_a_lurker_that_must_be_killed_does_not_wait_once_it_is_the_last():
    table = trap(goals=[Goal("all", "All", 3, primary=True, task=Task(GoalKind.KILL))]).set_wounds("e1", 0)
    assert known_enemies(next_round(table)) == ["Brute", "Rifleman"]


@pytest.mark.rule("STORY-8")
def test_secret_markers_come_out_as_the_others_are_taken_and_all_by_round_3():
    table = alone(objectives=3, secret_objectives=2)
    next_round(table.use("interact", target="objective1"))
    assert [marker.number for marker in table.battle.markers] == [1, 2]
    assert [marker.number for marker in next_round(table).battle.markers] == [1, 2, 3]


@pytest.mark.rule("STORY-8")
def test_a_scene_asks_nobody_who_is_to_read_its_secret():
    scene = Scene("s", "S", Cue(When.ROUND_BEGINS), (Show("note", "A note", Audience.CHOSEN),))
    table = alone(pg("ada"), pg("bo"), scenes=[scene], initiative=())
    assert isinstance(table.prompt, Initiative)
    assert [len(table.view(Seat(units=(key,), referee=True)).shown) for key in ("ada", "bo")] == [1, 0]


@pytest.mark.rule("STORY-8")
def test_a_player_ticks_a_goal_in_a_campaign_but_not_in_a_skirmish():
    judged = [Goal("talk", "Talk", 1)]
    assert alone(goals=judged).do(Score("talk", done=True), seat=PLAYER).battle.goals[0].done
    assert Table(goals=judged, skirmish=True).refusal(Score("talk", True), seat=PLAYER) == Code.WRONG_SEAT


def test_such_a_battle_opens_again_from_its_snapshot():
    table = alone(deck=[JAM, CURE])
    assert snapshot.load(snapshot.dump(table.battle)) == table.battle


@pytest.mark.rule("SKIRM-13")
def test_enemies_make_for_the_objectives_that_none_of_them_stands_at():
    table = alone(enemies=[BRAWLER, MARKSMAN], goals=[HOLD], objectives=2).end_turn()
    told = table.prompt
    assert (told.manoeuvre, told.objectives, told.ask) == (
        Manoeuvre.SEIZE,
        ("objective1", "objective2"),
        Ask.REACH,
    )
    told = table.do(Near("e1", "objective2", on=True), Choose(), seat=PLAYER).prompt
    assert (told.unit, told.objectives, told.ask) == ("e2", ("objective1",), Ask.SIGHT)


@pytest.mark.rule("SKIRM-13")
def test_one_that_has_arrived_stays_and_charges_only_a_rival_and_the_rest_fight_on():
    table = alone(pg("ada"), pg("bo"), enemies=[BRAWLER, BRAWLER], goals=[HOLD], objectives=1)
    table.do(Near("e1", "objective1", on=True), Near("bo", "objective1", on=True)).end_turn().end_turn()
    assert (table.prompt.inches, table.prompt.ask, table.prompt.among) == (0, Ask.REACH, ("bo",))
    assert table.do(Choose()).prompt.manoeuvre == Manoeuvre.CLOSE_IN


@pytest.mark.rule("SKIRM-13")
@pytest.mark.parametrize(("primary", "manoeuvre"), [(True, Manoeuvre.SEIZE), (False, Manoeuvre.CLOSE_IN)])
def test_a_suggestion_goes_for_an_objective_only_if_the_battle_turns_on_it(primary, manoeuvre):
    goals = [
        Goal("hold", "Hold", 1, primary=primary, task=HOLD.task),
        Goal("other", "Other", 3, primary=not primary),
    ]
    table = Table(enemies=[BRAWLER], goals=goals, objectives=1).end_turn()
    assert table.do(Behave("e1")).prompt.manoeuvre == manoeuvre


def test_a_marksmans_two_looks_can_be_answered_at_once():
    table = alone(enemies=[MARKSMAN]).end_turn()
    moved, _after = after_answer(table.battle, PLAYER).otherwise
    assert (moved.manoeuvre, moved.inches) == (Manoeuvre.FIND_A_VIEW, 6)
