"""`serve`, `backup` and `restore`, as real processes."""

import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.drappello.backups.files import ask
from tests.released import files as released
from tests.support.waiting import eventually


@pytest.fixture
def laptop(make_server):
    return make_server(DRAPPELLO_LANGUAGE="en")


def back_up(server):
    return Path(server.command("backup").stdout.strip())


def refusal(server, file):
    result = server.command("restore", file, check=False)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    return line


def test_bad_files_are_refused_by_name_and_an_older_one_replaces_a_damaged_database(laptop):
    laptop.command("demo")
    good, live = back_up(laptop), laptop.data / "drappello.sqlite3"
    before = live.read_bytes()
    (laptop.folder / "cut.db").write_bytes(good.read_bytes()[:-5000])
    (laptop.folder / "archive.json").write_text("{}")
    ask(laptop.folder / "other.db", "CREATE TABLE recipes (name)")
    newer = shutil.copy(good, laptop.folder / "newer.db")
    ask(newer, "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_later', '')")
    faults = {"cut.db": "damaged", "archive.json": "not a backup", "other.db": "not a backup"}
    for name, words in (faults | {"newer.db": "newer Drappello", "gone.db": "No such file"}).items():
        assert re.search(f"“{name}”.*{words}", refusal(laptop, name))
    assert (live.read_bytes(), list(good.parent.iterdir())) == (before, [good])

    live.write_bytes(b"notes" * 1000)
    ask(good, "DROP TABLE django_session")
    ask(good, "DELETE FROM django_migrations WHERE app = 'sessions'")
    laptop.command("restore", good)
    assert ask(live, "SELECT * FROM django_session") == []
    [kept] = good.parent.glob("*damaged*")
    assert kept.read_bytes() == b"notes" * 1000
    assert ask(live, "SELECT count(*) FROM campaign_partyslot") == [(6,)]


def test_what_was_read_before_a_restore_is_refused_after_it(laptop):
    laptop.command("demo")
    laptop.start()
    with httpx.Client(base_url=laptop.url, trust_env=False, follow_redirects=True, timeout=60) as web:

        def token(path="/campaigns/1/"):
            return {"csrfmiddlewaretoken": re.search(r'middlewaretoken" value="(\w+)', web.get(path).text)[1]}

        def revision():
            return web.get("/api/v1/battles/1/").json()["revision"]

        def roll(unit, seen):
            body = {"commands": [{"do": "roll", "unit": unit}], "revision": seen}
            headers = {"X-CSRFToken": web.cookies["drappello_csrf"]}
            return web.post("/api/v1/battles/1/commands/", json=body, headers=headers).status_code

        web.post(laptop.setup_url, data={"name": "Ada", "password": "tre dadi"} | token(laptop.setup_url))
        web.post("/campaigns/1/stages/start/", data={"leg": 1, "number": 1} | token())
        backup = back_up(laptop)
        assert roll("pg1", revision()) == 200
        assert web.post("/campaigns/", data={"name": "Lost"} | token()).url.path == "/campaigns/2/"
        old_form, old_revision, old_feed = token(), revision(), web.get("/live/campaign/1/").text
        assert "is running" in refusal(laptop, backup)

        laptop.kill()
        laptop.command("restore", backup)
        [replaced] = backup.parent.glob("*before-restore*")
        assert ask(replaced, "SELECT count(*) FROM campaign_campaign") == [(2,)]
        laptop.start()

        assert web.post("/campaigns/1/people/new-invitation/", data=old_form).status_code == 403
        assert [roll(unit, revision()) for unit in ("pg1", "pg2")] == [200, 200]
        assert roll("pg3", old_revision) == 409
        assert web.post("/campaigns/1/people/new-invitation/", data=old_form).status_code == 403
        assert web.get("/live/campaign/1/").text != old_feed
        assert web.post("/campaigns/", data={"name": "New"} | token()).url.path == "/campaigns/3/"


def test_the_command_that_a_failed_start_names_restores_a_released_database(laptop):
    live = released.unpack_database("format1", laptop.data)
    campaigns = ask(live, "SELECT id, name FROM campaign_campaign")
    (laptop.data / "backups").mkdir()
    live.rename(laptop.data / "backups" / "2027-01-09_214502.318204Z_stage.sqlite3")
    [line] = laptop.command("serve", "--host", "127.0.0.1", "--port", 0, check=False).stderr.splitlines()
    subprocess.run(
        shlex.split(line.partition("run: ")[2]), env=laptop.env, stdin=subprocess.DEVNULL, check=True
    )
    assert laptop.start().setup_url is None
    assert ask(live, "SELECT id, name FROM campaign_campaign") == campaigns


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_server_backs_up_what_a_kill_left_and_again_when_its_window_is_closed(server):
    live = server.data / "drappello.sqlite3"

    def backed_up():
        made = sorted(server.data.glob("backups/*_automatic.sqlite3"))
        return [name for path in made for (name,) in ask(path, "SELECT name FROM accounts_user")]

    with httpx.Client(trust_env=False) as web:
        token = web.get(server.setup_url).cookies["drappello_csrf"]
        web.post(server.setup_url, data={"name": "Ada", "password": "tre dadi", "csrfmiddlewaretoken": token})
    eventually(lambda: backed_up() == ["Ada"])
    ask(live, "UPDATE accounts_user SET name = 'Bea'")
    eventually(lambda: live.with_name(f"{live.name}-wal").stat().st_size == 0)
    server.kill()
    assert ask(shutil.copy(live, server.folder), "SELECT name FROM accounts_user") == [("Bea",)]

    server.start()
    eventually(lambda: backed_up() == ["Ada", "Bea"])
    ask(live, "UPDATE accounts_user SET name = 'Cleo'")
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(timeout=60) == 0
    assert backed_up() == ["Ada", "Bea", "Cleo"]
    assert list(server.data.glob("drappello.sqlite3*")) == [live]
