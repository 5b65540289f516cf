import pytest
from django.urls import reverse

from tests.battles.evening import client_of

SHOT = {"do": "attack", "unit": "ada", "weapon": "gun", "target": "e1"}


def send(evening, *commands, **more):
    body = {"revision": evening.revision, "commands": commands, **more}
    url = reverse("api:battle_commands", args=[evening.battle.pk])
    return client_of(evening.ada.user).post(url, body, content_type="application/json")


def test_an_offered_option_can_be_sent_back(evening):
    seen = client_of(evening.ada.user).get(reverse("api:battle", args=[evening.battle.pk])).json()
    assert seen["view"]["units"]["e1"]["values"] is None
    assert {"command": SHOT} in seen["options"]
    assert send(evening, SHOT).json()["view"]["prompt"]["need"]["value"] == 3


def test_an_attack_is_one_request_and_its_key_makes_it_safe_to_repeat(evening):
    hit = {"do": "result", "success": True, "damage": 2}
    first, again = (send(evening, SHOT, hit, key="a1").json() for _ in range(2))
    assert first == again
    assert first["view"]["units"]["e1"]["values"]["wounds_left"] == 4
    assert "damaged" in [event["kind"] for event in first["events"]]


@pytest.mark.parametrize(
    ("commands", "status", "code"),
    [
        ([{"do": "end_turn", "unit": "bo"}], 403, "wrong_seat"),
        ([SHOT | {"weapon": "blade"}], 409, "not_engaged"),
        ([SHOT, {"do": "server_faces", "faces": [6]}], 400, "invalid"),
        ([], 400, "invalid"),
        ([SHOT] * 21, 400, "invalid"),
    ],
)
def test_errors_have_one_shape_and_change_nothing(evening, commands, status, code):
    before = evening.revision
    response = send(evening, *commands)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert response.json()["error"]["message"]
    assert evening.revision == before
