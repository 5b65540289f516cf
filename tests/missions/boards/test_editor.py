import pytest
from django.urls import reverse

from accounts.services import create_account, create_guest
from engine.data.goals import GoalKind, Task
from missions.boards import data
from missions.boards.forms import read_draft
from missions.boards.services import keyed, save_board
from tests.missions.boards.routes import COVERED

SECRET = data.Enemy(x=20, y=5, label="Agguato")
BOARD = data.Board(30, 22, (data.Objective(x=15, y=11), SECRET))


def send(client, mission, board=BOARD, name="missions:board", query=None, **more):
    text = board if isinstance(board, str) else data.encode(board)
    fields = {"board": text, "revision": mission.revision, **more}
    response = client.post(reverse(name, args=[mission.pk], query=query), fields)
    mission.refresh_from_db()
    return response


@pytest.mark.parametrize("name", sorted(COVERED))
def test_only_the_owner_gets_in(client, owner, mission, name):
    assert send(client, mission, name=name).url.startswith(reverse("accounts:sign_in"))
    for stranger in (create_guest("Gino"), create_account("Other", "a long password")):
        client.force_login(stranger)
        assert send(client, mission, name=name).status_code == 404
        assert client.get(reverse(name, args=[mission.pk])).status_code in (404, 405)
    assert data.board_of(mission) is None
    client.force_login(owner)
    assert send(client, mission, name=name).status_code in (200, 302)


def test_saving_counts_the_markers_that_the_board_has(master, mission):
    assert send(master, mission, query={"next": "/campaigns/"}).url == "/campaigns/"
    assert (data.board_of(mission), mission.objectives, mission.crates) == (keyed(BOARD), 1, 2)


def test_the_way_back_stays_on_this_site(master, mission):
    response = send(master, mission, query={"next": "//elsewhere.invalid/"})
    assert response.url == reverse("missions:edit", args=[mission.pk])


@pytest.mark.parametrize(
    ("task", "pieces", "reason"),
    [
        (Task(GoalKind.HOLD, objective=2, rounds=1), BOARD.pieces, "needs more objectives"),
        (Task(GoalKind.OPEN, count=2), (data.Crate(x=1, y=1),), "needs more crates"),
        (Task(), (data.Crate(x=1, y=1),) * 13, "at most 12 objectives and 12 crates"),
        (Task(), (data.Crate(x=31, y=1),), "“Crate 1” is off the board."),
        (Task(), (data.Zone(side="party", points=((0, 0), (5, 5), (5, 0), (0, 9))),), "cross or touch"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_drawing(master, mission, task, pieces, reason):
    mission.task = task
    mission.save()
    draft = data.Draft(30, 22, pieces)
    response = send(master, mission, draft)
    assert reason in response.text
    assert (read_draft(response.context["board"]), response.context["stale"]) == (draft, False)
    assert (mission.board, mission.objectives, mission.crates, mission.revision) == ("", 3, 2, 0)


@pytest.mark.parametrize("text", ["{", "[]", '{"width": 500, "depth": 22}'])
def test_an_unreadable_board_is_told_the_limits(master, mission, text):
    assert "from 12 to 120 inches" in send(master, mission, text).text
    assert send(master, mission, text, "missions:board_preview").status_code == 400


def test_a_stale_save_is_refused_until_the_master_insists(master, mission):
    newer = data.Board(44, 30)
    save_board(mission, newer, 0)
    response = send(master, mission)
    assert "changed somewhere else" in response.text
    assert (data.decode(response.context["board"]), response.context["revision"]) == (BOARD, 0)
    assert data.board_of(mission) == newer
    send(master, mission, revision=[0, 1])
    assert data.board_of(mission) == keyed(BOARD)


def test_a_board_can_be_removed(master, mission):
    send(master, mission)
    send(master, mission, remove="")
    assert (data.board_of(mission), mission.objectives) == (None, 1)


def test_a_preview_draws_both_maps_and_saves_nothing(master, mission):
    answer = send(master, mission, name="missions:board_preview", maps="").json()
    assert ["Agguato" in drawn for drawn in answer["maps"]] == [True, False]
    assert answer["titles"] == [[0, "Objective 1"], [1, "Enemy start A (secret): Agguato"]]
    assert mission.board == ""


def test_the_saved_map_has_a_page_for_each_side(master, mission):
    send(master, mission)
    url = reverse("missions:board_map", args=[mission.pk])
    assert "Agguato" in master.get(url).text
    assert "Agguato" not in master.get(f"{url}?players").text
