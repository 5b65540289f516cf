import re
from html import unescape
from random import Random

import pytest
from django.urls import reverse

from battles.access import seated
from battles.services import undo
from battles.store import state_of
from campaign.aftermath import results, rewards
from campaign.aftermath.rewards_due import Step, row_of, step_of
from campaign.archive.services import import_archive
from campaign.archive.writing import archive, story_pack
from campaign.masterless import agreement
from campaign.models import Stage
from campaign.stages import services
from campaign.story.road import Road
from characters.services.awards import asks
from engine.bots import next_command
from engine.data.commands import Choose, EndTurn, Faces, ServerRoll
from engine.data.events import Kind
from missions.models import Wave
from tests.campaign.masterless.table import agree, decide, send, to_the_end_of_a_stage

pytestmark = pytest.mark.rule("STORY-8")


def phone(world, member, **posted):
    client, url = world.client(member), reverse("battles:battle", args=[world.stage.battle_id])
    if posted:
        client.post(url, posted)
    return client.get(url).text


def test_the_starter_begins_with_no_master_from_the_first_page(world):
    client = world.client(world.master)
    home = client.post(reverse("campaign:starter"), {"masterless": "on"}, follow=True)
    assert home.context["campaign"].masterless
    assert "Start the stage" in home.text


def test_any_player_starts_an_open_mission_and_nobody_a_locked_one_or_one_on_paper(alone):
    def start(member, position, **more):
        sent = {"leg": alone.planned(position).pk, "number": 1} | more
        alone.client(member).post(alone.url("start"), sent)
        return alone.stage

    assert start(alone.master, 7) is None
    assert start(alone.master, 1, paper="") is None
    assert start(alone.bruno, 1).status == Stage.Status.FIGHTING
    seats = {seat.user.name: seat.to_engine() for seat in alone.stage.battle.seats.all()}
    assert not any(seat.master or not seat.referee for seat in seats.values())
    assert (seats["Anna"].units, seats["Marta"].units) == (("pg1",), ("pg3", "pg4", "pg5", "pg6"))


def test_a_phone_waits_for_another_players_character_until_it_asks_to_play_for_it(alone):
    alone.set_rules(master_cards=0)
    alone.start()
    send(alone, alone.anna, Faces((6,), "pg1"), ServerRoll())
    assert "end_turn" in phone(alone, alone.anna)
    waiting = phone(alone, alone.bruno)
    assert ("end_turn" in waiting, "Play for" in waiting) == (False, True)
    assert "end_turn" in phone(alone, alone.bruno, cover="pg1")


def test_a_round_of_ten_enemies_takes_ten_taps(alone):
    waves = Wave.objects.filter(mission=alone.planned(1).mission, round=1)
    for wave, count in zip(waves, (4, 3, 3), strict=True):
        waves.filter(pk=wave.pk).update(count=count)
    alone.set_rules(master_cards=0)
    alone.start()
    send(alone, alone.anna, ServerRoll())
    client, url = alone.client(alone.anna), reverse("battles:battle", args=[alone.stage.battle_id])
    taps = 0
    while not alone.state.acting.character:
        foot = client.get(url).text.partition('id="answers"')[2]
        commands = unescape(re.search(r'value="(\[.*?\])"', foot)[1])
        assert client.post(url, {"c": commands, "revision": alone.stage.battle.revision}).status_code < 400
        taps += 1
    assert (taps, len(alone.state.done)) == (10, 10)


def test_the_stage_ends_when_all_who_played_have_confirmed_the_same_results(alone):
    to_the_end_of_a_stage(alone)

    def confirm(member, **more):
        sent = {"attempt": 0, "version": results.version(alone.stage)} | more
        return alone.client(member).post(alone.url("confirm", 1), sent, follow=True).text

    assert "Yet to confirm: Bruno" in confirm(alone.anna)
    secondary = next(goal for goal in alone.stage.goals if not goal.primary)
    sent = {"goal": secondary.key, "done": int(not secondary.done)}
    alone.client(alone.bruno).post(alone.url("correct", 1), sent)
    assert "Yet to confirm: Anna" in confirm(alone.bruno)
    assert alone.stage.status == Stage.Status.RECKONING
    confirm(alone.anna)
    assert alone.stage.status == Stage.Status.APPLYING


def test_those_who_stay_can_go_on_without_somebody_who_left(alone):
    to_the_end_of_a_stage(alone)
    alone.client(alone.anna).post(alone.url("confirm", 1), {"attempt": 0, "for_all": 1})
    assert alone.stage.status == Stage.Status.APPLYING


def test_a_stage_that_is_taken_back_is_agreed_afresh(alone):
    to_the_end_of_a_stage(alone)
    agree(alone, alone.anna, alone.bruno)
    alone.client(alone.bruno).post(alone.url("take_back", 1), {"attempt": 0})
    assert agreement.agreement(alone.stage) == ([], [alone.anna, alone.bruno])


def test_an_archive_keeps_it_masterless_and_a_pack_can_begin_so(alone):
    owner, pack = alone.master.user, story_pack(alone.campaign)
    assert alone.client(alone.master).get(alone.url("export", "json")).status_code == 200
    assert alone.client(alone.anna).get(alone.url("export", "json")).status_code == 404
    assert import_archive(owner, archive(alone.campaign)).masterless
    assert [import_archive(owner, pack, masterless=asked).masterless for asked in (False, True)] == [
        False,
        True,
    ]


def settle(reward, member, dice):
    while not (step := step_of(reward)).settled:
        if step == Step.WEAPON:
            rewards.choose_weapon(reward, reward.slot.character.weapons.first())
        elif step == Step.CHOICE:
            rewards.choose(reward, asks(row_of(reward)).choices[0])
        elif step == Step.CARD:
            rewards.choose_card(reward, next(iter(rewards.cards_for(reward, member))))
        else:
            rewards.throw(reward, dice.randint(1, 6))


def fight(world, members, dice, rounds):
    """Every step opens the battle afresh from the database, as after a restart. Some are undone."""
    while True:
        member = dice.choice(members)
        battle, actor = seated(member.user, world.stage.battle_id)
        state = state_of(battle)
        if state.ending or state.round > rounds:
            return state
        entry = send(world, member, next_command(state, die := lambda sides: dice.randint(1, sides)), die=die)
        if dice.random() < 0.03:
            undo(battle, actor, entry.number)
            assert state_of(seated(member.user, battle.pk)[0]) == state


@pytest.mark.slow
@pytest.mark.parametrize(
    ("won", "road"),
    [
        (True, ["relay", "causeway", "ledgers", "harbour", "shaft", "tide"]),
        (False, ["relay", "causeway", "beds", "harbour", "pens", "shaft", "tide"]),
    ],
)
def test_bots_play_the_starter_to_an_ending_down_each_branch(alone, won, road):
    members, dice, cards = [alone.master, alone.anna, alone.bruno], Random(won), 0
    while not alone.fresh().finished:
        [planned, *_others] = Road(alone.fresh()).open
        stage = services.start(
            planned, services.next_number(alone.campaign), die=lambda n: dice.randint(1, n)
        )
        if fight(alone, members, dice, rounds=3).ending:
            results.leave_battle(stage)
            results.tick_goal(stage, "primary", done=won)
        else:
            decide(alone, alone.anna, won=won)
        cards += sum(Kind.DECK_CHOSE in str(events) for events in stage.battle.entries.values_list("events"))
        for reward in alone.stage.rewards.all():
            settle(reward, alone.bruno, dice)
        agree(alone, *members)
        assert alone.stage.status == Stage.Status.DONE
        assert stage.number <= len(road)
    assert [stage.mission.starter_key for stage in alone.fresh().stages.all()] == [
        f"salt_{key}" for key in road
    ]
    assert alone.stage.last_passage
    assert cards >= len(road)


def test_the_phone_sets_the_table_and_then_names_each_enemy_that_arrives(alone):
    alone.set_rules(master_cards=0)
    alone.start()
    assert re.search(r"Blind Lookout.*Enemy start [A-Z]", phone(alone, alone.anna))
    while alone.state.round < 3 or not alone.state.turn:
        state = alone.state
        step = ServerRoll() if not state.turn else EndTurn(state.turn.unit) if not state.stack else Choose()
        send(alone, alone.anna, step)
    assert (
        phone(alone, alone.anna).partition('id="to-place"')[2].partition("</p>")[0].count("Rock-Salt Hound")
        == 3
    )
