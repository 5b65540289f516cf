"""The promises of the design, held against seeded random battles."""

import random
from functools import cache
from itertools import islice

import pytest

import engine
from engine import bots, snapshot
from engine.data.commands import MASTER
from engine.data.events import standing
from engine.data.refusals import Refusal
from engine.driver import Driver
from engine.views.events import view_event
from tests.engine import chance

MOST_STEPS = 3000
seeds = pytest.mark.parametrize("seed", chance.cases(8))


@cache
def steps(seed):
    rng = random.Random(seed)
    return list(islice(chance.play(rng, engine.start(chance.setup_of(rng, seed)).battle), MOST_STEPS))


def sample(seed, count):
    return [step.after for step in random.Random(seed).choices(steps(seed), k=count)]


def dice(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


@seeds
def test_a_random_battle_ends(seed):
    assert steps(seed)[-1].after.ending


@seeds
def test_a_twin_reloaded_at_every_prompt_equals_the_battle_left_alone(seed):
    twin = steps(seed)[0].before
    for step in steps(seed):
        twin, events = engine.apply(snapshot.load(snapshot.dump(twin)), MASTER, step.command)
        assert (twin, events) == (step.after, step.events)


@seeds
def test_a_battle_always_makes_sense(seed):
    log = []
    for step in steps(seed):
        battle, log = step.after, log + step.events
        living = {unit.key for unit in battle.on_table}
        assert living == {
            unit.key
            for unit in battle.units.values()
            if unit.living_models and not (unit.left_in_round or unit.reserve)
        }
        assert {key for pair in battle.engaged for key in pair} <= living
        assert len(set(battle.done)) == len(battle.done)
        assert battle.ending or battle.stack or battle.acting == battle.to_act[0]
        cards = battle.cards
        assert sorted(cards.deck + cards.hand + cards.discards) == list(range(len(cards.all)))
    assert len(standing(log)) == battle.events_told - steps(seed)[0].before.events_told


@seeds
@pytest.mark.slow
def test_every_option_of_every_seat_is_accepted_and_leaves_its_input_alone(seed):
    for battle in sample(seed, 12):
        stored = snapshot.dump(battle)
        for seat in chance.seats(battle):
            engine.view(battle, seat)
            for option in engine.options(battle, seat):
                driver = Driver(battle, dice(seed)).send(seat, [option.command])
                assert driver.inputs
                assert all(view_event(driver.battle, seat, event) for event in driver.events)
        assert snapshot.dump(battle) == stored


@seeds
@pytest.mark.slow
def test_any_command_gives_a_result_or_a_refusal_and_leaves_its_input_alone(seed):
    rng = random.Random(seed)
    for battle in sample(seed, 25):
        stored = snapshot.dump(battle)
        for _ in range(40):
            seat = rng.choice([MASTER, rng.choice(chance.seats(battle))])
            try:
                after = Driver(battle, dice(seed)).send(seat, [chance.arbitrary(rng, battle)]).battle
            except Refusal:
                continue
            assert seat.master or seat.units
            assert engine.view(after, seat).round == after.round
        assert snapshot.dump(battle) == stored


@pytest.mark.parametrize("seed", chance.cases(4, each=1))
def test_bots_play_a_battle_to_its_end(seed):
    die = dice(seed)
    battle = Driver.start(chance.setup_of(random.Random(seed), seed), die).battle
    for _ in range(MOST_STEPS):
        battle = Driver(battle, die).send(MASTER, [bots.next_command(battle, die)]).battle
        if battle.ending:
            break
    assert battle.ending
