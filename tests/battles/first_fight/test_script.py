"""The script says only what the engine does, and its drawing keeps to the distances that it speaks of."""

import re
from math import dist

import pytest
from django.utils import translation

import engine
from battles.first_fight.drawing import arrows, gap
from battles.first_fight.moments import moment_named, moments
from engine.data import commands as do
from engine.data.events import Kind

pytestmark = pytest.mark.rule("LEARN-1")


def view_at(name):
    moment = moment_named(name)
    assert moment.name == name
    return engine.view(moment.state, moment.seat)


def successes(name):
    return [event.amount for event in moment_named(name).events if event.kind == Kind.ROLLED]


def test_what_the_story_tells_is_what_happened():
    assert view_at("phases").turn.unit == "tilde"
    assert view_at("aim").units["e1"].hidden
    harm = view_at("wound").prompt.attack.to_harm
    assert harm.strength.value > harm.toughness.value
    assert successes("damage") == [1]
    assert view_at("grenade").units["e1"].values.wounds_left == 1
    assert not view_at("aim_again").units["e1"].alive
    assert successes("empty") == [0]
    carbine = view_at("empty").units["tilde"].values.weapons[0]
    assert (carbine.shots_left, carbine.magazine.value) == (0, 3)
    assert view_at("shock").units["tilde"].shock
    assert [view_at(name).round for name in ("saved", "initiative_again", "open")] == [2, 3, 4]
    assert view_at("reload").turn.unit == "tilde"
    assert view_at("aim_running").units["tilde"].values.weapons[0].shots_left == 3
    assert view_at("charge_roll").prompt.count == 2
    assert view_at("melee").units["tilde"].engaged
    assert not view_at("won").units["e2"].alive
    assert view_at("crate").markers[0].taken_by.key == "tilde"


def test_the_first_save_holds_only_for_the_cover():
    [thrown] = [event for event in moment_named("saved").events if event.kind == Kind.ROLLED]
    assert thrown.need.value <= thrown.roll.faces[0] < view_at("saved").units["tilde"].values.save.value


def test_nobody_on_the_drawing_moves_or_reaches_further_than_the_rules_allow():
    def distance(name, kind):
        return next(one.inches for one in arrows(moment_named(name), view_at(name)) if one.kind == kind)

    for moment in moments():
        for key, place in moment.came_from.items():
            move = engine.view(moment.state, do.MASTER).units[key].values.move.value
            assert dist(place, moment.places[key]) <= move + 0.01, moment.name
    reach = view_at("aim").units["tilde"].values.weapons[0].range.value
    assert max(distance(name, "aim") for name in ("aim", "aim_again", "aim_running")) <= reach
    assert distance("tactic", "aim") <= 8 < distance("aim_again", "aim")
    measured = moment_named("charge_roll").step.tap[0].facts["gap"]
    assert measured == distance("charge_roll", "aim") - 1 == distance("melee", "move")
    last = moment_named("open")
    assert gap(last, last.places["tilde"], last.script.board.crate) <= 1


def test_it_can_be_read_in_ten_minutes():
    for language in ("it", "en"):
        with translation.override(language):
            words = sum(len(f"{one.step.text} {one.step.ask}".split()) for one in moments())
        assert words <= 1200


def test_both_languages_name_the_same_numbers():
    def named(language):
        with translation.override(language):
            return [sorted(re.findall(r"\{.+?\}|\d", one.step.text + one.step.ask)) for one in moments()]

    assert named("it") == named("en")
