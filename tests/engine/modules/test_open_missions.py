import pytest
from django.utils import translation

from campaign.aftermath import results
from campaign.archive.services import import_archive
from campaign.archive.writing import archive
from engine.data.battle import Ending
from engine.data.cards import Card, CardKind
from engine.data.commands import Answer, Correct, EndBattle, Mark, Near, PlayCard, Score, ServerRoll, Use
from engine.data.dice import ONE
from engine.data.effects import Harm
from engine.data.goals import Goal, GoalKind, Task
from engine.data.refusals import Code
from engine.data.setup import Wave
from engine.skirmish import Outcome, Verdict
from tests.battles.evening import Evening
from tests.campaign.world import build
from tests.engine.table import Table, enemy, pg, player

PLACED = Answer(0)
MAIN = Goal("main", "Win the day", 3, primary=True)
SECONDARIES = [Goal(key, key.title(), 1) for key in ("first", "second", "third")]
DECK = [Card("Fog"), Card("Smite", kind=CardKind.PSIONIC, effects=(Harm(ONE), Harm(ONE)))]


def table(*party, primary="own", goals=(MAIN,), rolls=(), modules=(), **more):
    traits = [("open_primary", primary)]
    at = Table(*party, modules=["open_missions", *modules], traits=traits, goals=goals, initiative=(), **more)
    at.do(dice=rolls).do(PLACED)
    return at.do(dice=[6 - n for n in range(len(at.prompt.due))])


def points(at):
    return at.view().modules["open_missions"]


def near(unit, *numbers):
    return [Near(unit, f"objective{number}", on=True) for number in numbers]


def won(at):
    return at.battle.goals[0].done


@pytest.mark.rule("SCORE-1", "SCORE-7")
def test_the_primary_and_two_secondaries_go_to_one_side_or_the_other():
    at = table(goals=[MAIN, *SECONDARIES]).do(*(Score(key, done=True) for key in ("main", "first", "third")))
    assert points(at).totals == (5, 0)
    assert (points(at.do(EndBattle())).totals, won(at)) == ((5, 2), True)
    assert (points(at := table().do(EndBattle())).totals, won(at)) == ((0, 3), False)


@pytest.mark.rule("SCORE-1", "SCORE-7")
def test_the_primarys_victory_points_follow_the_win_until_the_master_rules():
    at = table(goals=[MAIN, *SECONDARIES]).do(Score("main", done=True), EndBattle())
    assert (points(at).totals, won(at)) == ((3, 4), False)
    assert (points(at.do(Score("first", done=True))).totals, won(at)) == ((5, 2), True)
    assert not won(at.do(Score("main", done=False)))
    assert won(at.do(Score("main", done=None)))


@pytest.mark.rule("SCORE-1")
def test_a_wipe_out_ends_the_battle_and_points_decide():
    at = table().set_wounds("e1", 0)
    assert (at.battle.ending, points(at).totals, won(at)) == (Ending.ROUTED, (2, 3), False)
    at = table().do(Score("main", done=True)).set_wounds("ada", 0)
    assert (at.battle.ending, points(at).totals, won(at)) == (Ending.WIPED_OUT, (3, 2), True)
    assert table(later=[Wave("orc", round=3)]).set_wounds("e1", 0).battle.ending is None


@pytest.mark.rule("SCORE-2")
def test_a_crusade_goes_to_the_side_that_holds_more_at_the_end():
    every = Goal("all", "All", 1, task=Task(GoalKind.ACTIVATE))
    at = table(primary="crusade", rolls=[2], objectives=1, goals=[MAIN, every])
    assert (len(at.battle.markers), at.view().goals[1].need) == (4, 1)
    assert points(at.do(*near("ada", 1), *near("e1", 2))).totals == (0, 0)
    at.do(*near("ada", 4), EndBattle())
    assert (points(at).objective_points, points(at).totals, won(at)) == ((6, 3), (3, 2), True)


@pytest.mark.rule("SCORE-1", "SCORE-2")
def test_a_draw_gives_no_victory_points():
    assert not won(table(primary="crusade", rolls=[1]).do(EndBattle()))


@pytest.mark.rule("SCORE-3")
def test_bases_count_at_the_end_and_the_middle_every_round():
    at = table(primary="bases", round_limit=2).do(*near("ada", 3, 4), *near("e1", 2))
    assert points(at.end_round().keep_initiative()).objective_points == (2, 3)
    assert (points(at.end_round()).objective_points, won(at)) == ((4, 3), True)


@pytest.mark.rule("SCORE-4")
def test_the_relics_holder_takes_the_primary_and_is_slowed():
    at = table(pg(move=9), pg("bo"), primary="relic", modules=["open_movement"])
    assert at.offered("run")
    at.use("take_relic")
    assert (at.values().move.value, at.offered("run"), points(at).totals) == (6, [], (3, 0))
    assert at.end_turn().offered("take_relic") == []
    at.set_wounds("ada", 0).end_turn().use("take_relic", "e1").set_wounds("ada", 3).do(EndBattle())
    assert (points(at).bearer.key, points(at).totals) == ("e1", (0, 3))


@pytest.mark.rule("SCORE-5")
def test_each_tertiary_gives_a_point():
    chief = enemy("chief", traits={"army_leader": 1})
    at = table(pg(), pg("bo"), enemies=[enemy(), chief, enemy()], primary="relic")
    assert points(at.do(Mark("bo", "in_enemy_zone", on=True))).totals == (1, 0)
    assert points(at.set_wounds("e1", 0)).totals == (2, 0)
    assert points(at.set_wounds("ada", 0)).totals == (1, 1)
    assert points(at.set_wounds("e2", 0)).totals == (3, 1)


@pytest.mark.rule("SCORE-6")
@pytest.mark.parametrize("modules", [[], ["reserves"]])
def test_everybody_may_start_in_reserve(modules):
    at = Table(modules=["open_missions", *modules], goals=[MAIN], initiative=())
    at.do(*(Use("deployment", key, choice="waiting") for key in ("ada", "e1")), PLACED)
    at.do(dice=[6, 5, 1, 1, 3, 1])
    assert (at.battle.on_table, at.battle.round, at.acting) == ([], 2, "ada")


@pytest.mark.rule("SCORE-6")
def test_psionic_cards_are_bought_and_never_drawn():
    at, buy = table(deck=DECK), Use("buy_psionic", "e1", choice="1")
    assert at.battle.cards.hand == (0,)
    assert at.refusal(buy, seat=player("ada")) == Code.WRONG_SEAT
    assert at.view(player("ada")).modules["open_missions"].shop is None
    assert (at.do(buy).battle.cards.hand, points(at).shop.budget) == ((0, 1), 1)
    assert at.do(PlayCard(1)).refusal(buy) == Code.BARRED


@pytest.mark.rule("SCORE-7", "SCORE-8")
def test_a_skirmish_rolls_its_primary_and_is_won_on_points():
    cards = [Goal(key, key, 1) for key in "abc"]
    at = table(skirmish=True, goals=cards, rolls=[3]).do(*(Score(key, done=True) for key in "abc"))
    assert (points(at).primary, at.battle.ending) == ("relic", None)
    at.use("take_relic").do(Score("c", done=False), EndBattle())
    assert at.view().outcome == Outcome(Verdict.WIN, 7, 2)


@pytest.mark.django_db
def test_the_pages_show_both_sides_points_and_only_the_master_the_cards():
    evening = Evening(
        modules=["open_missions"],
        traits=[("open_primary", "bases")],
        goals=[MAIN],
        deck=DECK,
        initiative=False,
    )
    assert 'id="deployment"' in evening.page().text
    evening.play(PLACED, ServerRoll(), dice=[6, 5, 4])
    evening.post(*near("ada", 1), by=evening.ada)
    phone, desk = evening.page(evening.ada).text, evening.page().text
    assert all(words in phone for words in ('"squad-points">3<', "Objective points: 3 to 0", 'id="ground"'))
    assert ("Smite" in phone, "Smite" in desk) == (False, True)


@pytest.mark.django_db
@pytest.mark.rule("SCORE-1", "CAMP-1")
@pytest.mark.parametrize(("secondaries", "victory_points"), [(True, 3), (False, 0)])
def test_the_stage_the_chronicle_and_the_archive_read_the_win(secondaries, victory_points):
    world = build(open_stage=False)
    world.set_rules(modules=("open_missions",))
    world.start()
    two = [goal.key for goal in world.state.goals if not goal.primary][:2]
    enemies = [key for key, unit in world.state.units.items() if unit.number]
    # Either the squad takes all but the primary, or it takes the primary alone.
    done = two if secondaries else ["primary"]
    world.play(PLACED, *(Score(goal.key, goal.key in done) for goal in world.state.goals))
    world.play(*([Correct("wounds_left", 0, enemies[0])] if secondaries else []), EndBattle())
    results.leave_battle(world.stage)
    world.close()
    assert (world.stage.won, world.stage.points) == (secondaries, victory_points + 2 * secondaries)
    with translation.override("en"):
        assert world.stage.gain in world.client(world.anna).get(world.url("history")).text
    moved = import_archive(world.master.user, archive(world.campaign)).stages.get()
    assert (moved.won, moved.points) == (world.stage.won, world.stage.points)
