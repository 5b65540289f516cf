import random

import pytest

import engine
from engine import snapshot
from engine.bots import next_command
from engine.data.battle import Ending
from engine.data.commands import (
    Answer,
    Behave,
    CallOff,
    Choose,
    Correct,
    EndBattle,
    GiveOrders,
    GoFirst,
    Mark,
    Measure,
    Near,
    Order,
    Result,
    Seat,
    Use,
)
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.prompts import Ask, Instruction, Manoeuvre, Orders, Purpose
from engine.data.refusals import Code
from engine.driver import Driver
from engine.skirmish import Outcome, Verdict, outcome
from tests.engine.table import Table, blade, enemy, gun, pg, player

REFEREE = Seat(units=("ada",), referee=True)
BRAWLER = enemy("brute", keywords=("brawler",))
MARKSMAN = enemy("rifleman", keywords=("marksman",))
SLAY = Goal("slay", "Slay", 1, task=Task(GoalKind.KILL))


def skirmish(*enemies, followers=(), first="enemy", orders=(), **more):
    """Ada leads. Whoever is `first` throws 6 for initiative, and the others 2 or less."""
    table = Table(pg(), enemies=enemies, followers=list(followers), skirmish=True, initiative=(), **more)
    if followers:
        table.do(GiveOrders(tuple(orders)), seat=REFEREE)
    dice = {"ada": 2, "follower": 1, "enemy": 1} | {first: 6}
    profiles = len(table.setup.profiles)
    return table.do(dice=[dice["ada"], *[dice["follower"]] * len(followers), *[dice["enemy"]] * profiles])


def suggested(*party, foe=MARKSMAN, before=(), **more):
    table = Table(*party, enemies=[foe], initiative=[*[1] * len(party), 6], **more)
    return table.do(*before, Behave("e1"))


def told(table):
    prompt = table.prompt
    return prompt.unit, prompt.manoeuvre, prompt.inches, prompt.ask, prompt.within


@pytest.mark.rule("SKIRM-5")
def test_a_brawler_closes_in_charges_fights_and_ends_its_turn():
    table = skirmish(BRAWLER)
    assert told(table) == ("e1", Manoeuvre.CLOSE_IN, 6, Ask.REACH, 6)
    table.do(Choose(("ada",)), Measure({"gap": 4}), dice=[4, 3, 4, 1], seat=REFEREE)
    assert (table.engaged(), table.wounds(), table.acting) == (["e1"], 5, "ada")


@pytest.mark.rule("SKIRM-5")
def test_a_brawler_out_of_reach_only_moves():
    table = skirmish(BRAWLER).do(Choose(), seat=REFEREE)
    assert [event.kind for event in table.last] == [Kind.MOVED, Kind.TURN_ENDED]


@pytest.mark.rule("SKIRM-5", "SKIRM-7")
def test_in_melee_it_picks_the_wounded_then_the_holder_then_whoever_is_yet_to_act_then_the_weakest():
    def target(*before):
        engage = [Near(key, "e1", on=True) for key in ("ada", "bo", "cy")]
        party = (pg(), pg("bo"), pg("cy", wounds=5))
        return suggested(*party, foe=BRAWLER, objectives=1, before=[*engage, *before]).prompt.toward

    holding = Near("bo", "objective1", on=True)
    assert [target(), target(holding), target(holding, Correct("wounds_left", 5, "ada"))] == [
        "cy",
        "bo",
        "ada",
    ]

    table = Table(pg(wounds=2), pg("bo"), enemies=[BRAWLER], initiative=[6, 1, 3]).engage().engage("bo")
    assert table.end_turn().do(Behave("e1")).prompt.toward == "bo"


@pytest.mark.rule("SKIRM-6")
def test_a_marksman_with_a_target_stays_and_shoots():
    table = skirmish(MARKSMAN)
    assert told(table) == ("e1", Manoeuvre.STAY, 0, Ask.SIGHT, 24)
    table.do(Choose(("ada",)), dice=[3, 4, 1], seat=REFEREE)
    assert (table.wounds(), table.acting, table.told(Kind.MOVED)) == (5, "ada", [])


@pytest.mark.rule("SKIRM-6")
def test_a_marksman_with_none_finds_a_view_and_loses_its_bonus_for_standing_still():
    table = skirmish(enemy(weapons=[gun("heavy")])).do(Choose())
    assert told(table) == ("e1", Manoeuvre.FIND_A_VIEW, 6, Ask.SIGHT, 24)
    assert table.do(Choose(("ada",))).prompt.need.value == 3


@pytest.mark.rule("SKIRM-6")
def test_an_engaged_marksman_evades_and_then_shoots_but_fights_when_surrounded():
    table = skirmish(MARKSMAN).engage()
    assert table.prompt.manoeuvre == Manoeuvre.EVADE
    assert told(table.do(Choose(), dice=[5])) == ("e1", Manoeuvre.BREAK_AWAY, 3, Ask.SIGHT, 24)
    assert skirmish(MARKSMAN).engage().do(Choose(), dice=[4]).acting == "ada"
    surrounded = suggested(pg(), pg("bo"), before=[Near(key, "e1", on=True) for key in ("ada", "bo")])
    assert surrounded.prompt.manoeuvre == Manoeuvre.FIGHT


@pytest.mark.rule("SKIRM-7")
def test_targets_are_ranked_by_cover_and_objectives_and_ties_go_to_the_wounded():
    party = [pg(key) for key in ("ada", "bo", "cy", "di")]
    before = [
        Mark("ada", "half_hidden", on=True),
        Near("di", "objective1", on=True),
        Correct("wounds_left", 5, "cy"),
    ]
    table = suggested(*party, objectives=1, before=before)
    assert table.prompt.ranks == (("di",), ("cy", "bo"), ("ada",))
    assert table.do(Mark("ada", "half_hidden", on=False)).prompt.ranks == (("di",), ("cy", "ada", "bo"))


@pytest.mark.rule("SKIRM-7", "ATK-8")
def test_an_automatic_enemy_holds_its_fire_into_a_melee():
    table = Table(pg(), pg("bo"), enemies=[MARKSMAN, BRAWLER], initiative=[1, 1, 6, 2]).engage("bo", "e2")
    assert table.do(Behave("e1")).prompt.ranks == (("ada",),)


@pytest.mark.rule("SKIRM-7")
def test_within_one_initiative_the_engaged_act_first_then_the_exposed_and_the_nearest_may_go_ahead():
    table = skirmish(*[BRAWLER] * 4, first="ada").do(Mark("e1", "half_hidden", on=True)).engage("ada", "e4")
    assert table.end_turn().acting == "e4"
    assert table.do(Choose(), dice=[1]).acting == "e2"
    assert table.do(GoFirst("e3"), seat=REFEREE).prompt.unit == "e3"
    assert [table.do(Choose()).acting for _ in range(2)] == ["e2", "e1"]


@pytest.mark.rule("SKIRM-10")
def test_without_a_keyword_the_stronger_weapon_says_what_an_enemy_is():
    def first_step(*weapons):
        return suggested(pg(), foe=enemy(weapons=weapons)).prompt.manoeuvre

    assert first_step(gun(), blade()) == Manoeuvre.STAY
    assert first_step(gun(), blade(attacks=2)) == first_step(blade()) == Manoeuvre.CLOSE_IN


@pytest.mark.rule("SKIRM-10")
def test_a_suggestion_is_for_the_masters_eyes_and_can_be_set_aside():
    table = suggested(pg())
    assert table.view(player("ada")).prompt.instruction is None
    assert table.refusal(Choose(), seat=player("ada")) == Code.WRONG_SEAT
    assert table.do(CallOff()).prompt is None
    assert table.shoot("e1", "ada").prompt.purpose == Purpose.HIT
    assert Table().refusal(Behave("ada")) == Code.BAD_TARGET


@pytest.mark.rule("SKIRM-2")
def test_each_round_opens_with_orders_that_stay_as_they_were():
    orders = (Order("bo", toward="objective1"), Order("cy", cover=True))
    table = skirmish(BRAWLER, followers=[pg("bo"), pg("cy")], orders=orders, objectives=1)
    while not isinstance(table.prompt, Orders):
        table.do(Choose()) if table.prompt else table.end_turn()
    assert (table.battle.round, table.prompt.standing) == (2, orders)
    for wrong in (Order("ada"), Order("bo", toward="ada"), Order("bo", cover=True, toward="e1")):
        assert table.refusal(GiveOrders((wrong,))) in (Code.UNKNOWN, Code.BAD_TARGET)


@pytest.mark.rule("SKIRM-2")
def test_an_engaging_follower_moves_shoots_and_charges_on_two_answers():
    order = Order("bo", toward="e2")
    table = skirmish(BRAWLER, BRAWLER, followers=[pg("bo")], orders=[order], first="follower")
    assert told(table) == ("bo", Manoeuvre.GO_TO, 6, Ask.SIGHT, 24)
    assert table.prompt.ranks == (("e2",), ("e1",))
    assert told(table.do(Choose(("e2",)), dice=[1])) == ("bo", Manoeuvre.STAY, 0, Ask.REACH, 6)
    table.do(Choose(("e2",)), dice=[6]).do(Answer(1), dice=[3, 4, 1])
    assert (table.wounds("e2"), table.acting) == (5, "ada")


@pytest.mark.rule("SKIRM-3")
def test_a_follower_in_cover_cannot_be_shot_until_it_is_engaged():
    table = skirmish(MARKSMAN, followers=[pg("bo")], orders=[Order("bo", cover=True)], first="follower")
    assert told(table) == ("bo", Manoeuvre.TAKE_COVER, 6, Ask.COVER, 0)
    assert table.do(Choose(("bo",))).end_turn().prompt.among == ("ada",)
    assert "dug_in" not in table.engage("bo").conditions("bo")


@pytest.mark.rule("SKIRM-3")
def test_a_follower_under_a_cover_order_evades_and_never_fights():
    table = skirmish(BRAWLER, followers=[pg("bo")], orders=[Order("bo", cover=True)], first="follower")
    assert table.engage("bo").prompt.manoeuvre == Manoeuvre.EVADE
    assert table.engage("ada").do(Choose(), dice=[6]).prompt.inches == 3
    assert table.told(Kind.ATTACK_DECLARED) == []


@pytest.mark.rule("SKIRM-1", "SKIRM-4")
def test_a_follower_holds_no_objective_has_no_class_and_can_be_injured_like_an_enemy():
    table = skirmish(BRAWLER, followers=[pg("bo", "tank")], objectives=1, first="ada")
    assert table.do(Near("bo", "objective1", on=True)).view().markers[0].held_by is None
    assert table.do(Near("ada", "objective1", on=True)).view().markers[0].held_by.key == "ada"
    table.set_wounds("bo", 2).set_wounds("e1", 2)
    assert (table.unit("bo").class_, table.unit("bo").shock) == ("", ())
    assert [table.values(key).move.value for key in ("bo", "e1")] == [4, 4]


def test_a_reaction_stays_open_while_the_next_enemy_waits_for_its_instruction():
    table = skirmish(MARKSMAN, MARKSMAN).do(Choose(("ada",)), dice=[3, 4, 1])
    assert table.prompt.unit == "e2"
    table.do(Use("counterattack", "ada", "e1", "gun"), dice=[3, 4, 1], seat=REFEREE)
    assert (table.wounds("e1"), table.prompt.unit) == (5, "e2")


@pytest.mark.rule("SKIRM-11")
def test_a_referee_gets_the_distances_to_measure_and_no_other_hidden_value():
    def seen(foe):
        table = skirmish(foe, first="enemy")
        shown = [table.view(REFEREE), table.options(REFEREE)]
        table.do(Choose(("ada",)), seat=REFEREE)
        assert table.refusal(Correct("wounds_left", 1, "e1"), seat=REFEREE) == Code.WRONG_SEAT
        return [*shown, table.view(REFEREE), table.options(REFEREE)]

    tougher = enemy(
        toughness=9, wounds=20, save=2, ballistic_skill=2, weapons=[gun(damage=3), gun(key="spare")]
    )
    assert seen(enemy()) == seen(tougher)


@pytest.mark.rule("SKIRM-9")
def test_the_skirmish_ends_once_every_card_is_settled():
    careful = Goal("careful", "Careful", 1, task=Task(GoalKind.LOSE_NOBODY))
    table = skirmish(enemy(wounds=1), goals=[SLAY, careful], first="ada").shoot()
    table.do(Result(success=True, damage=1))
    assert (table.battle.ending, outcome(table.battle)) == (Ending.DECIDED, Outcome(Verdict.WIN, 2, 0))


@pytest.mark.rule("SKIRM-9")
@pytest.mark.parametrize(("solved", "verdict"), [(0, Verdict.LOSS), (1, Verdict.DRAW), (2, Verdict.PARTIAL)])
def test_a_card_left_open_scores_for_the_enemy(solved, verdict):
    easy = [Goal(f"g{n}", "Switch", 1, task=Task(GoalKind.ACTIVATE)) for n in range(solved)]
    table = skirmish(BRAWLER, goals=[SLAY, *easy], objectives=1, first="ada").use(
        "interact", target="objective1"
    )
    assert table.view(REFEREE).outcome.enemy == 0
    assert outcome(table.do(EndBattle(), seat=REFEREE).battle) == Outcome(verdict, solved, 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_skirmish_survives_reloading_and_asks_two_questions_a_turn_at_most(seed):
    chance = random.Random(seed)
    followers = [pg("bo"), pg("cy", weapons=[gun()]), pg("di", weapons=[blade()])]
    battle = skirmish(BRAWLER, MARKSMAN, MARKSMAN, followers=followers, goals=[SLAY], round_limit=5).battle
    asked = {}
    while not battle.ending:
        prompt = engine.view(battle, REFEREE).prompt
        instruction = getattr(prompt, "instruction", None)
        if isinstance(instruction, Instruction) and instruction.ask != Ask.NOTHING:
            turn = (battle.round, instruction.unit)
            asked[turn] = asked.get(turn, 0) + 1
        driver = Driver(snapshot.load(snapshot.dump(battle)), lambda sides: chance.randint(1, sides))
        assert driver.battle == battle
        if hasattr(prompt, "standing"):
            command = GiveOrders(tuple(Order(o.unit, chance.random() < 0.3) for o in prompt.standing))
        else:
            command = next_command(battle, driver.die)
        battle = driver.send(Seat(master=True), [command]).battle
    assert 1 <= max(asked.values()) <= 2


@pytest.mark.rule("SKIRM-6")
def test_a_marksman_that_stays_has_its_bonus_for_standing_still():
    assert skirmish(enemy(weapons=[gun("heavy")])).do(Choose(("ada",))).prompt.need.value == 2


@pytest.mark.rule("TURN-6")
@pytest.mark.parametrize("foe", [MARKSMAN, BRAWLER])
def test_calling_off_goes_back_to_the_choice_of_target(foe):
    table = suggested(pg(), pg("bo"), foe=foe).do(Choose(("ada",)), CallOff())
    assert (table.acting, type(table.prompt)) == ("e1", Instruction)
    assert table.do(Choose(("bo",))).prompt.target == "bo"
    assert len(table.told(Kind.MOVED)) == (foe is BRAWLER)
