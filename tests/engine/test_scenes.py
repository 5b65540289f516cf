import pytest
from msgspec.structs import replace

from engine import snapshot
from engine.data.base import Side
from engine.data.battle import Ending
from engine.data.cards import Card
from engine.data.commands import (
    MASTER,
    SPECTATOR,
    Attack,
    Choose,
    EndTurn,
    FireScene,
    Near,
    Result,
    StrikeScene,
    Use,
    Volley,
)
from engine.data.dice import ONE
from engine.data.effects import Change, Harm
from engine.data.events import Kind, standing
from engine.data.goals import Goal, GoalKind, Task
from engine.data.powers import Duration, Scope
from engine.data.refusals import Code, Refusal
from engine.data.scenes import (
    AddGoal,
    Ambush,
    Audience,
    Bring,
    Cue,
    Finish,
    PlayNamed,
    Scene,
    SetMark,
    Show,
    Transform,
    When,
)
from engine.data.setup import Wave
from engine.data.stats import Stat
from engine.views.events import view_event
from tests.engine.table import Table, enemy, gun, pg, player

ADA = player("ada")
BEAST = enemy("beast", wounds=9, weapons=[replace(gun(), name="Claws")])
KILL = Goal("primary", "Kill it", 3, primary=True, task=Task(GoalKind.KILL, profile="orc"))
RISES = Transform("orc", "beast")


def scene(when, *deeds, key="one", **cue):
    return Scene(key, key.title(), Cue(when, **cue), deeds or (Show(key, key.title()),))


def scripted(*scenes, party=(), **more):
    return Table(*party, scenes=list(scenes), unseen=[BEAST], **more)


def log(table, seat=ADA):
    return [seen for event in standing(table.events) if (seen := view_event(table.battle, seat, event))]


def shown(table, seat=ADA):
    return [(event.rule, event.round) for event in log(table, seat) if event.kind == Kind.SHOWN]


def to_round(table, number):
    while table.battle.round < number and not table.battle.ending:
        table.do(EndTurn(table.acting))
    return table


def hit(table, damage):
    return table.shoot().do(Result(success=True), Result(success=True, damage=damage))


@pytest.mark.rule("SCENE-1")
@pytest.mark.parametrize(
    ("when", "cue", "rounds"),
    [
        (When.ROUND_BEGINS, {}, [1]),
        (When.ROUND_BEGINS, {"round": 2, "every": 2}, [2, 4]),
        (When.ROUND_ENDS, {"round": 3, "every": 1}, [3, 4]),
        (When.MASTER, {}, []),
    ],
)
def test_a_scene_fires_once_or_every_so_many_rounds(when, cue, rounds):
    assert shown(to_round(scripted(scene(when, **cue)), 5)) == [("one", n) for n in rounds]


@pytest.mark.rule("SCENE-1")
@pytest.mark.parametrize(
    ("when", "cue", "not_yet", "sets_it_off"),
    [
        (When.WOUNDED, {"subject": "orc"}, 4, 3),
        (When.WOUNDED, {"subject": "orc", "number": 1}, 2, 1),
        (When.WOUNDED, {"subject": "orc", "number": 1}, 2, 0),
        (When.DIES, {"subject": "orc"}, 1, 0),
        (When.NO_ENEMY, {}, 1, 0),
        (When.GOAL_DONE, {"subject": "primary"}, 1, 0),
    ],
)
def test_an_enemys_wounds_set_a_scene_off(when, cue, not_yet, sets_it_off):
    table = scripted(scene(when, **cue), goals=[KILL])
    assert shown(table.set_wounds("e1", not_yet)) == []
    assert shown(table.set_wounds("e1", sets_it_off)) == [("one", 1)]


def test_no_enemy_is_left_only_when_no_wave_is_to_come():
    assert shown(scripted(scene(When.NO_ENEMY), later=[Wave("orc", round=2)]).set_wounds("e1", 0)) == []


@pytest.mark.parametrize(("number", "fires"), [(0, True), (1, False), (2, True)])
def test_a_marker_sets_a_scene_off(number, fires):
    table = scripted(
        scene(When.ACTIVATED, number=number), scene(When.OPENED, key="two"), objectives=2, crates=1
    )
    assert shown(table.do(Use("interact", "ada", "objective2"))) == [("one", 1)] * fires


def test_a_reveal_and_a_characters_death_set_scenes_off():
    scenes = scene(When.REVEALED, subject="orc"), scene(When.CHARACTER_DIES, key="two")
    table = scripted(*scenes, party=[pg(), pg("bo")]).do(Near("ada", "e1", True))
    assert shown(table.set_wounds("bo", 0)) == [("one", 1), ("two", 1)]


@pytest.mark.rule("SCENE-3")
def test_scenes_fire_in_their_order_and_one_sets_off_another_which_cannot_loop():
    first = scene(When.AFTER, subject="two")
    table = scripted(
        first,
        scene(When.AFTER, key="two", subject="one"),
        scene(When.AFTER, key="3", subject="one", number=2),
    )
    assert shown(to_round(table.do(FireScene("two")), 4)) == [("two", 1), ("one", 1), ("3", 3)]


def test_a_mark_that_one_scene_sets_lets_another_fire_or_stops_it():
    scenes = (
        scene(When.ROUND_ENDS, SetMark("pilot")),
        scene(When.ROUND_BEGINS, key="with", round=2, mark="pilot"),
        scene(When.ROUND_BEGINS, key="without", every=1, mark="pilot", unmarked=True),
        scene(When.ROUND_BEGINS, key="given", mark="KEY"),
    )
    table = to_round(scripted(*scenes, marks=["key"]), 3)
    assert shown(table) == [("without", 1), ("given", 1), ("with", 2)]
    assert table.battle.script.marks == ("key", "pilot")


@pytest.mark.rule("SCENE-3")
def test_a_scene_waits_for_the_attack_and_the_goals_wait_for_the_scene():
    risky = pg(weapons=[gun("hazardous")])
    table = hit(scripted(scene(When.DIES, RISES, subject="orc"), party=[risky], goals=[KILL]), 6)
    assert (table.unit("e1").alive, table.battle.goals[0].done) == (False, False)
    table.do(Result(success=True))
    assert (table.unit("e1").who.name, table.wounds("e1"), table.battle.goals[0].done) == ("Beast", 9, False)
    assert table.set_wounds("e1", 0).battle.goals[0].done


@pytest.mark.rule("SCENE-3")
def test_a_scene_fires_before_the_battle_ends():
    last_words = scripted(scene(When.CHARACTER_DIES)).set_wounds("ada", 0)
    late = replace(KILL, task=replace(KILL.task, deadline=1))
    too_late = to_round(scripted(scene(When.GOAL_FAILED, subject="primary"), goals=[late], round_limit=1), 2)
    for table in (last_words, too_late):
        assert [event.kind for event in log(table)][-2:] == [Kind.SHOWN, Kind.BATTLE_ENDED]


@pytest.mark.rule("SCENE-4")
@pytest.mark.parametrize(("afresh", "left"), [(True, 9), (False, 6)])
def test_a_changed_unit_keeps_its_place_and_its_past_keeps_its_name(afresh, left):
    table = scripted(scene(When.WOUNDED, replace(RISES, afresh=afresh), subject="orc"))
    order = table.do(Near("ada", "e1", True)).battle.order
    unit = table.set_wounds("e1", 3).view(ADA).units["e1"]
    assert (unit.who.name, unit.who.number, unit.values.wounds_left) == ("Beast", 1, left)
    assert (table.battle.order, [who.key for who in unit.engaged]) == (order, ["ada"])
    assert [event.target.name for event in log(table) if event.kind == Kind.ENGAGED] == ["Orc"]


@pytest.mark.rule("SCENE-4")
def test_one_that_comes_back_is_still_engaged():
    table = scripted(scene(When.DIES, RISES, subject="orc")).do(Near("ada", "e1", True))
    assert table.set_wounds("e1", 0).battle.engaged_with("ada") == ["e1"]


def test_an_enemy_that_changes_in_the_middle_of_its_row_keeps_its_turn():
    scenes = [scene(When.CHARACTER_DIES, Transform("chief", "beast"))]
    table = scripted(*scenes, party=[pg(), pg("bo")], enemies=[enemy(), enemy("chief")]).skip_to("e1")
    table.do(Volley((Attack("e1", "gun", "ada"), Attack("e2", "gun", "bo"))), Result(success=True, damage=6))
    assert (table.acting, table.prompt, table.unit("e2").who.name) == ("e2", None, "Beast")


@pytest.mark.rule("SCENE-2")
def test_a_wave_comes_before_the_goal_to_kill_them_all_is_judged():
    table = scripted(scene(When.NO_ENEMY, Bring("orc", 2)), goals=[KILL]).set_wounds("e1", 0)
    assert (len(table.battle.forces(Side.ENEMY)), table.battle.goals[0].done) == (2, False)


@pytest.mark.rule("SCENE-2")
def test_a_scene_reveals_lurkers_adds_a_goal_and_ends_the_battle_last():
    run = Goal("run", "Run", 1, task=Task(GoalKind.LOSE_NOBODY))
    deeds = Finish(won=True), Ambush(), AddGoal(run)
    table = scripted(scene(When.ROUND_ENDS, *deeds), enemies=[enemy()], lurkers=["orc"], goals=[KILL])
    view = to_round(table, 2).view(ADA)
    assert (view.ending, view.round, len(view.units)) == (Ending.SCENE, 1, 2)
    assert [(goal.key, goal.done) for goal in view.goals] == [("primary", True), ("run", True)]


@pytest.mark.rule("SCENE-2")
def test_a_named_card_goes_on_the_unit_that_set_it_off_or_on_the_masters_pick():
    rage = Card("Rage", scope=Scope.UNIT, effects=(Change(Stat.MOVE, 2),), duration=Duration.BATTLE)
    stone = Card("Stone", scope=Scope.UNIT, side=Side.SQUAD, effects=(Harm(ONE),))
    table = scripted(
        scene(When.WOUNDED, PlayNamed(rage), PlayNamed(stone), subject="orc"), party=[pg(), pg("bo")]
    )
    table.skip_to("e1").set_wounds("e1", 2)
    assert (table.values("e1").move.value, table.prompt.among) == (8, ("ada", "bo"))
    assert table.view(ADA).prompt is None
    assert table.do(Choose(("bo",))).wounds("bo") == 5


@pytest.mark.rule("SCENE-2")
@pytest.mark.parametrize(
    ("to", "readers"),
    [
        (Audience.EVERYONE, "ada bo tv"),
        (Audience.MASTER, ""),
        (Audience.CAUSE, "ada"),
        (Audience.CHOSEN, "bo"),
    ],
)
def test_a_text_reaches_only_its_readers(to, readers):
    table = scripted(scene(When.OPENED, Show("note", "A note", to)), party=[pg(), pg("bo")], crates=1)
    table.do(Use("interact", "ada", "crate1"), *[Choose(("bo",))] * (to == Audience.CHOSEN))
    seats = {"ada": ADA, "bo": player("bo"), "tv": SPECTATOR}
    assert [name for name, seat in seats.items() if shown(table, seat)] == readers.split()
    assert shown(table, MASTER) == [("note", 1)]


@pytest.mark.rule("SCENE-5")
def test_the_master_fires_a_scene_early_or_strikes_it_out():
    table = scripted(scene(When.ROUND_BEGINS, round=2), scene(When.ROUND_BEGINS, key="two", round=2))
    assert table.refusal(FireScene("one"), seat=ADA) == Code.WRONG_SEAT
    table.do(FireScene("one"), StrikeScene("two"))
    assert table.refusal(FireScene("one")) == Code.UNKNOWN
    assert shown(to_round(table, 3)) == [("one", 1)]
    assert shown(table.do(StrikeScene("two", on=False), FireScene("two")))[-1] == ("two", 3)


def test_a_scene_cannot_be_fired_into_a_declared_attack():
    assert scripted(scene(When.MASTER)).shoot().refusal(FireScene("one")) == Code.WAITING


@pytest.mark.rule("SCENE-5")
def test_a_player_receives_the_same_with_scenes_to_come_as_with_none():
    deeds = Show("note", "For the master", Audience.MASTER), SetMark("seen")
    scenes = scene(When.DIES, RISES, subject="orc"), scene(When.ROUND_BEGINS, *deeds, key="two", round=2)
    one, other = (
        to_round(hit(table, 2), 3) for table in (scripted(*scenes, goals=[KILL]), Table(goals=[KILL]))
    )
    assert (one.view(ADA), one.options(ADA), log(one)) == (other.view(ADA), other.options(ADA), log(other))


def test_reroll_takes_back_the_scene_that_its_throw_set_off():
    table = scripted(scene(When.CHARACTER_DIES), party=[pg(wounds=1), pg("bo")]).skip_to("e1")
    table.shoot("e1", "ada").do(dice=[6, 6, 1])
    assert shown(table) == [("one", 1)]
    table.do(Use("reroll", "ada"), dice=[6])
    assert (table.unit("ada").alive, shown(table), table.battle.script.fired) == (True, [], {})


def test_a_battle_is_stored_in_the_middle_of_a_scene():
    deeds = Show("note", to=Audience.CHOSEN), RISES
    table = scripted(scene(When.MASTER, *deeds), party=[pg(), pg("bo")]).do(FireScene("one"))
    table.battle = snapshot.load(snapshot.dump(table.battle))
    assert table.do(Choose(("ada",))).unit("e1").who.name == "Beast"


@pytest.mark.parametrize(
    "loose",
    [
        scene(When.DIES, subject="nobody"),
        scene(When.ACTIVATED),
        scene(When.GOAL_DONE, subject="primary"),
        scene(When.AFTER, subject="one"),
        scene(When.MASTER, Ambush()),
        scene(When.MASTER, Bring("nobody")),
    ],
)
def test_a_scene_cannot_name_what_the_battle_lacks(loose):
    with pytest.raises(Refusal):
        scripted(loose)


def test_an_ambush_that_is_sprung_early_leaves_no_lurker_to_come():
    table = scripted(scene(When.ROUND_ENDS, Ambush("beast")), later=[Wave("beast", round=2, lurking=True)])
    assert [unit.who.name for unit in to_round(table, 2).view(ADA).units.values()][-1] == "Beast"
