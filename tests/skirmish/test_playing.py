import re

import msgspec
import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from django.urls import reverse
from django.utils import translation
from msgspec.structs import replace

import engine
from accounts import deletion
from battles import services as battles
from battles.models import Battle
from engine.data.commands import MASTER, EndBattle
from engine.data.goals import Goal, GoalKind, Task
from engine.skirmish import Verdict
from skirmish import services
from skirmish.data import Difficulty, Size
from skirmish.exports import FORMATS
from skirmish.models import Skirmish
from skirmish.results import result_from, result_of
from tests.skirmish.table import Table, account, choices, client_of, url

pytestmark = pytest.mark.django_db
ANSWERS = {"squad": "keepers", "difficulty": "deadly", "size": "44x30", "round_limit": "12"}


def checked(page):
    return re.findall(r'value="(\w+)"[^>]* checked', page.text)


def test_the_form_is_ready_to_send_and_remembers_the_last_choices():
    client = client_of(account("Marta"))
    assert checked(client.get(url("index"))) == ["watch", "fair", "30x22"]
    page = client.post(url("index"), ANSWERS, follow=True)
    plan = Skirmish.objects.get().plan
    assert (plan.choices.difficulty, plan.choices.size) == (Difficulty.DEADLY, Size.LARGE)
    assert (plan.setup.party[0].name, plan.setup.house_rules.round_limit) == ("Mother Agata", 12)
    assert all(name in page.text for name in ("Set-up map", plan.band, plan.setup.goals[0].name))
    assert checked(client.get(url("index"))) == ["keepers", "deadly", "44x30"]


@pytest.mark.parametrize(
    "wrong",
    [{"round_limit": "5"}, {"round_limit": "100"}, {"squad": "own1"}, {"difficulty": "\0"}, {"size": ""}],
)
def test_a_wrong_answer_is_named_and_draws_nothing(wrong):
    page = client_of(account("Marta")).post(url("index"), ANSWERS | wrong)
    assert list(page.context["form"].errors) == list(wrong)
    assert "errorlist" in page.text
    assert not Skirmish.objects.exists()


def test_a_guest_draws_none():
    guest = client_of(Table().gino)
    assert "Draw the skirmish" not in guest.get(url("index")).text
    assert guest.post(url("index"), ANSWERS).status_code == 404


def test_drawing_again_keeps_the_choices_and_outdates_the_old_map():
    table = Table(choices("smugglers", size=Size.LARGE))
    before = table.skirmish.plan
    client_of(table.gino).post(table.url("draw_again"), {"seed": 1})
    late = client_of(table.marta).post(table.url("start"), {"seed": 1}, follow=True)
    table.skirmish.refresh_from_db()
    assert table.skirmish.plan.choices == before.choices
    assert table.skirmish.plan.board != before.board
    assert "drawn again meanwhile" in late.text
    assert not Battle.objects.exists()


def test_two_who_start_it_reach_one_battle_with_the_same_seat_and_the_map_stays():
    table = Table()
    went = {client_of(user).post(table.url("start"), {"seed": 1}).url for user in (table.marta, table.gino)}
    battle = Battle.objects.get()
    assert went == {reverse("battles:battle", args=[battle.pk])}
    first, second = (seat.to_engine() for seat in battle.seats.all())
    assert first == second
    assert (first.master, first.referee, len(first.units)) == (False, True, 5)
    client = client_of(table.gino)
    assert "cannot be drawn again" in client.post(table.url("draw_again"), {"seed": 1}, follow=True).text
    assert (resume := went.pop()) in client.get(url("index")).text
    assert all(part in client.get(resume).text for part in (table.url("skirmish"), "Set-up map"))


def test_only_a_battle_that_has_ended_is_finished_and_only_once():
    table = Table()
    client = client_of(table.gino)
    assert "has not begun" in client.post(table.url("finish"), follow=True).text
    battle = table.started().skirmish.battle
    assert "not over yet" in client.post(table.url("finish"), follow=True).text
    battles.play(battle, battles.Actor(battle.seats.first().to_engine()), [EndBattle()])
    client.post(table.url("finish"))
    first = Skirmish.objects.get()
    client.post(table.url("give_up"))
    assert first.battle.closed
    assert Skirmish.objects.get().finished_at == first.finished_at is not None


def test_giving_up_hands_the_enemy_the_cards_and_goes_in_the_history():
    table = Table().started()
    page = client_of(table.gino).post(table.url("give_up"), follow=True)
    result = result_of(Skirmish.objects.get())
    assert (result.verdict, result.squad_points, result.enemy_points) == (Verdict.LOSS, 0, 3)
    assert (len(result.survivors), result.fallen, result.enemies_killed) == (5, (), 0)
    assert "Defeat" in page.text
    assert "Defeat 0–3" in client_of(table.marta).get(url("index")).text


@pytest.mark.rule("SKIRM-9")
def test_the_result_tells_cards_and_fighters_apart():
    goals = tuple(Goal(key, key, 1, task=Task(GoalKind.KILL), done=key != "c") for key in "abc")
    setup = replace(services.plan_for(choices(), 1).setup, goals=goals)
    state = engine.apply(engine.start(setup).battle, MASTER, EndBattle()).battle
    for key in ("follower1", next(reversed(state.units))):
        state.units[key] = replace(state.units[key], died_in_round=1)
    result = result_from(state)
    assert (result.verdict, result.squad_points, result.enemy_points) == (Verdict.PARTIAL, 2, 1)
    assert [card.solved for card in result.cards] == [True, True, False]
    assert (result.fallen, len(result.survivors), result.enemies_killed) == (("Bitta",), 4, 1)


def test_deleting_takes_the_battle_too():
    table = Table().started()
    client_of(table.marta).post(table.url("delete"))
    assert not Skirmish.objects.exists()
    assert not Battle.objects.exists()


def test_a_deleted_account_leaves_no_battle_behind():
    table = Table().started()
    with translation.override("en"):
        assert any("skirmishes" in one.text for one in deletion.outcomes(table.marta))
    deletion.delete_account(table.marta)
    assert not Battle.objects.exists()


def test_other_enemy_values_change_nothing_that_anybody_receives():
    table = Table()
    client, plan, drawn = client_of(table.marta), table.skirmish.plan, table.skirmish.plan_data
    tougher = tuple(
        replace(
            one,
            stats=replace(one.stats, move=11, toughness=9, wounds=17, save=2),
            weapons=tuple(replace(weapon, name="Secret", ap=4) for weapon in one.weapons),
        )
        for one in plan.setup.profiles
    )
    changed = msgspec.json.encode(replace(plan, setup=replace(plan.setup, profiles=tougher))).decode()

    def received(plan_data):
        # On PostgreSQL a rollback does not give the battle's number back, and the regions' hashes cover it.
        for statement in connection.ops.sequence_reset_sql(no_style(), [Battle]):
            connection.cursor().execute(statement)
        with transaction.atomic():
            Skirmish.objects.update(plan_data=plan_data)
            pages = [client.get(table.url("skirmish")).text]
            battle = table.started().skirmish.battle_id
            pages.append(client.get(reverse("battles:battle", args=[battle])).text)
            table.given_up()
            Skirmish.objects.update(finished_at=table.skirmish.created_at)
            paths = [url("index"), table.url("skirmish"), *(table.url("export", one) for one in FORMATS)]
            pages += [client.get(path).text for path in paths]
            transaction.set_rollback(True)
        return [re.sub(r'value="\w{64}"', "", page) for page in pages]

    assert received(drawn) == received(changed)
