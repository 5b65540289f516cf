"""One club for the whole file: PostgreSQL, Redis, a worker, and two web processes on two ports."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from copy import copy
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from benchmarks.faults.audit import problems, progression
from benchmarks.rig import Client, Table
from benchmarks.rig.client import Unexpected
from benchmarks.rig.processes import free_port
from tests.support.waiting import at_once, eventually

pytestmark = pytest.mark.club


@pytest.fixture(scope="module")
def site(install):
    env = {"DJANGO_SETTINGS_MODULE": "tests.club.settings", "DRAPPELLO_SECRET_KEY": "abcde" * 10}
    with install("club", env=env) as site:
        yield site


@pytest.fixture(scope="module")
def master(site):
    return Client.first_account(site.url, site.setup_path())


@pytest.fixture(scope="module")
def elsewhere(site, master):
    """The master, at a web process that shares no folder with the first, and hears only through Redis."""
    port = free_port()
    second = site.serve(port)
    second.env = site.env | {"DRAPPELLO_DATA": str(site.folder / "second"), "DRAPPELLO_TEST_NO_POLL": "1"}
    second.start()
    yield master.another_device(f"http://127.0.0.1:{port}")
    second.stop()


@pytest.fixture
def table(master):
    table = Table(master, Random(1), players=1)
    table.start_stage()
    return table


@contextmanager
def no_room_in(site, name):
    """PostgreSQL answers as it does on a full disk, which only root could give it."""
    site.query(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        f"CREATE TRIGGER no_room BEFORE INSERT ON {name} FOR EACH ROW EXECUTE FUNCTION no_room()"
    )
    try:
        yield
    finally:
        site.query("DROP FUNCTION no_room CASCADE")


def follow(client, table):
    url = f"{client.url.replace('http', 'ws')}/live/battle/{table.battle}/"
    client.read(table.home)
    cookie = f"drappello_session={client.http.cookies['drappello_session']}"
    return connect(url, additional_headers={"Cookie": cookie}, proxy=None)


def hears(socket, revision):
    return eventually(lambda: socket.recv(timeout=60) == str(revision))


def test_a_command_sent_to_one_process_reaches_a_socket_on_the_other(table, elsewhere):
    with follow(elsewhere, table) as socket:
        for _ in range(3):
            table.act(table.look())
            assert hears(socket, table.commands[-1].after)
        table.throw_in_tray()
        assert hears(socket, table.commands[-1].after + 1)


def test_a_rate_is_counted_across_processes(table, elsewhere):
    [here] = table.players.values()
    there = here.another_device(elsewhere.url)
    there.read(table.home)
    export = f"/api/v1/{table.home}export/csv/"
    answers = [client.http.get(export) for client in (here, there, here, there)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 3600


@pytest.mark.parametrize("how", ["killed", "frozen"])
def test_without_redis_play_goes_on_and_jobs_wait(site, table, master, elsewhere, how):
    sender = master.another_device(elsewhere.url)
    with follow(master, table) as socket:
        if how == "killed":
            site.redis.stop()
        else:
            os.kill(site.redis.pid, signal.SIGSTOP)
        try:
            table.throw_in_tray()
            table.send(sender, {"do": "roll"}, table.look()["revision"])
            assert hears(socket, table.commands[-1].after)
            table.act(table.look())
            assert not table.throws_landed()
            assert site.health() == 503
        finally:
            site.redis.stop()
            site.redis.start()
    eventually(table.throws_landed)
    site.await_health()
    assert master.writes_resent == sender.writes_resent == 0
    with follow(elsewhere, table) as socket:
        socket.recv(timeout=60)
        table.throw_in_tray()
        assert socket.recv(timeout=60)


def test_with_no_room_the_master_is_told_and_tries_again(site, table, master):
    with no_room_in(site, "battles_entry"), pytest.raises(Unexpected) as refusal:
        table.act(table.look(), by_page=False)
    assert refusal.value.response.json()["error"]["code"] == "disk_full"

    table.leave_battle()
    table.settle_rewards()
    page = f"/{table.home}stages/1/"
    with no_room_in(site, "characters_award"):
        table.confirm()
        eventually(lambda: "The sheets could not be updated" in master.page(page))
    master.submit(page + "confirm/", attempt=0)
    eventually(lambda: "The sheets are up to date" in master.page(page))
    table.await_awards()
    assert table.jobs_retried == 0
    assert list(progression(site, [table])) == []


def test_a_campaign_goes_from_a_laptop_to_a_club_and_back(site, master, make_server):
    def read(file):
        return json.loads(file.read_bytes()) | {"exported_at": None}

    def download(file):
        file.write_bytes(master.send("GET", f"/api/v1/{table.home}export/json/").content)
        return read(file)

    laptop = make_server()
    there, back = laptop.folder / "there.json", laptop.folder / "back.json"
    laptop.command("demo")
    laptop.command("export", "--format", "json", "-o", there)
    assert site.command("import", there).stderr == ""
    arrived = max(row["id"] for row in master.read("campaigns/")["results"])
    table = Table(master, Random(2), players=0, campaign=arrived)
    assert download(back) == read(there)

    table.play_stage(rounds=0)
    table.start_stage()
    table.act(table.look())
    assert len(download(back)["stages"]) == 2
    laptop.command("import", back)
    laptop.command("export", "--format", "json", "--campaign", 2, "-o", there)
    assert read(there) == read(back)


def test_the_audit_notices_what_is_lost_or_doubled(site, table):
    table.finish_stage(rounds=0)
    before = set(problems(site, [table]))
    site.query(f"DELETE FROM battles_entry WHERE battle_id = {table.battle} AND kind = 'play'")
    site.query("DELETE FROM characters_award WHERE id = (SELECT max(id) FROM characters_award)")
    site.query(
        "INSERT INTO characters_historyline (character_id, data, source, at)"
        " SELECT character_id, data, source, at FROM characters_historyline ORDER BY id DESC LIMIT 1"
    )
    found = " ".join(set(problems(site, [table])) - before)
    assert all(words in found for words in ("has 0 entries", "is missing", "is one too many"))


def test_without_postgresql_people_are_told_and_play_resumes_with_it(site, table, master):
    site.postgres.stop()
    try:
        page, api = at_once(*(partial(master.http.get, path) for path in ("/", f"/api/v1/{table.home}")))
    finally:
        site.postgres.start()
    assert (page.status_code, "The database is not answering" in page.text) == (503, True)
    assert (api.status_code, api.json()["error"]["code"]) == (503, "database_away")
    table.throw_in_tray()
    eventually(table.throws_landed)


def test_a_worker_can_be_checked_from_its_own_machine(site):
    assert eventually(lambda: site.command("worker", "--check").returncode == 0)


def test_a_newer_or_a_read_only_database_gets_one_line(site):
    site.query("INSERT INTO django_migrations (app, name, applied) VALUES ('battles', 'later', now())")
    try:
        [line] = site.command("worker", "--check").stderr.splitlines()
    finally:
        site.query("DELETE FROM django_migrations WHERE name = 'later'")
    assert "newer Drappello" in line
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(site.env, "PGOPTIONS", "-c default_transaction_read_only=on")
        [line] = site.command("worker", "--check").stderr.splitlines()
    assert "is read-only" in line


def test_a_dump_is_restored_with_todays_links_and_refuses_what_was_read_before(site, table, master, tmp_path):
    def postgres(program, *arguments):
        subprocess.run([site.postgres.bin / program, *arguments], check=True)

    def link(install):
        return install.query(
            f"SELECT invitation FROM campaign_campaign WHERE id = {table.home.split('/')[1]}"
        )

    postgres("pg_dump", "--format=custom", f"--file={tmp_path}/dump", site.postgres.url)
    revoked = link(site)
    master.submit(f"/{table.home}people/new-invitation/")
    table.act(table.look())
    seen, lost = table.look()["revision"], master.write("campaigns/", name="Lost")["id"]

    url = site.postgres.url.removesuffix("postgres") + "restored"
    postgres("createdb", f"--maintenance-db={site.postgres.url}", "restored")
    postgres("pg_restore", "--single-transaction", "--no-owner", f"--dbname={url}", f"{tmp_path}/dump")
    club = copy(site)
    club.env, club.postgres = site.env | {"DATABASE_URL": url}, SimpleNamespace(url=url)
    assert link(club) == revoked
    assert "Name the one that it replaced" in club.command("finish-restore", "restored").stderr
    assert "no database “misspelt”" in club.command("finish-restore", "misspelt").stderr
    assert "as they were before the restore" in club.command("finish-restore", "postgres").stdout

    assert link(club) == link(site) != revoked
    web = club.serve(port := free_port())
    web.start()
    try:
        there = master.another_device(f"http://127.0.0.1:{port}")
        assert there.write("campaigns/", name="New")["id"] > lost
        with pytest.raises(Unexpected, match="stale"):
            there.write(f"battles/{table.battle}/commands/", revision=seen, commands=[{"do": "roll"}])
    finally:
        web.stop()
