import pytest

from engine import snapshot
from engine.data.battle import Ending
from engine.data.cards import Card
from engine.data.commands import (
    Arrive,
    Attack,
    Consolidate,
    Correct,
    DrawCard,
    EndBattle,
    Faces,
    Lift,
    Mark,
    Move,
    Overrule,
    PlayCard,
    Score,
)
from engine.data.events import Kind
from engine.data.goals import Goal
from engine.data.prompts import Purpose
from engine.data.refusals import Code
from engine.formats import NewerFormat
from tests.engine.table import Table, enemy, gun, pg, player

corrections = pytest.mark.rule("CAMP-14")


@pytest.mark.rule("CAMP-4")
def test_a_battle_ends_when_all_characters_are_dead_but_not_when_the_enemies_are():
    table = Table(allies=[enemy("guide")]).set_wounds("e1", 0)
    assert table.battle.ending is None
    assert table.set_wounds("ada", 0).battle.ending == Ending.WIPED_OUT
    assert table.refusal(Move("guide")) == Code.BATTLE_OVER


@pytest.mark.rule("CAMP-4")
@pytest.mark.parametrize(("setting", "last"), [({}, 20), ({"round_limit": 2}, 2)])
def test_a_battle_ends_with_its_last_round(setting, last):
    table = Table(**setting)
    for _ in range(last):
        table.end_round()
    assert (table.battle.ending, table.battle.round) == (Ending.ROUND_LIMIT, last)


@pytest.mark.rule("CAMP-4")
def test_the_master_may_end_it_sooner_and_points_earned_stay():
    table = Table(goals=[Goal("main", "Hold the bridge", 3)]).do(Score("main", done=True)).shoot()
    assert table.refusal(EndBattle(), seat=player("ada")) == Code.WRONG_SEAT
    view = table.do(EndBattle()).view()
    assert (view.ending, view.prompt, view.goals[0].done) == (Ending.CALLED, None, True)


@corrections
def test_the_master_alone_overrules_and_the_log_says_so():
    table, shot = Table().engage(), Overrule(Attack("ada", "gun", "e1"))
    assert table.refusal(shot, seat=player("ada")) == Code.WRONG_SEAT
    assert table.do(shot, dice=[3, 4, 1]).wounds("e1") == 5
    assert [event.rule for event in table.told(Kind.OVERRULED)] == ["engaged"]


@corrections
@pytest.mark.parametrize(
    ("correction", "read", "value"),
    [
        (Correct("toughness", 7, "e1"), lambda t: t.values("e1").toughness.value, 7),
        (Correct("models", 1, "e1"), lambda t: t.unit("e1").models, 1),
        (Correct("revealed", 1, "e1"), lambda t: t.unit("e1").hidden, False),
        (Correct("initiative", 1, "ada"), lambda t: t.end_round().acting, "e1"),
        (Correct("nerve", 1, "ada"), lambda t: t.unit().nerve, True),
        (Correct("smoke", 0, "ada"), lambda t: t.offered("smoke"), []),
        (
            Correct("damage", "d3 + 1", "ada", "gun"),
            lambda t: str(t.values().weapons[0].damage.value),
            "D3+1",
        ),
        (Correct("shots_left", 1, "ada", "gun"), lambda t: t.values().weapons[0].shots_left, 1),
        (Correct("round", 7), lambda t: t.end_round().battle.round, 8),
    ],
)
def test_the_master_corrects_any_value_in_the_open(correction, read, value):
    table = Table(enemies=[enemy(models=3)])
    assert table.refusal(correction, seat=player("ada")) == Code.WRONG_SEAT
    assert read(table.do(correction)) == value
    assert len(table.told(Kind.CORRECTED)) == 1


@pytest.mark.parametrize(
    "correction",
    [
        Correct("wounds_left", 7, "ada"),
        Correct("save", "D6", "ada"),
        Correct("round", 21),
        Correct("round", "x"),
    ],
)
def test_a_correction_out_of_bounds_is_refused(correction):
    assert Table().refusal(correction) == Code.BAD_VALUE


@corrections
def test_the_master_lifts_a_condition_and_closes_a_crate():
    table = Table(crates=1).use("smoke").use("interact", target="crate1")
    table.do(Lift("ada", "in_smoke"), Correct("taken", 0, "crate1"))
    assert (table.conditions(), table.battle.marker("crate1").taken_by) == ([], "")


@corrections
def test_correcting_a_death_lifts_the_squads_shock():
    table = Table(pg("ada"), pg("bruno")).set_wounds("bruno", 0).set_wounds("bruno", 4)
    assert (table.unit().shock, table.end_turn().acting) == ((), "bruno")


def test_a_toggle_in_the_middle_of_an_attack_counts_for_the_throws_to_come():
    table = Table().shoot().do(Faces((3,)), Faces((4,)), Mark("e1", "half_hidden", on=True), Arrive("orc"))
    assert table.do(dice=[3]).wounds("e1") == 6


def test_an_attack_stops_when_its_target_is_corrected_to_death():
    assert Table().shoot().do(Faces((3,))).set_wounds("e1", 0).prompt is None


def test_a_declared_shot_is_called_off_when_the_shooter_turns_out_to_be_engaged():
    assert Table().shoot().engage().prompt is None


def test_an_attack_goes_on_when_the_dice_being_rerolled_are_corrected_away():
    table = Table(pg(weapons=[gun(attacks="D3")])).shoot().do(Faces((1,))).use("reroll")
    prompt = table.do(Correct("attacks", 2, "ada", "gun")).prompt
    assert (prompt.purpose, prompt.count) == (Purpose.HIT, 2)


def test_nobody_consolidates_into_a_unit_that_died_meanwhile():
    table = Table(pg("ada", "berserker")).set_wounds("ada", 2).do(Consolidate("ada", "e1"))
    assert table.set_wounds("e1", 0).do(Faces((5,))).engaged() == []


def test_an_earlier_state_undoes_a_draw_and_a_reshuffle():
    table = Table(deck=[Card("A"), Card("B")], master_cards=1).do(PlayCard(0))
    saved = [snapshot.dump(table.battle)]
    saved.append(snapshot.dump(table.do(DrawCard(), PlayCard(1)).end_round().battle))
    assert table.do(DrawCard()).told(Kind.RESHUFFLED)
    piles = [(cards.deck, cards.hand, cards.discards) for cards in (snapshot.load(s).cards for s in saved)]
    assert piles == [((1,), (), (0,)), ((), (), (0, 1))]
    table.battle = snapshot.load(saved[0])
    assert table.do(DrawCard()).battle.cards.hand == (1,)


def test_an_earlier_state_undoes_a_death_and_the_squads_shock():
    table = Table(pg(wounds=1), pg("bruno")).skip_to("e1").shoot("e1", "ada").do(Faces((3,)), Faces((4,)))
    saved = snapshot.dump(table.battle)
    assert table.do(dice=[1]).unit("bruno").shock
    table.battle = snapshot.load(saved)
    assert (table.do(dice=[4]).wounds(), table.unit("bruno").shock) == (1, ())


def test_a_snapshot_from_a_newer_version_is_refused():
    with pytest.raises(NewerFormat):
        snapshot.load(b'{"format": 999, "battle": {}}')
