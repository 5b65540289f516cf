import pytest

from battles.pages.odds import odds_of
from engine.data.commands import Attack, Mark, Measure, Move, Overrule
from engine.data.refusals import Code
from engine.modules.terrain_classes import Ground, pace, verdict
from engine.modules.unit_types import UnitType
from tests.battles.evening import Evening
from tests.engine.table import Table, enemy, gun, pg

SOFT, HALF_HIDDEN = Mark("e1", "soft_cover", on=True), Mark("e1", "half_hidden", on=True)
INFANTRY, VEHICLE, AIRCRAFT = UnitType.INFANTRY, UnitType.VEHICLE, UnitType.AIRCRAFT


def table(ada=None, **orc):
    return Table(ada or pg(), enemies=[enemy(**orc)], modules=["terrain_classes"])


def needs(at):
    return at.attack.to_hit.need.value, at.attack.to_harm.wound.value, at.attack.save.value


@pytest.mark.rule("GROUND-1", "GROUND-3")
@pytest.mark.parametrize(
    ("ground", "paces"),
    [
        (Ground.OPEN, [5, 5, 5]),
        (Ground.SMALL, [5, 5, 5]),
        (Ground.ROAD, [7, 7, 5]),
        (Ground.POOR, [2.5, 2.5, 5]),
        (Ground.INSUBSTANTIAL, [2.5, 5, 5]),
        (Ground.SUBSTANTIAL, [2.5, 5, 5]),
        (Ground.SOLID, [0, 0, 5]),
        (Ground.STEEP, [0, 0, 5]),
        (Ground.BARRIER, [0, 0, 5]),
    ],
)
def test_each_ground_is_open_tough_or_impassable_for_each_type(ground, paces):
    assert [pace(kind, ground, 5) for kind in (INFANTRY, VEHICLE, AIRCRAFT)] == paces


@pytest.mark.rule("GROUND-2")
def test_soft_cover_is_harder_to_hit_and_a_half_hidden_target_to_wound():
    assert needs(table().do(SOFT).shoot()) == (5, 4, 4)
    assert needs(table().do(HALF_HIDDEN).shoot()) == (3, 5, 4)


@pytest.mark.rule("GROUND-2")
def test_both_stop_at_six():
    assert needs(table(pg(ballistic_skill=5), toughness=8).do(SOFT, HALF_HIDDEN).shoot()) == (6, 6, 4)


@pytest.mark.rule("GROUND-2")
def test_soft_cover_counts_once():
    assert needs(table(pg(ballistic_skill=2)).do(SOFT).shoot(ground_feature=1)) == (4, 4, 4)


@pytest.mark.rule("GROUND-2")
def test_cover_does_nothing_in_melee_or_against_a_weapon_that_ignores_it():
    assert needs(table().do(SOFT, HALF_HIDDEN).engage().fight()) == (3, 4, 4)
    flamer = table(pg(weapons=[gun("ignores cover")])).do(SOFT, HALF_HIDDEN)
    assert needs(flamer.shoot(ground_feature=1)) == (3, 4, 4)


@pytest.mark.rule("GROUND-2")
def test_the_odds_and_the_dice_follow_the_cover():
    at = table(save=7).do(HALF_HIDDEN).shoot(ground_feature=3)
    assert odds_of(at.attack, 1).bars[1].chance == "11%"
    assert at.do(dice=[5, 4]).wounds("e1") == 6


@pytest.mark.rule("GROUND-3")
@pytest.mark.parametrize(
    ("depths", "reason"),
    [
        ({Ground.SMALL: 12}, "ground_clear"),
        ({Ground.INSUBSTANTIAL: 6}, "ground_veiled"),
        ({Ground.INSUBSTANTIAL: 6.5}, "ground_too_deep"),
        ({Ground.SUBSTANTIAL: 4}, "ground_veiled"),
        ({Ground.SUBSTANTIAL: 4.5}, "ground_too_deep"),
        ({Ground.SOLID: 0.1}, "ground_solid"),
    ],
)
def test_a_feature_veils_or_blocks_by_its_depth(depths, reason):
    assert verdict(INFANTRY, INFANTRY, depths).reason == reason


@pytest.mark.rule("GROUND-3")
def test_only_infantry_inside_is_hidden_and_only_from_aircraft():
    pairs = (AIRCRAFT, INFANTRY), (AIRCRAFT, VEHICLE), (VEHICLE, INFANTRY)
    assert [verdict(*pair, {}, inside=True).blocked for pair in pairs] == [True, False, False]
    pilot = table(pg(traits={"unit_type": "aircraft"}))
    assert pilot.refusal(Attack("ada", "gun", "e1", {"ground_inside": 1})) == Code.BARRED
    assert [fact.name for fact in table().shoot().prompt.facts] == ["ground_feature"]


@pytest.mark.rule("GROUND-4")
@pytest.mark.parametrize("feature", [2, 4, 5])
def test_a_blocked_shot_needs_the_master(feature):
    shot = Attack("ada", "gun", "e1", {"ground_feature": feature})
    assert table().refusal(shot) == Code.BARRED
    assert table().do(Overrule(shot), dice=[6, 6, 1]).wounds("e1") == 5


@pytest.mark.rule("GROUND-4")
def test_a_feature_stays_in_the_line_until_somebody_moves():
    at = table().shoot(ground_feature=1).miss().skip_to("ada").shoot()
    assert needs(at) == (5, 4, 4)
    assert needs(at.miss().skip_to("ada").do(Move("ada")).shoot()) == (3, 4, 4)


@pytest.mark.django_db
def test_the_cards_give_the_distances_and_the_verdict():
    evening = Evening(pg(move=5), modules=["terrain_classes"])
    page = evening.page(evening.ada).text
    assert "<b>7&quot;</b> · roads" in page
    assert "<b>2.5&quot;</b> · poor ground, insubstantial features" in page
    evening.post(Attack("ada", "gun", "e1"), Measure({"ground_feature": 1}), by=evening.ada)
    assert "Orc 1 has soft cover" in evening.page(evening.ada).text
    evening.post(Measure({"ground_feature": 5}), by=evening.ada)
    assert "Ada cannot see Orc 1 behind a solid feature." in evening.page(evening.ada).text
