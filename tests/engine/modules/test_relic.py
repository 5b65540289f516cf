import pytest
from django.utils.html import strip_tags

from engine.data.commands import Answer, Charge, Correct, EndTurn, ServerRoll, Use
from tests.battles.evening import Evening
from tests.engine.modules.test_open_missions import MAIN, table
from tests.engine.table import enemy, pg

JUMPS = {"unit_type": "jump"}


def evening_with(carrier, *modules):
    relic = {"traits": [("open_primary", "relic")], "goals": [MAIN]}
    evening = Evening(carrier, pg("bo"), modules=["open_missions", *modules], initiative=False, **relic)
    evening.play(Answer(0), ServerRoll(), dice=[6, 5, 4])
    return evening


@pytest.mark.rule("SCORE-4", "MOVE-7")
@pytest.mark.parametrize("carrying", [False, True])
def test_the_carrier_has_no_jump_for_its_charge(carrying):
    at = table(pg(traits=JUMPS), primary="relic", modules=["open_movement"])
    (at.use("take_relic") if carrying else at).do(Charge("ada", "e1"))
    assert ("jump_charge" in [fact.name for fact in at.prompt.facts]) != carrying


@pytest.mark.rule("SCORE-4", "ASSAULT-1")
@pytest.mark.parametrize(("carrying", "inches"), [(False, 12), (True, 6)])
def test_the_carrier_charges_no_further_than_it_moves(carrying, inches):
    at = table(pg("ada", "berserker"), primary="relic", modules=["open_assault"])
    (at.use("take_relic") if carrying else at).do(Charge("ada", "e1"))
    assert at.view().prompt.charge.longest == inches


@pytest.mark.rule("SCORE-4", "ASSAULT-4")
def test_the_carrier_does_not_intervene():
    at = table(enemies=[enemy()], primary="relic", modules=["open_assault"]).end_turn()
    assert at.offered("intervention")
    assert not at.use("take_relic", "e1").skip_to("e1").offered("intervention")


@pytest.mark.django_db
@pytest.mark.rule("SCORE-4", "GROUND-1")
def test_the_carrier_gains_nothing_from_a_road_and_jumps_over_nothing():
    def paces(evening):
        return strip_tags(
            evening.page(evening.ada).text.partition('id="paces"')[2].partition("</details>")[0]
        )

    walking, jumping = (evening_with(pg(traits=kind), "terrain_classes") for kind in (None, JUMPS))
    assert ("8" in paces(walking), "Impassable" in paces(jumping)) == (True, False)
    for evening in (walking, jumping):
        evening.play(Use("take_relic", "ada"))
        assert ("8" in paces(evening), "Impassable" in paces(evening)) == (False, True)


@pytest.mark.django_db
@pytest.mark.rule("SCORE-4")
def test_the_pages_say_where_the_relic_lies():
    def panel():
        return evening.page(evening.bo).text.partition('id="game-points"')[2].partition("</section>")[0]

    evening = evening_with(pg())
    assert "lies at the centre" in panel()
    evening.play(Use("take_relic", "ada"), Correct("wounds_left", 0, "ada"))
    assert "The relic lies where Ada fell." in panel()
    assert "Ada drops the relic" in evening.page(evening.bo).text
    evening.play(Correct("wounds_left", 3, "ada"))
    assert ("held by Ada" in panel(), "lies" in panel()) == (True, False)
    evening.play(*map(EndTurn, ("ada", "bo", "e1")), Use("drop_relic", "ada"))
    assert "The relic lies where Ada left it." in panel()
