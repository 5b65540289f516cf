import asyncio
import re

import pytest
from django.http import HttpResponse
from django.urls import path, reverse

from drappello import urls
from drappello.origin import SameOrigin
from tests.support.server import ROOT

urlpatterns = [*urls.urlpatterns, path("undecorated/", lambda request: HttpResponse())]


@pytest.mark.urls(__name__)
def test_a_route_is_closed_unless_it_says_otherwise(client):
    assert client.get("/undecorated/").url.startswith(reverse("accounts:sign_in"))


def test_pages_are_italian_until_the_reader_chooses(db, client):
    sign_in = reverse("accounts:sign_in")
    assert client.get(sign_in)["Content-Language"] == "it"
    client.post(reverse("set_language"), {"language": "en"})
    assert client.get(sign_in)["Content-Language"] == "en"


def test_pages_answer_any_host_and_allow_no_inline_code(db, client):
    response = client.get(reverse("accounts:sign_in"), headers={"host": "portatile.local:8040"})
    assert response.status_code == 200
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_health_fails_without_a_worker(db, client):
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (503, {"database": True, "worker": False})


@pytest.mark.parametrize(
    ("origin", "answer"),
    [
        (b"http://portatile:8040", "websocket.accept"),
        (None, "websocket.accept"),
        (b"http://portatile:9000", "websocket.close"),
        (b"http://elsewhere.example", "websocket.close"),
        (b"null", "websocket.close"),
    ],
)
def test_a_websocket_opens_only_from_our_own_pages(transactional_db, origin, answer):
    headers = [(b"host", b"portatile:8040"), *([(b"origin", origin)] if origin else [])]

    async def accept(scope, receive, send):
        await send({"type": "websocket.accept"})

    async def connect():
        inbox, outbox = asyncio.Queue(), asyncio.Queue()
        inbox.put_nowait({"type": "websocket.connect"})
        inbox.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await SameOrigin(accept)({"type": "websocket", "headers": headers}, inbox.get, outbox.put)
        return outbox.get_nowait()["type"]

    assert asyncio.run(connect()) == answer


def test_no_form_that_a_script_changes_lets_the_browser_restore_its_fields():
    """Firefox would, hidden ones too: a row that was removed would show again, and still be deleted."""
    templates = "".join(file.read_text("utf-8") for file in (ROOT / "templates").rglob("*.html"))
    scripted = re.findall(r"<form [^\n]*data-(?:live|draft)[^\n]*", templates)
    assert scripted
    assert [form for form in scripted if 'autocomplete="off"' not in form] == []
