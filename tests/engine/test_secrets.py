"""Change a secret, and all that a player receives is the same."""

import random

import pytest
from msgspec.structs import replace

import engine
from engine.core.modules import Bearer, traits_of
from engine.core.steps import open_prompt
from engine.data.abilities import ABILITY
from engine.data.commands import MASTER, Attack, Behave, Charge, Correct, Move, PlayCard, Use, Volley
from engine.data.prompts import Purpose
from engine.data.refusals import Refusal
from engine.data.setup import Wave
from engine.views.events import view_event
from tests.engine import chance

pytestmark = [pytest.mark.rule("ATK-9", "CAMP-5"), pytest.mark.parametrize("seed", chance.cases(6, each=1))]


def received(battle, seat, events):
    shown = [view_event(battle, seat, event) for event in events]
    return engine.view(battle, seat), engine.options(battle, seat), shown


def answer(battle, seat, command):
    try:
        after, events = engine.apply(battle, seat, command)
    except Refusal as refusal:
        return refusal.code, refusal.objection
    return received(after, seat, events) if after.is_hidden("e1") and not _orc_acts(after) else "seen"


def _orc_acts(battle):
    """It attacks, or an ability of its own shows."""
    strikes = (getattr(step, "strike", None) for step in battle.stack)
    measured = any(getattr(step, "aura", "").startswith("orc:") for step in battle.stack)
    shown = measured or any(ability.startswith("orc:") for ability in battle.witnessed)
    return shown or any(strike and battle.units[strike.attacker].profile == "orc" for strike in strikes)


def gives_it_away(battle, command):
    """The orcs act, or the master lays a card or a correction on the table."""
    plain = getattr(command, "command", command)
    if isinstance(plain, Move) and plain.crossing:
        return True
    if isinstance(plain, Attack | Behave | Charge | Correct) or (
        isinstance(plain, Use) and (plain.weapon or plain.choice or plain.rule == ABILITY)
    ):
        return getattr(battle.units.get(plain.unit), "profile", "") == "orc"
    return isinstance(plain, PlayCard | Volley)


def other_orc(rng, orc, modules):
    """The same miniatures, with any other values."""
    plain = [trait.name for trait in traits_of(modules, Bearer.UNIT) if trait.open]
    secret = (given for given in chance.traits(rng, modules, Bearer.UNIT) if given[0] not in plain)
    traits = (*(given for given in orc.traits if given[0] in plain), *secret)
    return replace(chance.sheet(rng, "orc", models=orc.models), traits=traits)


def test_hidden_values_cards_and_waves_never_reach_a_player(seed):
    rng, compared = random.Random(seed), 0
    while compared < 60:
        # With no master, the deck and the orcs would show themselves at once.
        setup = chance.setup(rng, seed.partition("-")[0])
        orc, wolf = setup.profiles
        other = replace(
            setup,
            profiles=(other_orc(rng, orc, setup.house_rules.modules), wolf, chance.sheet(rng, "troll")),
            waves=(*setup.waves, Wave("troll", 3, round=9)),
            deck=tuple(chance.card(rng) for _ in setup.deck),
        )
        battle, twin = engine.start(setup).battle, engine.start(other).battle
        while not (battle.ending or _orc_acts(battle) or _orc_acts(twin)):
            command = chance.choice(rng, battle)
            if gives_it_away(battle, command):
                continue
            battle, events = engine.apply(battle, MASTER, command)
            if "orc" in battle.revealed or _orc_acts(battle):
                break
            twin, twin_events = engine.apply(twin, MASTER, command)
            if "orc" in twin.revealed or _orc_acts(twin):
                break
            if getattr(open_prompt(battle), "purpose", None) == Purpose.DRAW:
                continue
            seat = rng.choice(chance.seats(battle)[1:])
            assert received(battle, seat, events) == received(twin, seat, twin_events)
            for probe in (chance.arbitrary(rng, battle) for _ in range(10)):
                answers = answer(battle, seat, probe), answer(twin, seat, probe)
                assert answers[0] == answers[1] or (isinstance(probe, Attack) and "seen" in answers)
            compared += 1
