"""Behind a proxy. The tests play the proxy, from 127.0.0.1, and a passer-by, from 127.0.0.2."""

import re
import sqlite3
import sys
from contextlib import closing

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from drappello.public import proxies, public_url
from tests.support.server import Server

PUBLIC = "https://club.test:8443"
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("public"), DRAPPELLO_PUBLIC_URL=PUBLIC + "/")
    try:
        yield server.start()
    finally:
        server.close()


class Browser(httpx.Client):
    """It keeps Secure cookies, as the browser on the far side of the proxy would."""

    def __init__(self, server):
        super().__init__(base_url=server.url, headers=FORWARDED | {"Origin": PUBLIC}, trust_env=False)

    def send(self, request, **options):
        request.headers["Cookie"] = self.cookie
        return super().send(request, **options)

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def submit(self, path, **fields):
        return self.post(path, data=fields | {"csrfmiddlewaretoken": self.cookies["drappello_csrf"]})


def test_the_deployment_check_is_clean(make_server):
    services = {"DATABASE_URL": "postgresql:///unused", "REDIS_URL": "redis://127.0.0.1/0"}
    server = make_server(DRAPPELLO_PUBLIC_URL=PUBLIC, **services)
    checked = server.command("check", "--deploy", "--fail-level", "DEBUG")
    assert (checked.stdout.strip(), checked.stderr) == ("System check identified no issues (0 silenced).", "")


@pytest.mark.slow
def test_only_the_terminals_link_makes_the_first_account_and_all_links_are_public(public):
    assert public.setup_url.startswith(f"{PUBLIC}/accounts/setup/")
    setup, account = public.setup_url.removeprefix(PUBLIC), {"name": "Ada", "password": "tre dadi rossi"}
    with Browser(public) as web:
        door = web.get("/", follow_redirects=True)
        assert door.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        assert setup not in door.text
        assert web.submit("/accounts/setup/guessed/", **account).status_code == 404

        signed_in = web.submit(setup, **account)
        assert signed_in.status_code == 302
        assert all("Secure" in cookie for cookie in signed_in.headers.get_list("Set-Cookie"))
        web.submit("/campaigns/starter/")
        people = web.get("/campaigns/1/people/", headers={"Host": "elsewhere.test"}).text
        assert set(re.findall(r"(\w+://[^/]+)/join/", people)) == {PUBLIC}

        feed = public.url.replace("http", "ws") + "/live/campaign/1/"
        options = {"additional_headers": FORWARDED | {"Cookie": web.cookie}, "proxy": None}
        with connect(feed, origin=PUBLIC, **options) as socket:
            assert socket.recv(timeout=60)
        with pytest.raises(InvalidStatus):
            connect(feed, origin="https://elsewhere.test", **options)


@pytest.mark.slow
def test_a_client_is_known_by_the_address_that_the_proxy_saw(public):
    with Browser(public) as web:
        web.get("/accounts/sign-in/")
        web.headers["X-Forwarded-For"] = "198.51.100.1, 192.0.2.7"
        web.submit("/accounts/sign-in/", username="nobody", password="wrong")
    with closing(sqlite3.connect(public.data / "drappello.sqlite3")) as database:
        assert database.execute("SELECT ip_address FROM axes_accessattempt").fetchall() == [("192.0.2.7",)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.slow
def test_nobody_else_may_speak_for_a_proxy(public):
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), trust_env=False) as web:
        answer = web.get(f"{public.url}/join/", headers=FORWARDED)
    assert (answer.status_code, answer.headers["Location"]) == (301, f"{PUBLIC}/join/")


def test_the_public_address_is_written_as_a_browser_would():
    assert public_url(" HTTPS://Club.Test:443/ ") == "https://club.test"


@pytest.mark.parametrize(
    "given",
    ["club.test", "http://club.test", "https://", "https://club.test/x", "https://a@b", "https://b:x"],
)
def test_a_wrong_public_address_is_refused(given):
    with pytest.raises(ImproperlyConfigured, match="DRAPPELLO_PUBLIC_URL"):
        public_url(given)


def test_a_proxy_is_named_by_its_address():
    assert proxies(["::1", " 172.16.0.0/12"]) == ["::1/128", "172.16.0.0/12"]
    with pytest.raises(ImproperlyConfigured, match="DRAPPELLO_PROXIES"):
        proxies(["*"])


def test_a_short_secret_key_is_refused_in_one_line(make_server):
    refused = make_server(DRAPPELLO_SECRET_KEY="secret").command("serve", check=False)
    assert refused.stderr == "drappello: DRAPPELLO_SECRET_KEY must be at least 50 random characters\n"


@pytest.mark.parametrize(("count", "reason"), [(0, "from 1 to 32"), (2, "REDIS_URL")])
def test_a_laptop_has_one_web_process(settings, count, reason):
    settings.LANGUAGE_CODE = "en"
    with pytest.raises(CommandError, match=reason):
        call_command("serve", workers=count)
