import pytest

from engine.data.commands import (
    Answer,
    Attack,
    CallOff,
    Charge,
    Choose,
    Mark,
    Measure,
    Overrule,
    Result,
    Seat,
    Use,
)
from engine.data.events import Kind
from engine.data.prompts import Initiative, Instruction
from engine.data.refusals import Code
from engine.modules.buildings.town import buildings
from tests.battles.evening import Evening
from tests.engine.table import Table, enemy, gun, pg, player

CANNON = gun(strength=8, damage=3)


def table(*party, modules=(), **more):
    """Building 1 is small, and 2 is medium."""
    return Table(*party, modules=["buildings", *modules], **more)


def put(unit, number=1, post="indoors"):
    return Use("place_in_building", unit, choice=f"{number}:{post}")


def on_the_walls(unit, number=1):
    return put(unit, number, "on_the_walls")


def do(rule, number=1, unit="ada"):
    return Use(rule, unit, choice=str(number))


def fire_at(number=1, unit="ada"):
    return Use("shoot_building", unit, weapon="gun", choice=str(number))


def damage(points, number=1):
    return Use("damage_building", "ada", choice=f"{number}:{points}")


def left(at):
    return [building.left for building in buildings(at.battle)]


@pytest.mark.rule("BUILD-1", "BUILD-5")
def test_the_mission_says_how_many_there_are_of_each_size():
    assert left(table()) == [10, 20]
    town = buildings(table(traits=[("small_buildings", 2), ("large_buildings", 1)]).battle)
    assert [(b.points, b.garrison, b.capacity) for b in town] == [(10, 1, 2)] * 2 + [(20, 2, 4), (30, 3, 6)]


@pytest.mark.rule("BUILD-1")
def test_it_holds_twice_its_garrison_and_the_dead_make_room():
    at = table(enemies=[enemy(), enemy()]).do(put("e1"), put("e2"))
    assert at.refusal(do("enter_building")) == Code.BARRED
    assert at.set_wounds("e2", 0).do(do("enter_building")).conditions() == ["indoors"]


@pytest.mark.rule("BUILD-1")
@pytest.mark.parametrize(("dice", "points"), [([1], 10), ([2, 3], 10), ([2, 4], 7)])
def test_it_is_hit_on_two_and_has_toughness_eight_and_no_save(dice, points):
    at = table(pg(weapons=[CANNON], ballistic_skill=6)).do(fire_at(), dice=dice)
    assert (left(at), at.prompt, at.values().weapons[0].shots_left) == ([points, 20], None, 2)
    assert at.refusal(Attack("ada", "gun", "e1")) == Code.PHASE_PASSED


@pytest.mark.rule("BUILD-1")
def test_a_weapons_dice_and_abilities_count():
    melta = gun("torrent", "melta 2", attacks="D3", damage="D3", strength=9)
    at = table(pg(weapons=[melta])).do(fire_at(), Measure({"half_range": 1}), dice=[2, 3, 3, 1, 3])
    assert left(at) == [2, 20]
    lethal = gun("lethal hits", "sustained hits 1", "twin-linked", "hazardous")
    at = table(pg(weapons=[lethal])).do(fire_at(), dice=[6, 1, 6, 1])
    assert (left(at), at.wounds()) == ([8, 20], 3)


@pytest.mark.rule("BUILD-1")
def test_real_dice_give_only_the_points_and_calling_off_spends_nothing():
    at = table(pg(weapons=[CANNON])).do(fire_at(), CallOff(), fire_at(), Result(success=True))
    assert at.prompt.choices == ("1", "2", "3")
    assert (left(at.do(Answer(2))), at.values().weapons[0].shots_left) == ([7, 20], 2)


@pytest.mark.rule("BUILD-1")
def test_nobody_shoots_their_own_building_or_while_engaged():
    assert table().do(on_the_walls("ada")).refusal(fire_at()) == Code.NOT_NOW
    assert table().engage().refusal(fire_at()) == Code.ENGAGED


@pytest.mark.rule("BUILD-2")
@pytest.mark.parametrize(
    ("points", "face", "alive"), [(5, 3, True), (5, 4, False), (6, 2, True), (6, 3, False)]
)
def test_debris_destroys_a_unit_more_easily_past_half(points, face, alive):
    at = table(enemies=[enemy(models=5)]).do(put("e1"), damage(points), dice=[face])
    assert at.unit("e1").alive == alive


@pytest.mark.rule("BUILD-2")
def test_debris_falls_once_for_an_attack_on_each_unit_inside():
    at = table(pg(weapons=[gun(attacks=2)]), enemies=[enemy(), enemy(), enemy()])
    at.do(put("e1"), on_the_walls("e2"), put("e3", 2))
    at.do(fire_at(), dice=[2, 2, 6, 6, 1, 4], seat=player("ada"))
    assert ([at.unit(key).alive for key in ("e1", "e2", "e3")], at.prompt) == ([True, False, True], None)
    assert [(event.unit, event.target, event.slain) for event in at.told(Kind.DAMAGED)] == [("ada", "e2", 1)]


@pytest.mark.rule("BUILD-2")
def test_a_character_takes_mortal_wounds_unless_the_house_says_otherwise():
    assert table().do(put("ada"), damage(1), dice=[4, 2]).wounds() == 4
    harsh = table(settings=[("debris_spares_characters", 0)])
    assert not harsh.do(put("ada"), damage(1), dice=[4]).unit().alive


@pytest.mark.rule("BUILD-2")
def test_at_nothing_it_falls_and_all_inside_die():
    at = table(pg(), pg("bo")).do(put("bo"), put("e1"), damage(10))
    assert [unit.key for unit in at.battle.on_table] == ["ada"]
    assert at.refusal(do("enter_building")) == at.refusal(fire_at()) == Code.NOT_NOW
    assert at.set_wounds("bo", 6).conditions("bo") == []


@pytest.mark.rule("BUILD-3")
def test_going_in_or_out_is_the_move():
    at = table().do(do("enter_building"))
    assert (at.conditions(), at.battle.turn.moved) == (["indoors"], True)
    assert at.refusal(do("leave_building")) == Code.PHASE_PASSED
    assert at.skip_to("ada").do(do("leave_building")).conditions() == []
    assert table().shoot().miss().refusal(do("enter_building")) == Code.PHASE_PASSED
    assert table().engage().refusal(do("enter_building")) == Code.ENGAGED


@pytest.mark.rule("BUILD-3")
def test_with_the_walls_manned_it_needs_a_free_one():
    at = table().do(on_the_walls("e1"), do("enter_building"), Answer(0))
    assert (at.conditions(), at.battle.turn.moved) == ([], False)
    assert at.do(do("enter_building"), Answer(1)).conditions() == ["indoors"]


@pytest.mark.rule("BUILD-3")
def test_only_the_garrison_mans_the_walls():
    at = table(pg(), pg("bo")).do(on_the_walls("bo"), put("ada"))
    assert at.refusal(do("man_the_walls")) == Code.BARRED
    assert at.do(put("bo"), do("man_the_walls")).conditions() == ["on_the_walls"]
    assert at.refusal(do("leave_the_walls")) == Code.PHASE_PASSED
    assert at.skip_to("ada").do(do("leave_the_walls")).conditions() == ["indoors"]


@pytest.mark.rule("BUILD-3")
def test_only_those_on_the_walls_shoot_out_or_are_shot_and_nobody_charges_through():
    for inside in ("ada", "e1"):
        assert table().do(put(inside)).refusal(Attack("ada", "gun", "e1")) == Code.BARRED
        manned = table().do(on_the_walls(inside))
        assert manned.refusal(Charge("ada", "e1")) == Code.BARRED
        assert manned.shoot(dice=[6, 6, 1]).wounds("e1") == 5


@pytest.mark.rule("BUILD-3")
def test_the_walls_give_both_covers_once_with_or_without_terrain_classes():
    alone = table(pg(ballistic_skill=2)).do(on_the_walls("e1")).shoot()
    both = table(pg(ballistic_skill=2), modules=["terrain_classes"])
    both.do(on_the_walls("e1"), Mark("e1", "half_hidden", on=True)).shoot(ground_feature=1)
    for at in (alone, both):
        assert (at.attack.to_hit.need.value, at.attack.to_harm.wound.value, at.attack.save.value) == (4, 5, 4)


@pytest.mark.rule("BUILD-4")
def test_enemies_in_one_building_fight_as_the_round_starts():
    at = table(pg(), pg("bo"), enemies=[enemy(), enemy(), enemy()])
    at.do(on_the_walls("ada", 2), put("e1", 2), put("e2", 2), put("e3")).end_round()
    assert (at.engaged(), at.conditions(), at.prompt.among) == (["e1", "e2"], ["indoors"], ("e1", "e2"))
    at.do(Choose(("e2",)), Result(success=True, damage=6))
    assert (at.prompt.strike.attacker, at.prompt.strike.target) == ("e1", "ada")
    assert isinstance(at.miss().prompt, Initiative)
    assert at.keep_initiative().fight(dice=[3, 4, 1]).wounds("e1") == 5


@pytest.mark.rule("BUILD-4")
def test_a_search_is_an_action_that_finds_an_objective_on_five():
    at = table(objectives=2)
    assert at.offered("search_building") == []
    at.do(put("ada")).use("search_building", dice=[4])
    assert at.refusal(Use("search_building", "ada")) == Code.NO_ACTION_LEFT
    at.skip_to("ada").use("search_building", dice=[5]).do(Choose(("objective2",)))
    assert [marker.taken_by for marker in at.battle.markers] == ["", "ada"]
    assert at.skip_to("ada").offered("search_building") == []
    at.do(put("ada", 2)).use("search_building", dice=[6])
    assert [marker.taken_by for marker in at.battle.markers] == ["ada", "ada"]


@pytest.mark.rule("BUILD-5")
def test_only_troops_on_foot_go_in_unless_the_master_allows_it():
    at = table(pg(traits={"unit_type": "bike"}))
    assert at.refusal(do("enter_building")) == Code.BARRED
    assert at.do(Overrule(do("enter_building"))).conditions() == ["indoors"]


@pytest.mark.rule("BUILD-5")
def test_whoever_is_in_charge_adds_and_corrects_buildings():
    add, at = Use("add_building", "ada", choice="large"), table()
    for ruling in (add, damage(1), put("ada")):
        assert at.refusal(ruling, seat=player("ada")) == Code.WRONG_SEAT
    at.do(add, damage(10), Use("correct_building", "ada", choice="1:4"), seat=Seat(referee=True))
    assert left(at) == [4, 20, 30]
    assert at.refusal(damage(5)) == at.refusal(put("ada", 4)) == Code.NOT_NOW
    assert at.do(*[add] * 17).refusal(add) == Code.NOT_NOW


@pytest.mark.rule("BUILD-5")
def test_in_a_skirmish_an_enemy_is_put_inside_and_then_fights_by_itself():
    at = table(skirmish=True).do(do("enter_building")).end_turn()
    assert isinstance(at.prompt, Instruction)
    at.do(put("e1"), seat=Seat(referee=True))
    while isinstance(at.prompt, Instruction):
        at.do(Choose())
    assert (at.prompt.strike.reaction, at.miss().prompt.strike.attacker) == ("close_quarters", "e1")


@pytest.mark.django_db
def test_the_pages_show_each_building_and_what_can_be_done_about_it():
    evening = Evening(pg(weapons=[CANNON]), modules=["buildings"])
    assert "Add a building" in evening.page().text
    assert "Manning the walls" in evening.page(query="?unit=e1").text
    page = evening.page(evening.ada, "?unit=ada").text
    assert "10/10 points" in page
    assert "Add a building" not in page
    assert "Where it is" not in page
    evening.post(do("enter_building"), by=evening.ada)
    evening.post(do("man_the_walls"), by=evening.ada)
    evening.post(fire_at(2), by=evening.ada)
    page = evening.page(evening.ada).text
    assert "Ada mans the walls of building 1" in page
    assert "3: 42%" in page
    evening.post(Result(success=True), by=evening.ada)
    assert "How many structure points" in evening.page(evening.ada).text
    evening.post(Answer(2), by=evening.ada)
    assert "17/20 points" in evening.page(evening.ada).text
