import pytest

from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.cards import Card, Timing
from engine.data.commands import (
    Arrive,
    Attack,
    Charge,
    Choose,
    Consolidate,
    Correct,
    DrawCard,
    EndCard,
    Faces,
    Mark,
    Move,
    Near,
    Overrule,
    PlayCard,
    Use,
)
from engine.data.dice import Dice
from engine.data.effects import Arms, Change, Condition, Flawed, Forbid, Harm, Heal, Reinforce
from engine.data.events import Kind
from engine.data.powers import Duration, Scope
from engine.data.refusals import Code
from engine.data.stats import SHEET_STATS, Activity, Stat
from tests.engine.table import Table, enemy, gun, pg, player

pytestmark = pytest.mark.rule("CAMP-5")

SLOW = Change(Stat.MOVE, -2)
STING = Harm(Dice(bonus=1))
NOTES = [Card(name) for name in "ABCD"]


def card(*effects, duration=Duration.BATTLE, **more):
    return Card("Card", effects=effects, duration=duration, **more)


def holding(*cards, **more):
    return Table(pg("ada"), pg("bruno"), deck=list(cards), **more)


def slowed(table):
    return [key for key in table.battle.units if table.values(key).move.value < 6]


def hand(table):
    return "".join(held.card.name for held in table.view().master.hand)


@pytest.mark.parametrize(("size", "cards"), [(3, "ABC"), (0, ""), (9, "ABCD")])
def test_the_master_holds_a_hidden_hand(size, cards):
    table = holding(*NOTES, master_cards=size)
    assert (hand(table), table.view(player("ada")).master) == (cards, None)
    assert table.refusal(PlayCard(0), seat=player("ada")) == Code.WRONG_SEAT


@pytest.mark.rule("CAMP-7")
def test_one_card_is_drawn_a_round_up_to_the_hand_and_an_empty_deck_is_reshuffled():
    table = holding(*NOTES)
    assert table.refusal(DrawCard()) == Code.HAND_FULL
    assert hand(table.do(PlayCard(0), PlayCard(1), DrawCard())) == "CD"
    assert table.refusal(DrawCard()) == Code.DREW_ALREADY
    assert (hand(table.end_round().do(DrawCard())), len(table.told(Kind.RESHUFFLED))) == ("CDA", 1)


@pytest.mark.parametrize(
    ("where", "target", "touched"),
    [
        ({"scope": Scope.UNIT}, "bruno", ["bruno"]),
        ({"scope": Scope.SIDE, "side": Side.SQUAD}, "", ["ada", "bruno"]),
        ({"scope": Scope.SIDE, "side": Side.ENEMY}, "", ["e1", "e2"]),
        ({"scope": Scope.EVERYONE}, "", ["ada", "bruno", "e1", "e2"]),
    ],
)
def test_a_card_touches_its_scope_and_later_arrivals_and_shows_on_them(where, target, touched):
    table = holding(card(SLOW, **where)).do(PlayCard(0, target), Arrive("orc"))
    assert slowed(table) == touched
    assert table.conditions(touched[0]) == ["Card"]
    assert slowed(table.do(EndCard("card1"))) == []


def test_a_card_for_one_side_refuses_the_other():
    assert (
        holding(card(SLOW, scope=Scope.UNIT, side=Side.ENEMY)).refusal(PlayCard(0, "ada")) == Code.BAD_TARGET
    )


@pytest.mark.parametrize(
    ("stat", "value"),
    [
        (Stat.RANGE, 25),
        (Stat.ATTACKS, Dice(bonus=2)),
        (Stat.DAMAGE, Dice(bonus=2)),
        (Stat.AP, 1),
        (Stat.MAGAZINE, 4),
        (Stat.STRENGTH, 5),
    ],
)
def test_a_card_on_a_weapon_changes_that_weapon_alone(stat, value):
    table = holding(card(Change(stat, 1), scope=Scope.WEAPON))
    before = table.values().weapons[1]
    changed, other = table.do(PlayCard(0, "ada", "gun")).values().weapons
    assert (getattr(changed, stat).value, other) == (value, before)


@pytest.mark.parametrize("stat", SHEET_STATS)
def test_any_value_of_a_sheet_can_be_changed(stat):
    number = getattr(holding(card(Change(stat, -1))).do(PlayCard(0)).values(), stat)
    assert number.value == number.base - 1


def test_rolls_can_be_changed_for_one_kind_of_weapon():
    effects = (Change(Stat.HIT, -1, arms=Arms.RANGED), Change(Stat.WOUND, 1, arms=Arms.MELEE))
    table = holding(card(*effects, Change(Stat.CHARGE, 2))).do(PlayCard(0)).shoot()
    assert (table.prompt.need.value, table.attack.to_harm.wound.value) == (4, 4)
    table.miss().do(Charge("ada", "e1", {"gap": 3}), dice=[1])
    assert (table.prompt.need.value, table.attack.to_harm.wound.value) == (3, 3)


@pytest.mark.rule("CAMP-12")
def test_the_last_card_to_set_a_value_counts_and_other_changes_add_to_it():
    fast, slow = (Change(Stat.MOVE, inches, replaces=True) for inches in (10, 3))
    table = Table(pg(rules=["heroic"]), deck=[card(fast), card(slow, scope=Scope.UNIT)])
    assert table.do(PlayCard(0)).values().move.value == 11
    assert table.do(PlayCard(1, "ada")).values().move.value == 4


@pytest.mark.parametrize(
    ("activity", "command"),
    [
        (Activity.ACTION, Use("interact", "ada")),
        (Activity.MOVE, Move("ada")),
        (Activity.SHOOT, Attack("ada", "gun", "e1")),
        (Activity.CHARGE, Charge("ada", "e1")),
        (Activity.FIGHT, Attack("ada", "blade", "e1")),
        (Activity.TACTICS, Use("smoke", "ada")),
    ],
)
def test_a_card_forbids_a_phase_or_the_tactics(activity, command):
    table = holding(card(Forbid(activity))).do(Near("ada", "e1", activity == Activity.FIGHT), PlayCard(0))
    assert table.refusal(command) == Code.BARRED


@pytest.mark.rule("CAMP-13")
def test_on_a_weapon_a_ban_on_attacks_is_that_weapons_and_the_rest_is_its_bearers():
    jam = card(Forbid(Activity.SHOOT), Forbid(Activity.MOVE), scope=Scope.WEAPON)
    table = Table(pg(weapons=[gun(), gun(key="spare")]), deck=[jam]).do(PlayCard(0, "ada", "gun"))
    assert table.refusal(Attack("ada", "gun", "e1")) == table.refusal(Move("ada")) == Code.BARRED
    assert table.shoot(weapon="spare").prompt
    bulky = gun(mods=[Attached("effects", label="Bulky", effects=(SLOW,))])
    assert slowed(Table(pg(weapons=[bulky]))) == ["ada"]


@pytest.mark.parametrize(
    ("condition", "change", "touched"),
    [
        (Condition.WOUNDED, Correct("wounds_left", 5, "ada"), ["ada"]),
        (Condition.UNHURT, Correct("wounds_left", 5, "ada"), ["bruno", "e1"]),
        (Condition.SHOCKED, Correct("wounds_left", 2, "ada"), ["ada"]),
        (Condition.ENGAGED, Near("ada", "e1", on=True), ["ada", "e1"]),
        (Condition.UNENGAGED, Near("ada", "e1", on=True), ["bruno"]),
        (Condition.COVERED, Use("shelter", "ada"), ["ada"]),
        (Condition.EXPOSED, Mark("e1", "half_hidden", on=True), ["ada", "bruno"]),
        (Condition.ELEVATED, Mark("bruno", "elevated", on=True), ["bruno"]),
        (Condition.KEYWORD, Arrive(sheet=enemy("wolf", keywords=("BEAST",))), ["e2"]),
    ],
)
def test_a_condition_is_checked_for_as_long_as_the_card_lasts(condition, change, touched):
    table = holding(card(SLOW, condition=condition, keyword="Beast")).do(PlayCard(0), change)
    assert slowed(table) == touched


def test_a_condition_also_picks_who_is_harmed_and_warns_of_a_wasted_card():
    cards = [card(STING, condition=Condition.WOUNDED, scope=scope) for scope in (Scope.EVERYONE, Scope.UNIT)]
    table = holding(*cards).set_wounds("ada", 5).do(PlayCard(0))
    assert (table.wounds("ada"), table.wounds("bruno")) == (4, 6)
    assert table.refusal(PlayCard(1, "bruno")) == Code.CONDITION_UNMET


@pytest.mark.parametrize(
    ("when", "moments"),
    [
        ({"timing": Timing.ANY}, [0, 1, 2, 3]),
        ({"timing": Timing.ROUND_START}, [0, 3]),
        ({"timing": Timing.SQUAD_TURN}, [0, 1, 3]),
        ({"timing": Timing.ENEMY_TURN}, [2]),
        ({"timing": Timing.ATTACK}, [1]),
        ({"from_round": 2}, [3]),
    ],
)
def test_a_card_says_when_it_may_be_played(when, moments):
    table = Table(deck=[card(**when)])
    steps = [lambda: table, table.shoot, lambda: table.miss().end_turn(), table.end_turn]
    playable = [PlayCard(0) in [option.command for option in step().options()] for step in steps]
    assert [moment for moment, yes in enumerate(playable) if yes] == moments


def test_a_card_changes_or_stops_a_declared_attack_but_not_one_being_rolled():
    table = holding(card(Change(Stat.HIT, -1)), card(Forbid(Activity.SHOOT))).shoot()
    assert table.do(PlayCard(0)).prompt.need.value == 4
    assert table.do(PlayCard(1)).prompt is None
    table = holding(card(SLOW)).shoot().do(Faces((3,)))
    assert table.refusal(Overrule(PlayCard(0))) == Code.WAITING


@pytest.mark.rule("CAMP-11")
@pytest.mark.parametrize(
    ("lasting", "target", "turns"),
    [
        ({"duration": Duration.TURN}, "e1", "x--------"),
        ({"duration": Duration.NEXT_TURN}, "bruno", "xx-------"),
        ({"duration": Duration.NEXT_TURN}, "ada", "xxxx-----"),
        ({"duration": Duration.ROUNDS}, "e1", "xxx------"),
        ({"duration": Duration.ROUNDS, "rounds": 2}, "e1", "xxxxxx---"),
        ({"duration": Duration.BATTLE}, "e1", "xxxxxxxxx"),
        ({"duration": Duration.ROUNDS, "delay": 1}, "e1", "---xxx---"),
        ({"duration": Duration.TURN, "delay": 1}, "e1", "---xxx---"),
        ({"duration": Duration.NEXT_TURN, "delay": 2}, "bruno", "------xx-"),
    ],
)
def test_an_effect_starts_and_expires_unaided(lasting, target, turns):
    table = holding(card(SLOW, scope=Scope.UNIT, **lasting)).do(PlayCard(0, target))
    for turn in turns:
        assert slowed(table) == [target] * (turn == "x")
        table.end_turn()
    assert bool(table.view().running) == turns.endswith("x")


@pytest.mark.rule("CAMP-11")
def test_each_unit_keeps_a_card_for_its_own_next_turn_and_the_master_can_end_it():
    table = holding(card(SLOW, duration=Duration.NEXT_TURN)).do(PlayCard(0))
    assert slowed(table.end_turn().end_turn()) == ["ada", "e1"]
    assert slowed(table.do(EndCard("card1"))) == []


def test_a_card_that_waits_for_the_turn_of_a_dead_unit_ends():
    table = holding(card(SLOW, scope=Scope.UNIT, duration=Duration.NEXT_TURN)).do(PlayCard(0, "e1"))
    assert table.set_wounds("e1", 0).end_turn().view().running == ()


def test_a_card_of_text_alone_is_a_reminder_with_a_timer():
    table = holding(card(duration=Duration.ROUNDS, rounds=2)).do(PlayCard(0))
    assert [len(table.end_round().view(player("ada")).running) for _ in range(2)] == [1, 0]


@pytest.mark.rule("CAMP-11")
def test_a_repeat_strikes_each_round_and_does_not_stack():
    table = holding(card(STING, SLOW, scope=Scope.UNIT, repeats=True, duration=Duration.ROUNDS, rounds=2))
    table.do(PlayCard(0, "e1")).end_round()
    assert (table.wounds("e1"), table.values("e1").move.value) == (4, 4)
    assert (table.end_round().wounds("e1"), slowed(table)) == (4, [])


def test_a_delayed_card_strikes_once_whatever_is_done_to_the_round():
    table = holding(card(STING, scope=Scope.UNIT, delay=1)).do(PlayCard(0, "e1"), Correct("round", 5))
    assert table.end_round().wounds("e1") == 5
    assert table.do(Correct("round", 1)).end_round().wounds("e1") == 5


@pytest.mark.rule("CAMP-8")
def test_an_area_is_measured_each_time_that_it_strikes():
    table = holding(card(STING, SLOW, scope=Scope.AREA, radius=3, repeats=True)).do(PlayCard(0))
    assert table.prompt.inches == 3
    assert slowed(table.do(Choose(("ada", "e1")))) == ["ada", "e1"]
    assert slowed(table.end_round().do(Choose(("e1",)))) == ["e1"]
    assert [table.wounds(key) for key in ("ada", "bruno", "e1")] == [5, 6, 4]


@pytest.mark.rule("CAMP-9")
def test_a_cards_damage_is_mortal_wounds_that_a_test_may_avoid():
    blast = card(Harm(Dice(1, 3), test=4), duration=Duration.INSTANT)
    table = holding(blast, enemies=[enemy(models=2, wounds=2, invulnerable=2)])
    table.do(PlayCard(0), dice=[4, 3, 2, 1, 3])
    assert [table.wounds(key) for key in ("ada", "bruno", "e1")] == [6, 4, 1]
    assert (table.unit("e1").models, table.view().running) == (1, ())


def test_a_card_heals_the_wounded_who_pass_its_test():
    table = holding(card(Heal(Dice(1, 6), test=4))).set_wounds("ada", 4).set_wounds("e1", 1)
    table.do(PlayCard(0), dice=[4, 6, 3])
    assert (table.wounds("ada"), table.wounds("e1")) == (6, 1)


def test_a_card_brings_reinforcements_of_the_chosen_profile():
    table = holding(card(Reinforce(2), duration=Duration.INSTANT, delay=1))
    assert table.refusal(PlayCard(0)) == Code.BAD_TARGET
    assert len(table.do(PlayCard(0, profile="orc")).battle.units) == 3
    assert table.end_round().battle.order == ("ada", "bruno", "e1", "e2", "e3")


@pytest.mark.rule("CAMP-10")
def test_damage_and_healing_on_a_tables_row_come_as_each_round_starts():
    def row(effect):
        return [Attached("effects", label="Row", effects=(effect,))]

    table = Table(pg("ada", rules=row(STING)), pg("bruno", rules=row(Heal(Dice(bonus=2)))))
    assert table.wounds("ada") == 5
    table.set_wounds("bruno", 3).end_round()
    assert (table.wounds("ada"), table.wounds("bruno")) == (4, 5)


@pytest.mark.parametrize(
    ("make", "flaw"),
    [
        (lambda: card(SLOW, duration=Duration.INSTANT), "needs_duration"),
        (lambda: card(STING, duration=Duration.TURN, repeats=True), "needs_rounds"),
        (lambda: card(scope=Scope.AREA), "needs_radius"),
        (lambda: card(scope=Scope.SIDE), "needs_side"),
        (lambda: card(SLOW, scope=Scope.WEAPON), "not_a_weapon_value"),
        (lambda: card(Change(Stat.WOUNDS, 1), condition=Condition.SHOCKED), "circular"),
        (lambda: Change(Stat.SAVE, 9, replaces=True), "out_of_bounds"),
        (lambda: Harm(Dice(9, 6)), "dice"),
    ],
)
def test_a_card_that_makes_no_sense_cannot_be_made(make, flaw):
    with pytest.raises(Flawed, match=flaw):
        make()


@pytest.mark.rule("CAMP-11")
def test_whoever_cannot_move_cannot_charge_or_consolidate():
    table = holding(card(Forbid(Activity.MOVE))).do(PlayCard(0))
    barred = (Move("ada"), Charge("ada", "e1"), Consolidate("ada", "e1"))
    assert [table.refusal(command) for command in barred] == [Code.BARRED] * 3


def test_a_card_of_reinforcements_alone_asks_for_no_target_and_no_condition():
    stored = card(Reinforce(1), scope=Scope.UNIT, side=Side.SQUAD, condition=Condition.WOUNDED)
    assert list(holding(stored).do(PlayCard(0, profile="orc")).battle.units) == ["ada", "bruno", "e1", "e2"]


def test_a_card_shows_only_on_the_units_that_meet_its_condition():
    table = holding(card(SLOW, condition=Condition.WOUNDED)).set_wounds("bruno", 5).do(PlayCard(0))
    assert [key for key in table.battle.units if "Card" in table.conditions(key)] == ["bruno"]


def test_a_card_names_its_weapon_and_the_whole_of_its_dice():
    table = holding(card(Change(Stat.AP, 1), Harm(Dice(1, 3, 1)), scope=Scope.WEAPON))
    view = table.do(PlayCard(0, "ada", "gun")).view()
    assert (view.running[0].weapon, view.prompt.sides, view.prompt.bonus) == ("Gun", 3, 1)
