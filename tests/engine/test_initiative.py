import pytest

from engine.data.commands import (
    Arrive,
    Charge,
    EndTurn,
    Faces,
    GoFirst,
    Mark,
    Move,
    Near,
    Result,
    Role,
    ServerRoll,
)
from engine.data.events import Kind
from engine.data.refusals import Code
from engine.data.setup import Wave
from engine.data.unit import Reason
from tests.engine.table import Table, enemy, pg, player


def due(table):
    return {one.units[0]: one.reasons for one in table.prompt.due} if table.prompt else {}


@pytest.mark.rule("INIT-1")
def test_the_highest_acts_first_and_enemies_win_ties():
    table = Table(pg("ada"), pg("bruno"), initiative=[3, 5, 3])
    assert table.battle.order == ("bruno", "e1", "ada")


@pytest.mark.rule("INIT-1")
def test_everybody_rolls_at_once_and_only_for_their_own():
    table = Table(pg("ada"), pg("bruno"), initiative=())
    assert table.refusal(Faces((6,), "ada"), seat=player("bruno")) == Code.WRONG_SEAT
    table.do(Faces((2,), "bruno"), seat=player("bruno")).do(dice=[4], seat=player("ada"))
    assert table.refusal(Faces((6,), "ada")) == Code.NOT_ASKED
    assert table.do(ServerRoll(), dice=[3]).battle.order == ("ada", "e1", "bruno")


@pytest.mark.rule("INIT-2")
@pytest.mark.parametrize(
    ("setting", "dice", "order"),
    [("profile", [3, 5], ("e1", "e2", "ada")), ("unit", [3, 2, 5], ("e2", "ada", "e1"))],
)
def test_enemies_roll_once_and_keep_it(setting, dice, order):
    table = Table(enemies=[enemy(), enemy()], enemy_initiative=setting, initiative=dice)
    assert table.battle.order == order
    assert due(table.engage().end_round()) == {"ada": (Reason.ENEMY,)}


@pytest.mark.rule("INIT-2")
def test_late_arrivals_act_from_the_next_round():
    table = Table().do(
        Arrive("orc"), Arrive(sheet=enemy("wolf")), Arrive(sheet=pg("zoe"), role=Role.CHARACTER)
    )
    assert table.battle.order == ("ada", "e1")
    table.end_round().do(dice=[1, 2])
    assert table.battle.order == ("ada", "e1", "e2", "zoe", "e3")


@pytest.mark.rule("INIT-3")
@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Near("ada", "e1", on=True), Reason.ENEMY),
        (Mark("ada", "near_ally", on=True), Reason.ALLY),
        (Near("ada", "objective1", on=True), Reason.OBJECTIVE),
    ],
)
def test_whoever_starts_a_round_engaged_rolls_again(command, reason):
    table = Table(pg("ada"), pg("bruno"), objectives=1).do(command).end_round()
    assert due(table) == {"ada": (reason,)}
    assert table.do(dice=[1]).battle.order == ("bruno", "e1", "ada")


@pytest.mark.rule("INIT-3")
def test_a_house_rule_spares_those_next_to_an_ally():
    table = Table(reroll_near_ally=False).do(Mark("ada", "near_ally", on=True)).end_round()
    assert (due(table), table.acting) == ({}, "ada")


@pytest.mark.rule("INIT-4")
def test_the_shocked_roll_once_at_the_start_of_each_round():
    table = Table().set_wounds("ada", 2).engage()
    assert (table.prompt, table.battle.order) == (None, ("ada", "e1"))
    assert due(table.end_round()) == {"ada": (Reason.ENEMY, Reason.SHOCK)}
    table.do(dice=[1]).do(Near("ada", "e1", on=False))
    assert due(table.end_round()) == {"ada": (Reason.SHOCK,)}


@pytest.mark.rule("INIT-5")
@pytest.mark.parametrize(
    ("dice", "turns"),
    [
        ([5, 3, 6], ["e1", "ada", "bruno", "ada"]),
        ([5, 3, 4], ["ada", "e1", "bruno", "ada"]),
        ([5, 3, 2], ["ada", "bruno", "e1", "ada"]),
    ],
    ids=["first", "middle", "last"],
)
def test_when_a_reaction_kills_the_acting_unit_the_next_acts_exactly_once(dice, turns):
    table = Table(pg("ada"), pg("bruno"), enemies=[enemy(wounds=1)], initiative=dice)
    acted = []
    for _ in turns:
        acted.append(table.acting)
        if table.acting == "e1":
            table.do(Charge("e1", "ada")).use("covering_fire", "bruno", "e1", "gun", dice=[3, 4, 1])
        else:
            table.end_turn()
    assert (acted, table.battle.round) == (turns, 2)


@pytest.mark.rule("INIT-1", "INIT-6")
def test_a_tied_ally_may_go_first_until_the_acting_one_begins():
    table = Table(pg("ada"), pg("bruno"), pg("carla"), initiative=[4, 4, 4, 4])
    assert table.refusal(GoFirst("ada")) == Code.NOT_NOW
    table.end_turn().do(GoFirst("carla"), seat=player("carla"))
    assert table.battle.order == ("e1", "carla", "ada", "bruno")
    assert table.do(Move("carla")).refusal(GoFirst("bruno")) == Code.NOT_NOW
    assert table.end_turn().acting == "ada"


@pytest.mark.rule("INIT-6")
def test_tied_enemies_may_swap_too():
    table = Table(enemies=[enemy(), enemy()], initiative=[1, 4])
    assert table.refusal(GoFirst("e2"), seat=player("ada")) == Code.WRONG_SEAT
    assert table.do(GoFirst("e2")).acting == "e2"


@pytest.mark.rule("INIT-6", "TAC-4")
def test_giving_way_keeps_what_lasts_until_ones_own_turn():
    table = Table(pg("ada"), pg("bruno"), initiative=[4, 4, 1]).use("smoke").end_round()
    assert table.do(GoFirst("bruno")).conditions("ada") == ["in_smoke"]
    assert table.end_turn().conditions("ada") == []


@pytest.mark.rule("INIT-7")
def test_a_scheduled_wave_acts_in_the_round_that_it_arrives():
    table = Table(later=[Wave("orc", 2, round=2)])
    assert list(table.battle.units) == ["ada", "e1"]
    assert table.end_round().battle.order == ("ada", "e1", "e2", "e3")


@pytest.mark.rule("INIT-8")
@pytest.mark.parametrize(
    ("back_during", "turns"), [("ada", ["ada", "e1", "bruno"]), ("bruno", ["ada", "bruno"])]
)
def test_a_unit_corrected_back_to_life_acts_only_if_its_place_is_still_to_come(back_during, turns):
    table = Table(pg("ada"), pg("bruno"), initiative=[6, 2, 4]).shoot().do(Result(success=True, damage=6))
    while table.battle.round == 1:
        if table.acting == back_during:
            table.set_wounds("e1", 3)
        table.do(EndTurn(table.acting))
    assert [event.unit for event in table.told(Kind.TURN_ENDED)] == turns
    assert table.end_turn().acting == "e1"
