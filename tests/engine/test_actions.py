import pytest

from engine.data.commands import Answer, Attack, Charge, Correct, Move, Near, Result, Use
from engine.data.refusals import Code
from tests.engine.table import Table, enemy, gun, pg

SHOT = Attack("ada", "gun", "e1")


def shots(table, unit="ada"):
    return [weapon.shots_left for weapon in table.values(unit).weapons if weapon.range]


@pytest.mark.rule("ACT-1")
def test_interacting_activates_an_objective_or_opens_a_crate_once():
    table = Table(objectives=1, crates=1).use("interact", target="objective1")
    table.end_round().use("interact", target="crate1").end_round()
    assert [marker.taken_by for marker in table.battle.markers] == ["ada", "ada"]
    assert table.offered("interact") == [Use("interact", "ada")]


@pytest.mark.rule("ACT-8")
def test_an_enemy_may_take_an_objective_back_but_opens_no_crate():
    table = Table(objectives=1, crates=1).use("interact", target="objective1").end_turn()
    assert [use.target for use in table.offered("interact")] == ["objective1", ""]
    assert table.use("interact", "e1", "objective1").battle.marker("objective1").taken_by == "e1"


@pytest.mark.rule("ACT-8")
def test_enemies_do_not_escort():
    assert Table(enemies=[enemy(), enemy()]).end_turn().offered("escort") == []


@pytest.mark.rule("ACT-2")
def test_cover_costs_the_turn_and_gives_one_extra_action():
    table = Table().use("shelter")
    assert {table.refusal(late) for late in (Move("ada"), SHOT, Charge("ada", "e1"))} == {Code.PHASE_PASSED}
    assert table.refusal(Use("carry", "ada")) == Code.NO_ACTION_LEFT
    assert table.use("interact").refusal(Use("interact", "ada")) == Code.NO_ACTION_LEFT


@pytest.mark.rule("ACT-2")
def test_the_extra_action_may_be_reloading_or_healing():
    table = Table(pg("ada", "medic")).shoot(dice=[1]).end_round().set_wounds("ada", 1).use("shelter")
    assert (len(table.offered("reload")), len(table.offered("heal"))) == (1, 1)


@pytest.mark.rule("ACT-2")
def test_cover_lasts_until_the_units_next_turn_across_a_change_of_initiative():
    table = Table(objectives=1).do(Near("ada", "objective1", on=True)).use("shelter").end_turn()
    assert table.refusal(Attack("e1", "gun", "ada")) == Code.BARRED
    assert table.end_turn().do(dice=[1]).refusal(Attack("e1", "gun", "ada")) == Code.BARRED
    assert table.end_turn().conditions() == []


@pytest.mark.rule("ACT-2")
def test_a_charge_reaches_a_unit_in_cover_and_ends_it():
    table = Table().use("shelter").end_turn().do(Charge("e1", "ada"), Result(success=True))
    assert (table.engaged(), table.conditions()) == (["e1"], [])
    assert Table().engage().refusal(Use("shelter", "ada")) == Code.ENGAGED


@pytest.mark.rule("ACT-2")
def test_a_grenade_reaches_a_unit_in_cover():
    table = Table().end_turn().use("shelter", "e1").end_turn()
    assert table.use("grenade", target="e1", dice=[4]).wounds("e1") == 5


@pytest.mark.rule("ACT-3")
def test_a_weapon_is_empty_after_three_shooting_phases_but_an_enemys_never_is():
    table = Table(pg(weapons=[gun(attacks=2), gun(key="spare")]))
    for _ in range(3):
        table.shoot(dice=[1, 1]).end_turn().shoot("e1", "ada", dice=[1]).end_turn()
    assert (table.refusal(SHOT), shots(table)) == (Code.NO_AMMUNITION, [0, 3])
    assert table.use("reload", weapon="gun").shoot(dice=[1, 1]).end_turn().shoot("e1", "ada").prompt


@pytest.mark.rule("ACT-3")
def test_a_reaction_shot_counts():
    table = Table().end_turn().shoot("e1", "ada", dice=[3, 4, 1])
    assert shots(table.use("counterattack", "ada", "e1", "gun", dice=[1])) == [2]


@pytest.mark.rule("ACT-4")
def test_a_second_reload_of_one_weapon_needs_ammunition_nearby():
    table = Table(pg(weapons=[gun(), gun(key="spare")]))
    table.shoot(dice=[1]).end_round().use("reload", weapon="gun").shoot(dice=[1]).end_round()
    assert shots(table.use("reload", weapon="gun").do(Answer(0))) == [2, 3]
    assert shots(table.use("reload", weapon="gun").do(Answer(1))) == [3, 3]
    table.shoot(weapon="spare", dice=[1]).end_round()
    assert table.use("reload", weapon="spare").prompt is None


@pytest.mark.rule("ACT-5", "SHOCK-1")
@pytest.mark.parametrize(
    ("full", "left", "healed"),
    [(3, 1, 2), (5, 2, 4), (5, 4, 5), (7, 3, 6), (7, 1, 4), (7, 4, 7)],
)
def test_healing_restores_half_rounded_down_and_lifts_shock(full, left, healed):
    table = Table(pg("ada", "medic"), pg("bruno", wounds=full)).set_wounds("bruno", left)
    assert bool(table.unit("bruno").shock) == (left * 2 < full)
    table.use("heal", target="bruno")
    assert (table.wounds("bruno"), table.unit("bruno").shock) == (healed, ())


@pytest.mark.rule("ACT-5")
def test_only_a_medic_heals_and_never_the_dead():
    table = Table(pg("ada", "medic"), pg("bruno"), pg("carla"))
    table.set_wounds("ada", 5).set_wounds("bruno", 5).set_wounds("carla", 0).set_wounds("e1", 5)
    assert [use.target for use in table.offered("heal")] == ["ada", "bruno"]
    assert table.end_turn().offered("heal") == []


@pytest.mark.rule("ACT-6")
def test_a_carrier_may_move_and_shoot_but_not_charge_fight_or_act():
    table = Table().use("carry").do(Move("ada")).shoot(dice=[1])
    assert table.refusal(Charge("ada", "e1")) == Code.BARRED
    assert table.end_round().refusal(Use("interact", "ada")) == Code.BARRED
    assert table.use("drop").do(Charge("ada", "e1")).prompt
    assert Table().use("carry").engage().refusal(Attack("ada", "blade", "e1")) == Code.BARRED


@pytest.mark.rule("ACT-6")
def test_an_engaged_carrier_drops_the_object_as_its_next_turn_starts():
    table = Table().use("carry").end_turn().engage()
    assert table.conditions() == ["carrying"]
    assert table.skip_to("ada").conditions() == []


def escorting():
    return Table(pg("ada", move=4), pg("bruno", move=7)).use("escort", target="bruno")


@pytest.mark.rule("ACT-7")
def test_two_characters_move_on_the_later_initiative_at_the_slower_speed():
    table = escorting()
    assert table.refusal(Move("ada")) == Code.BARRED
    table.end_turn().use("escort", "bruno", "ada")
    assert table.view().turn.inches == 4
    assert table.do(Move("bruno")).refusal(Charge("bruno", "e1")) == Code.BARRED
    assert table.end_round().do(Move("ada")).end_turn().view().turn.inches == 7


@pytest.mark.rule("ACT-7")
def test_when_one_is_engaged_so_is_the_other():
    table = escorting().end_turn().use("escort", "bruno", "ada").do(Move("bruno", ("e1",)), dice=[3, 1])
    assert table.engaged("e1") == ["bruno", "ada"]
    assert table.refusal(Attack("bruno", "blade", "e1")) == Code.BARRED


@pytest.mark.rule("ACT-7", "ACT-9")
def test_an_ally_agrees_for_free_and_gives_up_its_own_move():
    table = Table(allies=[enemy("guide", move=3)]).use("escort", target="guide")
    assert table.view().turn.inches == 3
    assert table.do(Move("ada")).end_turn().refusal(Move("guide")) == Code.BARRED
    assert table.skip_to("guide").do(Move("guide")).battle.turn.moved


def test_a_reload_asked_of_a_unit_that_then_dies_is_dropped():
    table = Table(pg("ada"), pg("bruno")).do(Correct("shots_left", 0, "ada", "gun"))
    table.do(Correct("reloaded", 1, "ada", "gun")).use("reload", weapon="gun").set_wounds("ada", 0)
    assert (table.prompt, table.acting) == (None, "bruno")
