import pytest

from battles.pages.odds import odds_of
from engine.core.modules import clash
from engine.data.commands import Attack, CallOff, Faces, Measure, Move, Overrule, Result, ServerRoll, Use
from engine.data.events import Kind
from engine.data.refusals import Code
from engine.modules.height_sight import Figure, Terrain, figure, verdict
from tests.battles.evening import Evening
from tests.engine.table import Table, enemy, gun, pg, player

BO_BETWEEN = {"sight_between:bo": 1}
DEEP_RUINS = {"sight_terrain": 4}
ANYWAY = Use("height_sight", "ada")


def typed(kind):
    return {"unit_type": kind}


def table(ada="infantry", bo="infantry", orc="infantry", weapons=None):
    party = pg("ada", traits=typed(ada), weapons=weapons), pg("bo", traits=typed(bo))
    return Table(*party, enemies=[enemy(save=7, traits=typed(orc))], modules=["height_sight"])


def said(at, facts):
    return at.do(Attack("ada", "gun", "e1"), Measure(facts)).view().modules["height_sight"].verdict


@pytest.mark.rule("SIGHT-1")
@pytest.mark.parametrize(
    ("kind", "height"),
    [
        *{"swarm": 1, "infantry": 2, "jump": 2, "bulky": 3, "bike": 3, "jetbike": 3}.items(),
        *{"monster": 4, "walker": 4, "vehicle": 5, "colossal": 6}.items(),
    ],
)
def test_each_type_has_its_height_and_each_floor_adds_three(kind, height):
    battle = table(kind).battle
    assert [figure(battle, battle.units["ada"], floor).height for floor in (0, 2)] == [height, height + 6]


@pytest.mark.rule("SIGHT-1")
def test_a_sheet_may_give_its_own_height():
    battle = Table(pg(traits={"sight_height": 5}), modules=["height_sight"]).battle
    assert figure(battle, battle.units["ada"]).height == 5


@pytest.mark.rule("SIGHT-1", "SIGHT-2")
@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        (BO_BETWEEN, "sight_hidden"),
        (BO_BETWEEN | {"sight_floor:e1": 1}, "sight_screened"),
        (BO_BETWEEN | {"sight_floor:ada": 2}, "sight_overlooked"),
        ({"sight_between:bo": 2, "sight_floor:e1": 1}, "sight_hidden"),
    ],
)
def test_floors_raise_the_shooter_the_target_and_those_between(facts, reason):
    assert said(table(bo="walker"), facts).reason == reason


@pytest.mark.rule("SIGHT-2")
@pytest.mark.parametrize(
    ("shooter", "between", "target", "blocked", "cover"),
    [
        (2, 1, 6, False, True),
        (2, 3, 2, False, True),
        (2, 4, 2, True, True),
        (6, 4, 2, True, True),
        (6, 3, 1, False, False),
    ],
)
def test_a_unit_in_the_line_screens_hides_or_is_overlooked(shooter, between, target, blocked, cover):
    found = verdict(Figure("a", shooter), Figure("b", target), [Figure("c", between)], {})
    assert (found.blocked, found.cover, found.by) == (blocked, cover, ("c",) if cover else ())


@pytest.mark.rule("SIGHT-2")
def test_the_cover_save_ignores_ap_and_reaches_the_dice_and_the_odds():
    at = table(weapons=[gun(ap=3)]).shoot()
    assert odds_of(at.attack, 1).bars[1].chance == "33%"
    at.do(Measure(BO_BETWEEN))
    assert (at.attack.save.value, at.attack.save.modifiers[0].rule) == (5, "sight_screened")
    assert odds_of(at.attack, 1).bars[1].chance == "22%"
    assert at.do(dice=[3, 4, 5]).wounds("e1") == 6


@pytest.mark.rule("SIGHT-2")
def test_a_weapon_that_ignores_cover_denies_the_save():
    assert table(weapons=[gun("ignores cover")]).shoot(**BO_BETWEEN).attack.save.value == 7


@pytest.mark.rule("SIGHT-3")
@pytest.mark.parametrize(
    ("types", "reason"),
    [
        ({"bo": "aircraft"}, "sight_overlooked"),
        ({"ada": "aircraft", "bo": "colossal", "orc": "swarm"}, "sight_overlooked"),
        ({"bo": "colossal", "orc": "flying_monster"}, "sight_screened"),
    ],
)
def test_a_flyer_blocks_nothing_and_looks_down_on_the_rest(types, reason):
    assert said(table(**types), BO_BETWEEN).reason == reason


@pytest.mark.rule("SIGHT-4")
@pytest.mark.parametrize(
    ("kind", "density"), [(Terrain.WOODS, 6), (Terrain.RUINS, 3), (Terrain.IMPASSABLE, 0)]
)
def test_sight_goes_as_deep_as_the_density(kind, density):
    ends = Figure("a", 2), Figure("b", 2)
    assert [verdict(*ends, [], {kind: density + over}).blocked for over in (0, 0.5)] == [False, True]


@pytest.mark.rule("SIGHT-4")
def test_the_answers_at_a_table_are_the_thresholds():
    blocked = [said(table(), {"sight_terrain": n}).blocked for n in range(6)]
    assert blocked == [False, False, True, False, True, True]


@pytest.mark.rule("SIGHT-5")
def test_a_blocked_shot_is_an_objection_that_the_master_may_overrule():
    shot = Attack("ada", "gun", "e1", DEEP_RUINS)
    assert table().refusal(shot) == Code.BARRED
    assert table().do(Overrule(shot), dice=[3, 4]).wounds("e1") == 5


@pytest.mark.rule("SIGHT-5")
def test_an_open_shot_found_blocked_takes_no_dice_until_it_is_corrected_or_allowed():
    at = table().shoot().do(Measure(DEEP_RUINS))
    assert at.refusal(Faces((6,))) == Code.BAD_FACES
    assert at.refusal(Result(success=True, damage=1)) == Code.NOT_ASKED
    assert at.refusal(ANYWAY, seat=player("ada")) == Code.BARRED
    assert at.do(Measure({"sight_terrain": 3})).prompt.count == 1
    assert at.do(Measure(DEEP_RUINS), Overrule(ANYWAY), dice=[3, 4]).wounds("e1") == 5


@pytest.mark.rule("SIGHT-5")
@pytest.mark.parametrize("ending", [CallOff(), ServerRoll()])
def test_a_blocked_shot_spends_nothing_and_can_be_named_afresh(ending):
    at = table().shoot().do(Measure(DEEP_RUINS), ending)
    assert [event.rule for event in at.told(Kind.NOTED)] == ["sight_too_deep"]
    assert at.values().weapons[0].shots_left == 3
    assert at.shoot(dice=[3, 4]).wounds("e1") == 5


@pytest.mark.rule("SIGHT-5")
def test_what_was_said_holds_both_ways_until_either_moves():
    at = table().shoot(**BO_BETWEEN).miss().skip_to("e1").shoot("e1", "ada")
    assert at.view().modules["height_sight"].verdict.by == ("bo",)
    at.do(CallOff(), Move("e1")).shoot("e1", "ada")
    assert not at.view().modules["height_sight"].verdict.cover


@pytest.mark.rule("SIGHT-5")
def test_a_line_is_forgotten_when_its_target_moves_but_a_floor_is_kept():
    at = table().shoot(**BO_BETWEEN, **{"sight_floor:e1": 1}).miss().skip_to("e1").do(Move("e1"))
    facts = at.skip_to("ada").shoot().prompt.facts
    assert {fact.key: fact.value for fact in facts if fact.value} == {"sight_floor:e1": 1}


@pytest.mark.rule("SIGHT-5")
def test_nothing_is_asked_of_engaged_units():
    assert table().engage().fight().prompt.facts == ()
    assert table(weapons=[gun("pistol")]).engage().shoot().prompt.facts == ()


def test_it_clashes_with_terrain_classes():
    assert clash(["height_sight", "buildings", "terrain_classes"]) == ("height_sight", "terrain_classes")


@pytest.mark.django_db
def test_the_card_gives_the_verdict_and_only_the_master_may_go_past_it():
    evening = Evening(pg("ada"), pg("bo", traits=typed("walker")), modules=["height_sight"])
    evening.post(Attack("ada", "gun", "e1"), by=evening.ada)
    assert "Nothing is in the way." in evening.page(evening.ada).text
    evening.post(Measure(BO_BETWEEN), by=evening.ada)
    page = evening.page(evening.ada).text
    assert "Ada cannot see Orc 1 behind Bo" in page
    assert "Missed" not in page
    assert "shoot anyway" not in page
    assert "shoot anyway" in evening.page().text
    evening.post(Overrule(ANYWAY))
    assert "Missed" in evening.page(evening.ada).text
