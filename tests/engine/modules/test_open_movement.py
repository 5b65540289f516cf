from fractions import Fraction

import pytest

from engine.data.commands import (
    Answer,
    Attack,
    CallOff,
    Charge,
    Choose,
    Consolidate,
    Evade,
    Move,
    Result,
    Seat,
    Use,
)
from engine.data.events import Kind
from engine.data.prompts import Instruction, Purpose
from engine.data.refusals import Code
from engine.odds import damage_odds
from tests.battles.evening import Evening
from tests.engine.table import Table, blade, enemy, gun, pg, player

ID = "open_movement"
RUN, JUMP, SKIES = Use("run", "ada"), Use("jump", "ada"), Use("to_the_skies", "ada")
DANGER = Use("run", "ada", choice="dangerous_ground")


def typed(kind, make=pg, **values):
    return make(traits={"unit_type": kind}, **values)


def table_of(ada=None, *enemies, **more):
    return Table(ada or pg(), enemies=list(enemies) or None, **{"modules": [ID]} | more)


def run_of(table):
    return table.view().modules[ID].run.value


@pytest.mark.rule("MOVE-1", "MOVE-4")
@pytest.mark.parametrize(
    ("traits", "inches"),
    [
        ({}, 3),
        ({"agility": 5}, 5),
        ({"agility": 9}, 6),
        ({"unit_type": "monster"}, 5),
        ({"unit_type": "colossal", "agility": 5}, 6),
        ({"unit_type": "bike"}, 12),
        ({"unit_type": "jetbike"}, 18),
        ({"unit_type": "flying_monster"}, 12),
    ],
)
def test_the_length_of_a_run(traits, inches):
    assert run_of(table_of(pg(traits=traits))) == inches


@pytest.mark.rule("MOVE-1")
def test_a_run_takes_the_place_of_shooting_and_only_the_fleet_then_charge():
    table = table_of().do(Move("ada"), RUN)
    assert table.refusal(Attack("ada", "gun", "e1")) == Code.PHASE_PASSED
    assert table.refusal(Charge("ada", "e1")) == Code.BARRED
    assert table.refusal(RUN) == Code.NOT_NOW
    assert table.end_turn().conditions() == []
    assert table_of().shoot(dice=[1]).refusal(RUN) == Code.PHASE_PASSED
    fleet = table_of(pg(traits={"fleet": 1})).do(RUN, Charge("ada", "e1", {"gap": 3}), dice=[3])
    assert fleet.engaged() == ["e1"]


@pytest.mark.rule("MOVE-1")
def test_dangerous_ground_takes_a_die_for_each_model():
    assert table_of().do(RUN, DANGER, dice=[2]).wounds() == 6
    table = table_of().do(RUN, DANGER, Result(success=False))
    assert (table.wounds(), table.refusal(DANGER)) == (5, Code.NOT_NOW)
    table = table_of(pg(), enemy(models=3, wounds=1)).end_turn()
    table.do(Use("run", "e1"), Use("run", "e1", choice="dangerous_ground"), dice=[1, 4, 1])
    assert table.unit("e1").models == 1


@pytest.mark.rule("MOVE-7")
def test_a_run_provokes_and_is_for_those_who_are_free_to_move():
    table = table_of(pg(traits={"fleet": 1})).do(RUN, Use("run", "ada", "e1"), dice=[3, 1])
    assert (table.engaged(), len(table.told(Kind.STOPPED))) == (["e1"], 1)
    for command in (RUN, JUMP):
        table = table_of(typed("jump")).engage()
        assert table.refusal(command) == Code.ENGAGED
        assert table.do(Evade("ada"), dice=[5]).refusal(command) == Code.BARRED


@pytest.mark.rule("MOVE-2")
def test_who_stays_off_upper_floors():
    kinds = ("infantry", "bulky", "jump", "jetbike", "vehicle", "bike", "monster", "walker")
    table = table_of(pg(), *(typed(kind, enemy, key=kind) for kind in kinds))
    below = table.view(player("ada")).modules[ID].downstairs
    assert [table.battle.units[key].profile for key in below] == ["bike", "monster", "walker"]


@pytest.mark.rule("MOVE-3")
def test_a_jump_is_the_move_and_leaves_none_for_the_charge():
    assert not table_of().offered("jump")
    assert table_of(typed("jump")).do(Move("ada")).refusal(JUMP) == Code.PHASE_PASSED
    table = table_of(typed("jump")).do(JUMP)
    assert table.refusal(Move("ada")) == Code.PHASE_PASSED
    table.do(Charge("ada", "e1", {"gap": 2}))
    assert [fact.name for fact in table.prompt.facts] == ["gap", "rubble"]
    assert table.do(dice=[2]).prompt.purpose == Purpose.HIT


@pytest.mark.rule("MOVE-3")
def test_a_jump_charge_ignores_terrain_and_lands_a_hit_before_the_fight():
    ada = typed("jump", strength=5, weapons=[blade(ap=3, strength=9, damage=3)])
    table = table_of(ada).do(Charge("ada", "e1", {"gap": 2}))
    assert "rubble" not in [fact.name for fact in table.prompt.facts]
    assert table.do(dice=[2], once=True).prompt.need.value == 3
    assert table.do(dice=[3], once=True).prompt.need.value == 4
    assert (table.do(dice=[3]).wounds("e1"), table.prompt.purpose) == (5, Purpose.HIT)
    table = table_of(ada, enemy(wounds=1, save=7)).do(Charge("ada", "e1", {"gap": 2}), dice=[2, 3])
    assert (table.unit("e1").alive, table.prompt) == (False, None)


@pytest.mark.rule("MOVE-4")
@pytest.mark.parametrize(("face", "need"), [(2, 3), (3, 6)])
def test_a_flying_monster_that_is_wounded_may_be_grounded_even_if_it_saves(face, need):
    table = Table(pg(), pg("bo"), enemies=[typed("flying_monster", enemy)], modules=[ID])
    table.shoot(dice=[6, 4, 6, face]).end_turn().shoot("bo")
    assert (table.wounds("e1"), table.prompt.need.value) == (6, need)
    assert table.do(CallOff()).end_turn().view().modules[ID].flying == ("e1",)


@pytest.mark.rule("MOVE-4")
def test_one_die_covers_an_attack_however_it_is_told():
    def shot():
        return table_of(pg(), typed("flying_monster", enemy)).shoot()

    assert shot().do(dice=[6, 1]).prompt is None
    assert shot().do(dice=[6, 4, 1, 3]).prompt is None
    table = shot().do(Result(success=True, damage=1), dice=[1])
    assert (table.conditions("e1"), table.prompt) == (["grounded"], None)
    assert shot().do(Result(success=True, damage=0), Answer(0)).prompt is None
    assert shot().do(Result(success=True, damage=0), Answer(1), dice=[1]).conditions("e1") == ["grounded"]


@pytest.mark.rule("MOVE-4")
def test_a_flying_monster_charges_aircraft_and_the_ground():
    table = table_of(typed("flying_monster"), typed("aircraft", enemy), enemy("grot"))
    assert table.do(Charge("ada", "e2"), CallOff(), Charge("ada", "e1", {"gap": 1}), dice=[1]).engaged()
    assert (table.prompt.need.value, table.view().modules[ID].flying) == (3, ("e1",))


@pytest.mark.rule("MOVE-5")
def test_only_a_six_hits_a_flyer_whatever_the_bonuses_and_the_odds_follow():
    ada = pg(ballistic_skill=2, weapons=[gun("heavy")])
    table = table_of(ada, typed("aircraft", enemy))
    assert table.refusal(Charge("ada", "e1")) == Code.BARRED
    attack = table.shoot().attack
    assert attack.to_hit.need.value == 6
    assert damage_odds(attack.to_hit, attack.to_harm)[1] == Fraction(1, 24)


@pytest.mark.rule("MOVE-5")
def test_taking_to_the_skies_swaps_air_and_ground_for_a_turn():
    enemies = (typed("aircraft", enemy), enemy("grot"))
    assert not table_of(pg(), *enemies).offered("to_the_skies")
    assert table_of(typed("jump"), *enemies).do(Move("ada")).refusal(SKIES) == Code.PHASE_PASSED
    table = table_of(typed("jetbike", weapons=[gun(), blade("lance")]), *enemies).do(SKIES)
    assert table.shoot().prompt.need.value == 3
    assert table.do(CallOff()).shoot(target="e2").prompt.need.value == 6
    assert table.do(CallOff()).refusal(Charge("ada", "e2")) == Code.BARRED
    table.do(Charge("ada", "e1", {"gap": 4}), dice=[4, 1])
    assert (table.wounds(), table.prompt.need.value, table.attack.to_harm.wound.value) == (5, 3, 4)
    assert table.miss().end_turn().conditions() == []


@pytest.mark.rule("MOVE-6")
def test_the_ground_and_the_air_are_out_of_each_others_reach():
    table = table_of(pg(weapons=[gun("torrent")]), typed("aircraft", enemy))
    assert table.refusal(Attack("ada", "gun", "e1")) == Code.BARRED
    assert table.refusal(Consolidate("ada", "e1")) == Code.BARRED
    assert table.do(Move("ada", ("e1",))).prompt is None
    assert table.end_turn().refusal(Charge("e1", "ada")) == Code.BARRED
    assert not table.offered("run")


@pytest.mark.rule("MOVE-7")
def test_automatic_jump_troops_keep_the_jump_for_the_charge():
    orc = typed("jump", enemy, weapons=[blade()])
    table = table_of(pg(), orc, skirmish=True, initiative=[1, 6])
    assert isinstance(table.prompt, Instruction)
    table.do(Choose(("ada",)), Result(success=True), seat=Seat(referee=True))
    assert table.prompt.rule == "jump_impact"


def test_a_hidden_enemys_run_is_its_masters_secret():
    table = table_of(pg(), enemy(traits={"agility": 5})).end_turn()
    assert (run_of(table), table.view(player("ada")).modules[ID].run) == (5, None)


@pytest.mark.django_db
class TestPages:
    def test_a_run_is_one_tap_and_its_path_is_told_afterwards(self):
        evening = Evening(typed("bike"), modules=[ID])
        page = evening.page(evening.ada).text
        assert all(text in page for text in (">Turbo<", "12&quot;", "It cannot go on upper floors."))
        evening.post(RUN, by=evening.ada)
        page = evening.page(evening.ada).text
        assert all(text in page for text in ("Ada runs", "It crossed dangerous ground", 'id="run-passes"'))
        evening.post(DANGER, by=evening.ada)
        assert 'data-ref="MOVE-1"' in evening.page(evening.ada).text

    def test_flyers_are_listed_and_jump_troops_are_offered_the_skies(self):
        evening = Evening(typed("jump"), enemies=[typed("flying_monster", enemy)], modules=[ID])
        page = evening.page(evening.ada).text
        assert all(text in page for text in ('id="flyers"', "Take to the skies", "Jump 12&quot;"))
        assert "It cannot go on upper floors." in evening.page(query="?unit=e1").text
        evening.post(SKIES, Charge("ada", "e1"), by=evening.ada)
        assert 'id="disorder"' in evening.page(evening.ada).text

    def test_with_the_module_off_there_is_no_trace(self):
        page = Evening(typed("bike"), enemies=[typed("aircraft", enemy)]).page().text
        assert not any(text in page for text in ('id="moves"', 'id="flyers"', "upper floors"))
