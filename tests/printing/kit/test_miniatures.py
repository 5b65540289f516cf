"""Who gets a standee, and with what number."""

import pytest
from msgspec.structs import replace

import engine
from engine.data.cards import Card
from engine.data.commands import MASTER, SPECTATOR, EndTurn, ServerRoll
from engine.data.effects import Reinforce
from engine.data.scenes import Bring, Cue, PlayNamed, Scene, Transform, When
from engine.data.setup import HouseRules, Setup, Wave
from engine.driver import Driver
from missions.needs.gathering import needs_of
from missions.needs.miniatures import Part, enemies_of
from tests.engine.table import enemy, pg

pytestmark = pytest.mark.rule("KIT-2")

PROFILES = tuple(replace(enemy(key, models=2 if key == "a" else 1), name=key) for key in "abcd")
WAVES = (Wave("a", 2), Wave("b"), Wave("c", 2, round=2), Wave("b", round=3))
REINFORCE = Card(name="More", effects=(Reinforce(2),))


def table(*scenes, waves=WAVES, **changes):
    scenes = tuple(Scene(f"s{n}", "Scene", cue, tuple(deeds)) for n, (cue, *deeds) in enumerate(scenes))
    return Setup((pg("ada"),), PROFILES, waves, scenes=scenes, **changes)


def labels(setup, *parts):
    units = enemies_of(setup, secrets=True)
    return " ".join(f"{unit.name}{unit.number or '?'}" for unit in units if unit.part in (parts or Part))


def test_names_and_numbers_are_those_of_the_battle():
    setup = table(allies=(replace(enemy("ally1"), name=pg("ada").name),))
    driver = Driver(engine.start(setup).battle, lambda _sides: 1)
    while driver.battle.round < 3:
        acting = driver.battle.acting
        driver.send(MASTER, [EndTurn(acting.key) if acting else ServerRoll()])
    seen = engine.view(driver.battle, SPECTATOR).units.values()
    printed = needs_of(setup, None, secrets=True).units
    assert [(u.name, u.number, u.models) for u in printed] == [
        (u.who.name, u.who.number, u.full_models) for u in seen
    ]


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        (table(waves=(Wave("d", lurking=True), *WAVES)), "d? a1 a2 b3 c? c? b?"),
        (table(waves=(*WAVES[:2], Wave("d", 1, 2, lurking=True), *WAVES[2:])), "a1 a2 b3 d? c4 c5 b?"),
        (table((Cue(), Bring("d", 2))), "a1 a2 b3 c? c? b? d? d?"),
        (table((Cue(), PlayNamed(REINFORCE, "d"))), "a1 a2 b3 c? c? b? d? d?"),
        (table((Cue(When.ROUND_ENDS, every=1), Bring("d"))), "a1 a2 b3 c? c? b? d? d?"),
        (table(deck=(REINFORCE,)), "a1 a2 b3 c? c? b? ? ?"),
        (table(house_rules=HouseRules(round_limit=2)), "a1 a2 b3 c4 c5"),
    ],
)
def test_a_number_that_a_surprise_could_change_is_left_to_write_in(setup, expected):
    assert labels(setup) == expected


@pytest.mark.parametrize(
    ("scenes", "expected"),
    [
        ([(Cue(), Transform("a", "d"))], "d1 d2"),
        ([(Cue(When.DIES, subject="a"), Transform("a", "d"))], "d?"),
        ([(Cue(When.DIES, subject="b"), Transform("b", "d"))], "d3"),
        ([(Cue(), Transform("c", "d")), (Cue(), Transform("b", "c"))], "c3 d3"),
        ([(Cue(), Transform("b", "c")), (Cue(), Transform("c", "b"))], "c3"),
    ],
)
def test_a_new_form_keeps_its_units_number(scenes, expected):
    assert labels(table(*scenes, waves=WAVES[:2]), Part.TRANSFORMED) == expected


@pytest.mark.parametrize(
    ("primary", "markers"), [("own", []), ("relic", ["relic"]), ("rolled", [*["objective"] * 5, "relic"])]
)
def test_an_open_missions_primary_brings_its_markers(primary, markers):
    setup = table(house_rules=HouseRules(modules=("open_missions",)), traits=(("open_primary", primary),))
    found = [entry.piece.kind for entry in needs_of(setup, None, secrets=False).markers]
    assert [kind for kind in found if kind != "ammunition"] == markers
