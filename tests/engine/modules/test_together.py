"""Where modules meet each other, the volley, Reroll and the pages that they share."""

import pytest
from django.urls import reverse
from django.utils import translation

from battles import screens
from campaign.history.moments import turning_points
from engine.core.modules import MODULES
from engine.data.commands import (
    MASTER,
    Answer,
    Attack,
    Charge,
    Consolidate,
    EndBattle,
    EndTurn,
    Faces,
    Mark,
    Measure,
    Move,
    Result,
    Score,
    ServerRoll,
    Use,
)
from engine.data.goals import Goal, GoalKind, Task
from engine.data.refusals import Code
from engine.views.events import view_event
from rulebook.families import families
from tests.battles.evening import Evening, client_of
from tests.engine.table import Table, enemy, gun, pg


def place(unit, post="indoors"):
    return Use("place_in_building", unit, choice=f"1:{post}")


def shared_screen(evening):
    evening.battle.refresh_from_db()
    with translation.override("en"):
        return screens.shared(evening.battle).whole()


def test_modules_are_listed_family_by_family():
    assert list(MODULES) == [id_ for family in families() for id_ in family.modules]


@pytest.mark.rule("BUILD-3")
@pytest.mark.parametrize("inside", ["ada", "e1"])
def test_no_blow_passes_through_a_wall(inside):
    table = Table(modules=["buildings"]).do(place(inside, "on_the_walls"))
    assert table.refusal(Consolidate("ada", "e1")) == Code.BARRED
    assert table.do(Move("ada", ("e1",))).prompt is None


@pytest.mark.rule("BUILD-3")
def test_units_that_the_table_says_are_engaged_fight_despite_a_wall():
    table = Table(modules=["buildings"]).do(place("e1")).engage()
    assert table.fight(dice=[6, 6, 1]).wounds("e1") == 5


@pytest.mark.rule("MOVE-7")
@pytest.mark.parametrize("rule", ["run", "jump", "to_the_skies"])
def test_nobody_runs_or_flies_indoors(rule):
    jumper, plane = pg(traits={"unit_type": "jump"}), enemy(traits={"unit_type": "aircraft"})
    table = Table(jumper, enemies=[plane], modules=["open_movement", "buildings"])
    assert table.offered(rule)
    assert table.do(place("ada")).refusal(Use(rule, "ada")) == Code.BARRED


def activated(*party):
    return Table(*party, modules=["buildings", "battlegroups"], initiative=[6, 1]).do(Answer(0))


@pytest.mark.rule("GROUP-4")
def test_a_unit_may_move_after_shooting_at_a_building():
    shot = Use("shoot_building", "ada", weapon="gun", choice="1"), Result(success=False)
    assert activated().do(*shot).offered("late_move")
    steady = activated(pg(weapons=[gun("heavy")])).do(shot[0], Measure({"stationary": 1}), shot[1])
    assert not steady.offered("late_move")


@pytest.mark.rule("BUILD-3")
def test_the_move_after_shooting_may_go_indoors_but_not_to_the_walls():
    table = activated().shoot().miss().do(Use("enter_building", "ada", choice="1"))
    assert "indoors" in table.conditions()
    assert not table.offered("late_move") + table.offered("man_the_walls")
    assert not Table(modules=["buildings"]).shoot().miss().offered("enter_building")


@pytest.mark.rule("GROUP-4")
@pytest.mark.parametrize(("face", "left"), [(5, 6), (4, 5)])
def test_countermeasures_may_stop_the_hit_of_a_jump(face, left):
    jumper, shielded = pg(traits={"unit_type": "jump"}), enemy(traits={"countermeasures": "5"})
    table = Table(jumper, enemies=[shielded], modules=["open_movement", "battlegroups"], initiative=[6, 1])
    table.do(Answer(0), Charge("ada", "e1"), Result(success=True), dice=[6, 1, face], once=True)
    assert table.wounds("e1") == left


def assault_with_reserves(*placing):
    table = Table(modules=["open_assault", "reserves"], initiative=())
    return table.do(*placing, Answer(0), dice=[6, 1])


@pytest.mark.rule("ASSAULT-2")
def test_a_unit_that_has_just_come_on_charges_in_disorder_unless_told_otherwise():
    table = assault_with_reserves(Use("deployment", "ada", choice="readied")).do(Answer(1))
    assert table.offered("intervention")
    assert table.do(Charge("ada", "e1")).prompt.count == 2
    assert table.do(Measure({"charge_from_reserve": 0})).prompt.count == 0


@pytest.mark.rule("ASSAULT-4")
def test_a_character_that_was_deployed_cannot_deep_strike():
    table = assault_with_reserves()
    assert not table.offered("intervention")
    assert table.do(Charge("ada", "e1")).prompt.count == 0


@pytest.mark.rule("GROUND-2")
@pytest.mark.parametrize(("other", "marked"), [("height_sight", True), ("terrain_classes", False)])
def test_one_model_is_marked_in_cover_only_where_that_changes_its_save(other, marked):
    table = Table(enemies=[enemy(models=3)], modules=["nearest_first", other]).shoot()
    assert ("cover" in table.view().modules["nearest_first"].marks) == marked


@pytest.mark.rule("BUILD-2")
@pytest.mark.parametrize(("dice", "pointless"), [([3], True), ([6], False)])
def test_reroll_knows_that_a_high_face_brings_debris(dice, pointless):
    table = Table(modules=["buildings"]).do(place("ada"), Use("damage_building", "ada", choice="1:1"))
    options = table.do(dice=dice, once=True).options()
    [reroll] = [one for one in options if getattr(one.command, "rule", "") == "reroll"]
    assert reroll.adds_nothing == pointless


@pytest.mark.rule("SCORE-1")
def test_the_chronicle_has_the_final_game_points_and_follows_a_late_ruling():
    goals = [Goal("main", "Main", 3, primary=True), Goal("side", "Side", 1)]
    table = Table(modules=["open_missions"], goals=goals, initiative=()).do(Answer(0), dice=[6, 1])
    table.do(EndBattle()).do(Score("side", done=True))
    with translation.override("en"):
        [(_round, moments)] = turning_points([view_event(table.battle, MASTER, one) for one in table.events])
    assert [one.text for one in moments if "Game points" in one.text] == [
        "Game points: squad 0, enemy 5",
        "Game points: squad 2, enemy 3",
    ]


@pytest.mark.django_db
class TestPages:
    def test_a_volley_leaves_out_whoever_cannot_be_shot(self):
        evening = Evening(enemies=[enemy(), enemy()], modules=["buildings"])
        evening.play(place("ada"), EndTurn("ada"), EndTurn("bo"))
        plans = [plan for one in evening.region("row")["row"].enemies for plan in one.plans]
        assert [[choice.who.key for choice in plan.choices] for plan in plans if plan.verb == "shoot"] == [
            ["bo"]
        ] * 2

    @pytest.mark.parametrize("modules", [[], ["terrain_classes"]])
    def test_half_hidden_explains_what_it_does_in_this_battle(self, modules):
        evening = Evening(modules=modules)
        evening.play(Mark("ada", "half_hidden", on=True))
        text = evening.page(evening.ada).text
        assert ("+1 to save against shooting" in text) == (not modules)
        assert ("the wound roll of a shot needs 1 more" in text) == bool(modules)

    def test_a_shot_at_a_building_does_damage_or_none(self):
        page = Evening(modules=["buildings"]).post(Use("shoot_building", "ada", weapon="gun", choice="1"))
        assert [button.label for button in page.context["asking"].results] == ["No damage", "Damage"]

    def test_a_blocked_shot_shows_no_numbers_on_any_screen(self):
        evening = Evening(modules=["terrain_classes"])
        evening.play(Attack("ada", "gun", "e1"), Measure({"ground_feature": 5}))
        for text in (evening.page(evening.ada).text, evening.page(evening.bo).text, shared_screen(evening)):
            assert "No line of sight." in text
            assert not any(f'id="{part}"' in text for part in ("figures", "odds", "roll", "faces"))

    def test_objectives_that_give_points_share_the_row_of_those_to_hold(self):
        goal = Goal("side", "Side", 1, task=Task(GoalKind.HOLD, objective=1, rounds=2))
        table = {"goals": [goal], "objectives": 1, "traits": [("open_primary", "bases")]}
        evening = Evening(modules=["open_missions"], initiative=False, **table)
        evening.play(Answer(0))
        evening.play(ServerRoll(), dice=[6, 5, 1])
        page = evening.page(evening.ada)
        assert [button.label for button in page.context["turn"].holds] == list("12345")
        assert page.text.count("Next to objective") == 1

    def test_the_shared_screen_lists_the_groups_once_and_says_what_is_asked(self):
        evening = Evening(modules=["battlegroups"], initiative=False)
        evening.play(Faces((6,), "ada"), Faces((1,), "e1"), Answer(0))
        text = shared_screen(evening)
        assert text.count('id="battlegroups"') == 1
        assert evening.region("card")["asking"]["text"] in text

    @pytest.mark.parametrize("modules", [[], ["battlegroups"]])
    def test_an_improvised_enemy_is_asked_for_the_values_of_modules_in_play(self, modules):
        evening = Evening(modules=modules, initiative=False)
        client, url = client_of(evening.master.user), reverse("battles:newcomer", args=[evening.battle.pk])
        assert ("Values for modules" in client.get(url).text) == bool(modules)
        stats = ["move", "strength", "toughness", "wounds", "melee_skill", "ballistic_skill", "save"]
        typed = dict.fromkeys(stats, "4") | {"key": "k", "role": "enemy", "name": "Tank", "models": "1"}
        gun = {"weapon-name": "Gun", "weapon-range": "24", "weapon-trait_move_and_fire": "4"}
        client.post(url, typed | gun | {"trait_countermeasures": "5"})
        tank = evening.state.units["e2"]
        wanted = (("countermeasures", "5"), ("move_and_fire", "4")) if modules else ()
        assert tank.traits + tank.weapons[0].traits == wanted
