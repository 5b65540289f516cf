import pytest

from battles import validation
from engine.data.commands import SPECTATOR, Answer, Attack, Near, Overrule, Result, Use, Volley
from engine.data.events import Kind
from engine.data.goals import Goal, GoalKind, Task
from engine.data.prompts import Instruction
from engine.data.refusals import Code
from engine.data.unit import Reserve
from tests.battles.evening import Evening
from tests.engine.table import Table, enemy, pg, player

PLACED, HOLD_BACK, COME_ON = Answer(0), Answer(0), Answer(1)


def start(unit, choice):
    return Use("deployment", unit, choice=choice)


def table(*party, **more):
    return Table(*party, modules=["reserves"], initiative=(), **more)


def where(at):
    return [unit.reserve for unit in at.battle.units.values()]


@pytest.mark.rule("RES-1")
def test_a_whole_group_starts_deployed_readied_or_in_reserve():
    pair = {"battlegroup": 1}
    at = table(pg(traits=pair), pg("bo", traits=pair), pg("cy"), enemies=[enemy(), enemy()])
    at.do(start("bo", "readied"), seat=player("bo")).do(start("e1", "waiting"))
    assert where(at) == [Reserve.READIED, Reserve.READIED, None, Reserve.WAITING, Reserve.WAITING]
    assert at.refusal(start("e1", "deployed"), seat=player("bo")) == Code.WRONG_SEAT
    assert at.do(PLACED).refusal(start("cy", "readied")) == Code.UNKNOWN


@pytest.mark.rule("RES-1")
def test_only_a_group_carried_wholly_by_aircraft_cannot_start_deployed():
    flown = {"airborne": 1, "battlegroup": 1}
    at = table(pg(traits=flown), pg("bo", traits={"battlegroup": 1}), enemies=[enemy(traits=flown)])
    assert where(at) == [None, None, Reserve.READIED]
    assert at.refusal(start("e1", "deployed")) == Code.BARRED
    assert where(at.do(Overrule(start("e1", "deployed")))) == [None, None, None]


@pytest.mark.rule("RES-2")
def test_the_roll_after_initiative_gets_easier_each_round():
    at = table(enemies=[enemy(traits={"starts_as": "waiting"})]).do(PLACED).do(dice=[6, 5])
    needs = []
    for face in (3, 2, 1, 2):
        needs.append(at.prompt.need.value)
        assert where(at)[1] == Reserve.WAITING
        at.do(dice=[face]).end_turn()
    assert needs == [4, 3, 2, 2]
    assert (at.battle.round, at.acting, where(at)[1]) == (4, "e1", Reserve.READIED)


@pytest.mark.rule("RES-3", "ATK-9")
def test_a_unit_in_reserve_cannot_be_targeted_holds_nothing_and_stays_hidden():
    at = table(objectives=1).do(Near("e1", "objective1", on=True), start("e1", "waiting"), PLACED)
    at.do(dice=[6, 5, 1])
    assert at.view().markers[0].held_by is None
    assert at.refusal(Attack("ada", "gun", "e1")) == at.refusal(Near("e1", "objective1", on=True))
    seen = at.view(SPECTATOR).units["e1"]
    assert (seen.alive, seen.in_play, seen.reserve, seen.values) == (True, False, Reserve.WAITING, None)


@pytest.mark.rule("RES-3")
def test_a_party_wholly_in_reserve_is_not_wiped_out_and_can_still_leave():
    at = table(goals=[Goal("out", "Out", 3, task=Task(GoalKind.LEAVE))])
    at.do(start("ada", "waiting"), PLACED).do(dice=[6, 5, 1])
    assert (at.battle.ending, at.acting, at.battle.goals[0].open) == (None, "e1", True)


@pytest.mark.rule("RES-4")
def test_a_readied_group_holds_back_or_comes_on_whole():
    at = table(enemies=[enemy(), enemy()]).do(start("e1", "readied"), PLACED).do(dice=[2, 5])
    assert at.do(HOLD_BACK).acting == "ada"
    at.end_turn().do(COME_ON)
    assert (where(at), at.conditions("e2")) == ([None] * 3, ["from_reserve"])
    assert [at.acting, at.end_turn().acting, at.end_turn().acting] == ["e1", "e2", "ada"]


@pytest.mark.rule("RES-4")
def test_a_volley_stops_short_of_a_readied_group():
    at = table(enemies=[enemy(), enemy("wolf", traits={"starts_as": "readied"})]).do(PLACED)
    at.do(dice=[1, 6, 5])
    assert at.view().master.row == ("e1",)
    at.do(Volley((Attack("e1", "gun", "ada"),)), Result(success=False))
    assert (at.acting, at.prompt.rule) == ("e2", "reserves.enters")


@pytest.mark.rule("RES-4")
def test_a_skirmishs_enemy_comes_on_unasked_and_plays_by_its_behaviour():
    at = table(skirmish=True, enemies=[enemy(traits={"starts_as": "readied"})]).do(PLACED).do(dice=[1, 6])
    assert at.told(Kind.ARRIVED)[-1].rule == "from_reserve"
    assert isinstance(at.prompt, Instruction)


def test_a_state_kept_for_rerolling_the_reserve_roll_is_sound():
    at = table().do(start("ada", "waiting"), PLACED).do(dice=[6, 5, 1])
    assert at.offered("reroll")
    assert validation.in_bounds(at.battle)


@pytest.mark.django_db
def test_groups_are_placed_from_the_pages():
    evening = Evening(modules=["reserves"], traits=[("deployment_depth", 9)], initiative=False)
    phone = evening.page(evening.ada).text
    assert "within 9&quot; of its own edge" in phone
    assert ('id="placed-ada"' in phone, 'id="placed-e1"' in phone) == (True, False)
    evening.post(start("ada", "readied"), by=evening.ada)
    evening.post(start("e1", "waiting"), PLACED)
    assert [unit.reserve for unit in evening.state.units.values()] == ["readied", None, "waiting"]
    phone = evening.page(evening.bo).text
    assert all(words in phone for words in ('id="reserve-e1"', "In reserve", "Readied", "Next roll: 4+"))


@pytest.mark.rule("RES-5")
def test_in_a_skirmish_the_enemy_starts_as_drawn_and_the_leader_cannot_hold_back():
    at = table(skirmish=True)
    assert at.refusal(start("e1", "waiting")) == Code.NOT_NOW
    at.do(start("ada", "readied"), PLACED).do(dice=[6, 1])
    assert (at.unit().in_play, at.prompt) == (True, None)
