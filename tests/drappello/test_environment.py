"""What the settings, the server and Celery make of the computer that they run on."""

import asyncio
import os
import re
import runpy
import stat
import sys

import pytest
import tzlocal
import uvicorn
from celery import current_app
from django.core.exceptions import ImproperlyConfigured
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from drappello import serving
from tests.support.server import ROOT

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Reads the settings afresh, on a folder of its own."""
    monkeypatch.delenv("DATABASE_URL", raising=False)

    def load(**variables):
        for name, value in (
            {"DRAPPELLO_DATA": str(tmp_path), "DRAPPELLO_LANGUAGE": "en"} | variables
        ).items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "drappello" / "settings.py"))

    return load


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_value_that_begins_with_a_dollar_is_taken_as_it_is(load):
    key = "$" + "abcde" * 10
    loaded = load(DRAPPELLO_SECRET_KEY=key, DRAPPELLO_SIGN_UP="on", DRAPPELLO_HOSTS="a,b")
    assert (loaded["SECRET_KEY"], loaded["OPEN_SIGN_UP"], loaded["ALLOWED_HOSTS"]) == (key, True, ["a", "b"])


@pytest.mark.parametrize(
    ("found", "used"), [("Asia/Tokyo", "Asia/Tokyo"), (None, "UTC"), ("Nowhere/Land", "UTC"), ("/x", "UTC")]
)
def test_the_time_zone_is_the_computers(load, monkeypatch, found, used):
    monkeypatch.setattr(tzlocal, "get_localzone_name", lambda: found)
    assert load()["TIME_ZONE"] == used


@pytest.mark.parametrize(
    "content", [b"\xff\xfe" * 40, b"short", b"abcde" * 6 + b"\0" * 37], ids=["binary", "cut", "zeroed"]
)
def test_a_damaged_key_is_named_with_the_way_out(load, tmp_path, content):
    key = tmp_path / "secret-key"
    key.write_bytes(content)
    with pytest.raises(ImproperlyConfigured, match=f"{re.escape(str(key))} is damaged. Delete it"):
        load()
    with pytest.raises(ImproperlyConfigured, match="è danneggiato"):
        load(DRAPPELLO_LANGUAGE="it")
    key.unlink()
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"] == key.read_text()


def test_a_folder_that_cannot_be_written_is_named_with_the_way_out(load, monkeypatch, tmp_path):
    load()
    # Root may write to anything, and tests often run as root.
    monkeypatch.setattr(os, "access", lambda path, _mode: path != tmp_path)
    with pytest.raises(ImproperlyConfigured, match=r"data folder .*Permission denied.*DRAPPELLO_DATA"):
        load()


@posix_only
def test_a_new_database_in_an_open_folder_is_private(load, tmp_path):
    tmp_path.chmod(0o755)
    assert mode(load()["DATABASES"]["default"]["NAME"]) == mode(tmp_path / "secret-key") == 0o600


@posix_only
def test_what_was_left_open_is_closed_and_other_files_are_left_alone(load, tmp_path):
    (tmp_path / "backups").mkdir()
    ours = ["drappello.sqlite3", "drappello.sqlite3-wal", "secret-key", "backups/mine.sqlite3"]
    for name in (*ours, "notes.txt"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    (tmp_path / "backups").chmod(0o755)
    load()
    assert {mode(tmp_path / name) for name in ours} == {0o600}
    assert (mode(tmp_path / "backups"), mode(tmp_path / "notes.txt")) == (0o700, 0o644)


def test_on_windows_the_server_uses_the_selector_loop(monkeypatch):
    monkeypatch.setattr(uvicorn.Config, "load", lambda _config: None)
    config = serving.prepare(1)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(asyncio, "ProactorEventLoop", object, raising=False)
        factory = config.get_loop_factory()
    assert factory is asyncio.SelectorEventLoop


def test_another_programs_broker_is_not_used(monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "amqp://127.0.0.1/")
    ours = current_app._get_current_object()
    try:
        assert runpy.run_path(str(ROOT / "drappello" / "celery.py"))["app"].conf.broker_url == "memory://"
    finally:
        ours.set_default()
        ours.set_current()


@pytest.mark.parametrize(
    ("source", "client"),
    [("172.29.40.1", "192.0.2.7"), ("192.168.65.1", "192.0.2.7"), ("192.168.1.9", "192.168.1.9")],
    ids=["docker engine", "docker desktop", "anybody else"],
)
def test_compose_trusts_the_hosts_proxy(load, source, client):
    [default] = re.findall(r"DRAPPELLO_PROXIES:-(.+)}", (ROOT / "compose.yaml").read_text())
    scope = {"type": "http", "client": (source, 1), "headers": [(b"x-forwarded-for", b"192.0.2.7")]}

    async def application(scope, _receive, _send):
        assert scope["client"][0] == client

    trusted = load(DRAPPELLO_PROXIES=default)["TRUSTED_PROXIES"]
    asyncio.run(ProxyHeadersMiddleware(application, trusted)(scope, None, None))
