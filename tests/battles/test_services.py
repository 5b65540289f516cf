from functools import partial

import pytest

from battles import log, services
from battles.models import Battle
from common.refusals import Refused
from engine.data.cards import Card
from engine.data.commands import (
    MASTER,
    Attack,
    Correct,
    DrawCard,
    EndBattle,
    EndTurn,
    Faces,
    Mark,
    PlayCard,
    Result,
    ServerRoll,
    Use,
)
from engine.data.refusals import Refusal
from engine.views.battle import view
from rulebook.refusals import REFUSALS, Why
from tests.battles.evening import Evening
from tests.engine.table import pg
from tests.support.waiting import at_once

SHOT = Attack("ada", "gun", "e1")


def declined(call, *args, **kwargs):
    with pytest.raises(Refused) as refusal:
        call(*args, **kwargs)
    return refusal.value.code


def attempt(evening, actor, commands, **more):
    """On a copy of the row, as another request would have."""
    try:
        services.play(Battle.objects.get(pk=evening.battle.pk), actor, commands, **more)
    except REFUSALS as refusal:
        return refusal.code.value
    return "done"


def test_a_whole_attack_is_one_entry(evening):
    before = evening.revision
    evening.play(SHOT, ServerRoll(), by=evening.ada, dice=[3, 4, 1])
    assert (evening.revision, evening.lost("e1")) == (before + 1, 1)


def test_a_refusal_in_a_batch_keeps_none_of_it(evening):
    before = evening.state, evening.revision
    with pytest.raises(Refusal):
        evening.play(SHOT, Result(success=True, damage=2), EndTurn("bo"))
    assert (evening.state, evening.revision) == before


def test_a_repeated_key_returns_the_first_entry(evening):
    send = partial(evening.play, SHOT, Result(success=True, damage=1), revision=evening.revision, key="tap")
    assert send() == send()
    assert evening.lost("e1") == 1


def test_one_seats_key_says_nothing_of_anothers(evening):
    evening.play(EndTurn("ada"), by=evening.ada, key="tap")
    evening.play(EndTurn("bo"), by=evening.bo, key="tap")
    assert evening.state.turn.unit == "e1"


def test_a_stale_page_is_refused(evening):
    old = evening.revision
    evening.play(SHOT)
    assert declined(evening.play, Result(success=False), revision=old) == Why.STALE
    assert declined(evening.play, Result(success=False), revision=old + 50) == Why.STALE


def test_a_toggle_does_not_make_others_stale(evening):
    old = evening.revision
    evening.play(Mark("e1", "half_hidden", on=True))
    evening.play(EndTurn("ada"), by=evening.ada, revision=old)
    assert evening.state.turn.unit == "bo"


def test_six_phones_answer_initiative_at_once(transactional_db):
    evening = Evening(*(pg(f"pg{n}") for n in range(6)), enemies=[], initiative=False)
    rolls = [
        partial(attempt, evening, actor, [ServerRoll()], revision=evening.revision)
        for actor in evening.players.values()
    ]
    assert at_once(*rolls) == ["done"] * 6
    assert len(evening.state.order) == 6


@pytest.mark.rule("TAC-1")
@pytest.mark.parametrize("with_revision", [True, False])
def test_two_players_claim_the_one_reroll_at_the_same_moment(transactional_db, with_revision):
    evening = Evening()
    revision = evening.revision if with_revision else None
    claims = [
        partial(attempt, evening, evening.players[key], [Use("reroll", key, throw=n)], revision=revision)
        for n, key in enumerate(["ada", "bo"])
    ]
    assert sorted(at_once(*claims)) == ["done", "stale" if with_revision else "spent"]


def test_a_player_undoes_their_own_step(evening):
    before = evening.state
    evening.play(EndTurn("ada"), by=evening.ada)
    assert declined(evening.undo, evening.bo) == Why.MASTER_UNDOES
    evening.undo(evening.ada)
    assert evening.state == before


@pytest.mark.parametrize(("answer", "dice"), [(ServerRoll(), [1]), (Result(success=True), [])])
def test_only_the_master_undoes_server_dice_or_a_reveal(evening, answer, dice):
    evening.play(SHOT, by=evening.ada)
    before = evening.state
    evening.play(answer, by=evening.ada, dice=dice)
    assert declined(evening.undo, evening.ada) == Why.MASTER_UNDOES
    evening.undo()
    assert evening.state == before


def test_a_player_cannot_undo_past_somebody_else(evening):
    own = evening.play(EndTurn("ada"), by=evening.ada)
    evening.play(EndTurn("bo"), by=evening.bo)
    assert declined(services.undo, evening.battle, evening.ada, own.number) == Why.MASTER_UNDOES


def test_the_master_rewinds_to_any_line_and_then_further(evening):
    start = evening.state
    evening.play(EndTurn("ada"))
    middle = evening.state
    line = evening.play(EndTurn("bo"))
    evening.play(Correct("wounds_left", 1, "ada"))
    services.undo(evening.battle, evening.master, line.number)
    assert evening.state == middle
    assert declined(services.undo, evening.battle, evening.master, line.number) == Why.NOTHING_TO_UNDO
    evening.undo()
    assert evening.state == start


def test_an_undo_never_takes_a_step_that_its_page_had_not_seen(evening):
    seen = evening.play(EndTurn("ada"))
    evening.play(EndTurn("bo"))
    assert (
        declined(services.undo, evening.battle, evening.master, seen.number, revision=seen.number)
        == Why.STALE
    )


@pytest.mark.rule("SHOCK-2")
def test_undoing_a_death_lifts_the_squads_shock(evening):
    evening.play(Correct("wounds_left", 0, "ada"))
    assert view(evening.state, MASTER).units["bo"].shock
    evening.undo()
    assert not view(evening.state, MASTER).units["bo"].shock
    assert evening.state.turn.unit == "ada"


@pytest.mark.rule("CAMP-5")
def test_undo_goes_back_across_a_draw_and_a_reshuffle(db):
    evening = Evening(deck=[Card("Fog")], master_cards=1)
    evening.play(PlayCard(0))
    before = evening.state.cards
    evening.play(DrawCard(), dice=[1])
    assert (evening.state.cards.hand, evening.state.cards.discards) == ((0,), ())
    evening.undo()
    assert evening.state.cards == before
    assert (before.hand, before.discards) == ((), (0,))


def test_the_story_leaves_out_what_was_undone_or_rerolled(evening, settings):
    settings.LANGUAGE_CODE = "en"
    evening.play(EndTurn("ada"))
    evening.undo()
    evening.play(SHOT, Faces((1,)))
    evening.play(Use("reroll", "ada"), Faces((2,)))
    story = log.lines(evening.battle, MASTER)
    rolls = [line.event.roll for line in story if line.event.purpose == "hit"]
    assert [(roll.was, roll.faces) for roll in rolls] == [((1,), (2,))]
    assert "turn_ended" not in [line.event.kind for line in story]


def test_a_closed_battle_keeps_its_story_and_last_state_and_takes_nothing_more(evening):
    assert declined(services.close, evening.battle) == Why.NOT_OVER
    evening.play(EndBattle())
    before = evening.state, log.lines(evening.battle, MASTER)
    services.close(evening.battle)
    services.close(evening.battle)
    services.compact(evening.battle)
    assert (evening.state, log.lines(evening.battle, MASTER)) == before
    assert sum(bool(entry.state) for entry in evening.battle.entries.all()) == 1
    assert declined(evening.undo) == declined(evening.play, EndBattle()) == Why.CLOSED
