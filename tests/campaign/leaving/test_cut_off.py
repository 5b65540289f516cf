"""The hub is never nudged here: it has to notice by itself, as it does in another process."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.conf import settings
from django.contrib.auth.models import AnonymousUser

from accounts import passwords, tokens
from accounts.deletion import delete_account
from accounts.models import User
from battles.live import hub
from battles.live.listeners import CHECKS_A_PATROL, Listener, read
from campaign.home import deletion
from campaign.people import members
from drappello.asgi import application
from tests.campaign.world import signed_in

PATIENCE_SECONDS = 20


@pytest.fixture
def world(shared_world, monkeypatch):
    monkeypatch.setattr(hub, "wake", lambda: None)
    shared_world.start()
    return shared_world


async def opened(feed, client, origin="http://table"):
    session = client.cookies.get(settings.SESSION_COOKIE_NAME)
    headers = {
        "host": "table",
        "origin": origin,
        "cookie": f"{session.key}={session.value}" if session else "",
    }
    scope = {
        "type": "websocket",
        "path": f"/live/{feed}/",
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    socket = ApplicationCommunicator(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    return socket


async def said(socket):
    message = await socket.receive_output(PATIENCE_SECONDS)
    return message.get("text") or message["type"].removeprefix("websocket.")


async def hang_up(socket):
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(PATIENCE_SECONDS)


@async_to_sync
async def greeting(feed, client, **more):
    socket = await opened(feed, client, **more)
    word = await said(socket)
    await hang_up(socket)
    return word


@async_to_sync
async def heard_after(change, *followers):
    """The next thing that each socket is told. One that is told "gone" is closed."""
    sockets = [await opened(*follower) for follower in followers]
    for socket in sockets:
        assert await said(socket) == "accept"
        await said(socket)
    await sync_to_async(change)()
    words = [await said(socket) for socket in sockets]
    for word, socket in zip(words, sockets, strict=True):
        assert word != "gone" or await said(socket) == "close"
        await hang_up(socket)
    return ["gone" if word == "gone" else "news" for word in words]


def feeds(world, member):
    client = world.client(member)
    return [(f"campaign/{world.campaign.pk}", client), (f"battle/{world.stage.battle_id}", client)]


def test_a_socket_needs_this_origin_and_a_seat(world):
    stranger = signed_in(User.objects.create(username="ugo", name="Ugo"))
    for feed, client in feeds(world, world.anna):
        assert greeting(feed, client) == "accept"
        for origin in ("http://elsewhere.example", "http://table:8000", "null"):
            assert greeting(feed, client, origin=origin) == "close"
        assert greeting(feed, stranger) == greeting(feed, signed_in(None)) == "close"


def test_a_removed_player_hears_nothing_more_and_the_others_play_on(world):
    bearer = {"Authorization": f"Bearer {tokens.issue(world.anna.user, 'bot')}"}
    phone = world.client(world.anna)
    quiet = (f"exports/{world.anna.pk}", phone)
    followers = [*feeds(world, world.anna), quiet, *feeds(world, world.bruno)]
    assert heard_after(lambda: members.remove(world.anna), *followers) == ["gone"] * 3 + ["news"] * 2
    for route in (f"campaigns/{world.campaign.pk}", f"battles/{world.stage.battle_id}"):
        assert signed_in(None).get(f"/api/v1/{route}/", headers=bearer).status_code == 404
    assert "no longer at this table" in phone.get(world.url("campaign")).text


def test_a_deleted_account_a_replaced_screen_and_a_deleted_campaign_end_their_sockets(world):
    def screen():
        return f"screen/{world.fresh().screen}", signed_in(None)

    assert heard_after(lambda: delete_account(world.anna.user), *feeds(world, world.anna)) == ["gone"] * 2
    assert heard_after(lambda: members.replace_screen(world.campaign), screen()) == ["gone"]
    everybody = [*feeds(world, world.master), *feeds(world, world.bruno), screen()]
    assert heard_after(lambda: deletion.delete(world.campaign.pk), *everybody) == ["gone"] * 5


def test_the_end_of_a_session_ends_its_socket(world):
    feed, phone = feeds(world, world.anna)[0]

    def end_them():
        phone.logout()
        passwords.change(world.master.user, "another password")
        User.objects.filter(pk=world.bruno.user_id).update(is_active=False)

    followers = [(feed, phone), (feed, world.client(world.master)), (feed, world.client(world.bruno))]
    assert heard_after(end_them, *followers) == ["gone"] * 3


def test_quiet_sockets_cost_the_same_however_many_there_are(world, django_assert_num_queries):
    first = Listener("screen", world.campaign.screen, AnonymousUser(), None, "", None)
    revision = read([first], patrol=False)[first]
    crowd = [Listener(first.topic, first.key, first.user, None, revision, None) for _socket in range(350)]
    with django_assert_num_queries(1):
        assert set(read(crowd, patrol=False).values()) == {revision}
    with django_assert_num_queries(1 + CHECKS_A_PATROL):
        read(crowd, patrol=True)
