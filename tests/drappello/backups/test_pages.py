"""The Backups pages, and restoring while serving."""

import os
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.timezone import make_aware

from accounts.deletion import delete_account
from accounts.models import User
from accounts.services import create_account
from battles.services import Actor, undo
from campaign.home.services import create_starter
from campaign.models import Campaign
from characters.models import Weapon
from common.refusals import Refused
from drappello import locks, sqlite
from drappello.backups import folder, forms, pausing, restoring, stale_forms
from drappello.backups.folder import Occasion
from drappello.backups.making import back_up
from engine.data.commands import MASTER, ServerRoll
from jobs.models import Job
from jobs.services import enqueue
from missions.models import Mission, Wave
from tests.campaign.party.sagas import finish
from tests.campaign.world import PASSWORD, signed_in
from tests.drappello.backups.files import ask, mark_as_newer, spoil_a_table
from tests.drappello.backups.routes import OWNERS_ONLY
from tests.released import files as released
from tests.support.jobs import run_pending
from tests.support.waiting import at_once, eventually

INDEX = reverse("backups:index")


@pytest.fixture
def owner(world):
    """A browser that sends only the CSRF tokens that its pages gave it."""
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
    client.force_login(User.objects.get(pk=world.master.user_id))
    return client


def url(name, backup):
    return reverse(f"backups:{name}", args=[backup.name])


def form_of(page):
    return dict(re.findall(r'name="(csrfmiddlewaretoken|mark)" value="(\w*)"', page.text))


def words(page):
    return " ".join(strip_tags(page.text.replace("<", " <")).split())


def restore(owner, backup):
    return owner.post(url("restore", backup), form_of(owner.get(url("restore", backup))), follow=True)


def upload(owner, content):
    data = form_of(owner.get(INDEX)) | {"backup": SimpleUploadedFile("mine.sqlite3", content)}
    return owner.post(reverse("backups:upload"), data, follow=True)


def rename(name):
    Campaign.objects.update(name=name)


def test_only_whoever_runs_the_server_has_these_pages(world, backup, settings):
    others = [create_account("Ugo", PASSWORD), world.anna.user, None]
    for name, method, takes_name in OWNERS_ONLY:
        path = url(name, backup) if takes_name else reverse(f"backups:{name}")
        assert [getattr(signed_in(user), method)(path).status_code for user in others] == [404, 404, 302]
    assert [one.path for one in folder.backups()] == [backup]

    owner = world.client(world.master)
    settings.DATABASE_URL = "postgresql:///club"
    assert "pg_dump" in owner.get(INDEX).text
    for name, method, takes_name in OWNERS_ONLY[1:]:
        path = url(name, backup) if takes_name else reverse(f"backups:{name}")
        assert getattr(owner, method)(path).status_code == 404


def test_the_owners_pages_lead_to_it(world, owner):
    for path in (reverse("campaign:list"), reverse("accounts:server"), world.url("campaign")):
        assert f'href="{INDEX}"' in owner.get(path).text
    assert INDEX not in signed_in(create_account("Ugo", PASSWORD)).get(reverse("campaign:list")).text


def test_the_owner_makes_one_downloads_it_and_deletes_it(owner, disk):
    page = owner.get(INDEX)
    assert "There is no backup yet" in page.text
    disk.free = 0
    assert "the disk is full" in owner.post(reverse("backups:make"), form_of(page), follow=True).text
    disk.free = 2**40
    page = owner.post(reverse("backups:make"), form_of(page), follow=True)
    [made] = folder.backups()
    assert f"The latest backup {made.when} Made on request" in words(page)

    answer = owner.get(url("download", made.path), headers={"Accept-Encoding": "gzip"})

    async def content():
        return b"".join([block async for block in answer])

    assert async_to_sync(content)() == made.path.read_bytes()
    assert answer["Content-Disposition"] == f'attachment; filename="drappello_{made.path.name}"'

    owner.post(url("delete", made.path), form_of(page))
    assert folder.backups() == []
    for name in ("download", "restore"):
        assert "no longer there" in owner.get(url(name, made.path), follow=True).text


def test_only_files_in_the_list_are_given_out(owner, backup, live):
    for name in ("..%5Cdrappello.sqlite3", "..", "secret-key"):
        assert owner.get(f"{INDEX}{name}/download/").status_code == 302


def test_the_list_names_stages_and_files_of_ones_own_and_has_pages(world, owner):
    world.paper()
    world.confirm()
    run_pending()
    shutil.copy(folder.latest().path, folder.folder() / "prima del finale è #1.sqlite3")
    page = owner.get(INDEX)
    assert f"After stage 1 of {world.campaign}" in words(page).replace("&#x27;", "'")
    [link] = re.findall(r'href="([^"]*finale[^"]*/restore/)"', page.text)
    assert "Restore this backup?" in owner.get(link).text
    for number in range(20):
        (folder.folder() / f"{number}.sqlite3").touch()
    assert len(owner.get(INDEX, {"page": 2}).context["rows"]) == 7


def test_a_restore_first_says_what_will_go_and_changes_nothing(world, owner):
    rename("Cenere")
    world.start()
    olga = create_account("Olga", PASSWORD)
    backup = back_up(Occasion.MANUAL)
    assert "Nothing here is newer" in owner.get(url("restore", backup)).text

    world.play(ServerRoll())
    assert "Cenere, which loses 1 step of the battle" in words(owner.get(url("restore", backup)))

    mission, character = Mission.objects.last(), world.slot(3).character
    Wave.objects.filter(mission=mission).update(count=1)
    Weapon.objects.filter(character=character).update(name="Spoon")
    delete_account(olga)
    Campaign.objects.filter(pk=create_starter(create_account("Ugo", PASSWORD)).pk).update(name="Brace")
    page = owner.get(url("restore", backup))
    changes = page.context["changes"]
    lost, reverted, regained = (dict(lines) for _title, lines in changes.sections)
    assert (lost["Campaigns"], "Accounts" in lost, regained) == (["Brace"], False, {"Accounts": ["Olga"]})
    assert (reverted["Missions"], reverted["Characters"]) == ([mission.name], [character.name])
    assert re.search(r"and \d+ more", page.text)
    assert Campaign.objects.count() == 2


def test_it_names_the_stages_that_would_go(world, owner):
    rename("Cenere")
    world.paper()
    backup = back_up(Occasion.MANUAL)
    for mission in (2, 3):
        world.close()
        world.paper(mission)
    assert "Cenere, which loses the end of stage 1, stages 2 to 3" in words(owner.get(url("restore", backup)))


def test_it_calls_an_epilogue_by_its_name(world, owner):
    rename("Cenere")
    backup = back_up(Occasion.MANUAL)
    world.paper()
    world.close()
    finish(world)
    run_pending()
    assert "Cenere, which loses stage 1, the epilogue" in words(owner.get(url("restore", backup)))
    assert "After the epilogue of Cenere" in words(owner.get(INDEX))


def test_campaigns_of_one_name_are_told_apart_by_when_they_began(world, owner):
    world.paper()
    backup = back_up(Occasion.MANUAL)
    create_starter(create_account("Ugo", PASSWORD))
    Campaign.objects.exclude(pk=world.campaign.pk).update(
        name=world.campaign.name, created_at=make_aware(datetime.fromisoformat("2026-03-04 21:15"))
    )
    changes = owner.get(url("restore", backup)).context["changes"]
    assert dict(changes.lost)["Campaigns"] == [f"{world.campaign} (begun 4 March 2026, 21:15)"]
    assert "Campaigns" not in dict(changes.reverted)


def test_a_restore_can_be_taken_back_and_everybody_stays_signed_in(world, backup, owner):
    anna = world.client(world.anna)
    rename("Later")
    page = restore(owner, backup)
    assert ("is restored" in page.text, page.request["PATH_INFO"]) == (True, reverse("campaign:list"))
    assert world.fresh().name == world.campaign.name
    assert anna.get(world.url("campaign")).status_code == 200
    assert "Nothing here is newer" in owner.get(url("restore", backup)).text

    assert folder.latest().occasion == Occasion.RESTORE
    restore(owner, folder.latest().path)
    assert world.fresh().name == "Later"
    assert list(folder.folder().parent.glob("restoring-*")) == []


@pytest.mark.slow
def test_each_restore_voids_older_forms_and_changes_the_mark(world, backup, owner):
    marks = [owner.get(INDEX).wsgi_request.restore_mark]
    for _time in range(2):
        old = form_of(owner.get(INDEX))
        restore(owner, backup)
        assert owner.post(reverse("backups:make"), old).status_code == 403
        page = owner.get(INDEX)
        assert owner.post(reverse("backups:make"), form_of(page)).status_code == 302
        marks.append(page.wsgi_request.restore_mark)
    assert (marks[0], len(set(marks))) == ("", 3)


def test_steps_from_before_a_restore_can_be_undone_but_not_by_a_page_from_before_it(world, owner):
    world.start()
    world.play(ServerRoll())
    step, master = world.stage.battle.revision, Actor(MASTER, world.master.user)
    restore(owner, back_up(Occasion.MANUAL))
    battle = world.stage.battle
    with pytest.raises(Refused):
        undo(battle, master, step, revision=step)
    assert world.state.turn
    undo(battle, master, step, revision=battle.revision)
    assert not world.state.turn


def test_a_damaged_mark_stops_nobody(live, owner):
    (live.parent / "restored").write_bytes(b"\xff\0" * 4)
    assert owner.post(reverse("backups:make"), form_of(owner.get(INDEX))).status_code == 302


def test_a_restore_needs_the_pages_token(backup, owner):
    assert owner.post(url("restore", backup), {"mark": ""}).status_code == 403
    assert stale_forms.mark() == ""


@pytest.mark.slow
def test_clicking_twice_restores_once(backup, owner):
    form = form_of(owner.get(url("restore", backup)))

    def click():
        tab = Client(enforce_csrf_checks=True)
        tab.cookies.load(cookies)
        return tab.post(url("restore", backup), form, follow=True).text

    cookies = {name: cookie.value for name, cookie in owner.cookies.items()}
    connection.close()
    pages = [*at_once(click, click), click()]
    assert sum("is restored" in page for page in pages) == 1
    assert sum("has been restored since" in page for page in pages) == 2
    assert [one.occasion for one in folder.backups()] == [Occasion.RESTORE, Occasion.MANUAL]


@pytest.mark.slow
def test_a_request_under_way_ends_before_the_restore_and_is_in_the_backup_before_it(world, backup, owner):
    entered, release = threading.Event(), threading.Event()

    def slow_view(_request):
        entered.set()
        release.wait(60)
        rename("Late")
        connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(pausing.WaitForRestore(slow_view), None)
        entered.wait(60)
        restoring_ = pool.submit(at_once, lambda: restore(owner, backup))
        eventually(lambda: pausing.gate._shut)
        latecomer = pool.submit(pausing.WaitForRestore(lambda _request: stale_forms.mark()), None)
        release.set()
        restoring_.result()
    assert latecomer.result() == stale_forms.mark() != ""
    assert world.fresh().name == world.campaign.name
    assert ask(folder.latest().path, "SELECT name FROM campaign_campaign") == [("Late",)]


@pytest.mark.slow
def test_it_is_refused_beside_a_request_that_never_ends_a_command_or_a_full_disk(
    world, backup, owner, monkeypatch, disk
):
    rename("Later")
    monkeypatch.setattr(pausing, "PATIENCE_SECONDS", 0)
    with pausing.gate.passage():
        assert "Drappello is busy" in restore(owner, backup).text
    with locks.running_a_command():
        assert "command is running" in restore(owner, backup).text
    form = form_of(owner.get(url("restore", backup)))
    disk.free = 0
    assert "has no room" in owner.post(url("restore", backup), form, follow=True).text
    assert (world.fresh().name, stale_forms.mark(), len(folder.backups())) == ("Later", "", 1)


@pytest.mark.slow
def test_the_lock_of_a_command_that_was_killed_stops_nothing(live, backup, owner):
    (live.parent / "command-1.lock").touch()
    assert "is restored" in restore(owner, backup).text


@pytest.mark.slow
def test_jobs_that_the_backup_caught_running_run_at_once(world, owner):
    world.paper()
    world.confirm()
    enqueue("test.add_guest", {"name": "Caught"})
    run_pending()
    backup = folder.latest().path
    ask(backup, "UPDATE jobs_job SET status = 'running', due_at = '2999-01-01' WHERE kind = 'test.add_guest'")
    restore(owner, backup)
    assert [job.kind for job in Job.objects.due()] == ["test.add_guest"]
    assert Job.objects.unfinished().count() == 1


def test_a_backup_with_no_account_leads_to_making_one(live):
    backup = back_up(Occasion.MANUAL)
    owner = signed_in(create_account("Olga", PASSWORD, is_staff=True))
    assert "Create the master’s account" in restore(owner, backup).text


@pytest.mark.slow
def test_a_released_backup_from_another_computer_is_uploaded_and_restored(world, owner):
    page = upload(owner, released.read("format1", released.DATABASE))
    assert dict(page.context["changes"].lost)["Campaigns"] == [world.campaign.name]
    assert f"Sign in again as {released.PAUSED}" in page.text
    assert "with its accounts, passwords and links" in page.text
    assert (folder.latest(), Campaign.objects.get()) == (None, world.campaign)

    page = owner.post(page.request["PATH_INFO"], form_of(page), follow=True)
    assert page.request["PATH_INFO"] == reverse("accounts:sign_in")
    theirs = signed_in(User.objects.get(name=released.PAUSED))
    stage = Campaign.objects.get(owner__name=released.PAUSED).stages.last()
    assert theirs.get(stage.get_absolute_url(), follow=True).status_code == 200


def test_a_bad_upload_is_refused_by_its_cause_and_leaves_nothing(live, backup, owner, tmp_path, monkeypatch):
    mark_as_newer(newer := shutil.copy(backup, tmp_path / "newer"))
    spoil_a_table(spoiled := shutil.copy(backup, tmp_path / "spoiled"), "missions_wave")
    ask(other := tmp_path / "other", "CREATE TABLE recipes (name)")
    causes = [
        (b"", "not a backup"),
        (b'{"version": 2}', "archive is imported from Campaigns"),
        (other.read_bytes(), "not a backup"),
        (backup.read_bytes()[:-5000], "damaged or cut off"),
        (spoiled.read_bytes(), "damaged or cut off"),
        (newer.read_bytes(), "newer Drappello"),
    ]
    for content, cause in causes:
        assert cause in upload(owner, content).context["form"].errors["backup"][0]
    assert "Choose the backup" in owner.post(reverse("backups:upload"), form_of(owner.get(INDEX))).text
    monkeypatch.setattr(forms, "MOST_BYTES", 1000)
    assert "from a terminal" in upload(owner, backup.read_bytes()).context["form"].errors["backup"][0]
    assert (list(folder.folder().iterdir()), list(live.parent.glob("restoring-*"))) == ([backup], [])


@pytest.mark.parametrize(
    "spoil", [lambda path: os.truncate(path, 5000), lambda path: ask(path, "DROP TABLE missions_ally")]
)
def test_a_listed_file_that_has_gone_bad_is_refused(backup, owner, spoil):
    spoil(backup)
    assert "not restored. It is damaged" in owner.get(url("restore", backup), follow=True).text


@pytest.mark.slow
def test_a_damaged_database_is_set_aside_and_replaced(world, live, backup, owner):
    connection.close()
    spoil_a_table(live, "missions_wave")
    assert "cannot be compared" in owner.get(url("restore", backup)).text
    assert "is restored" in restore(owner, backup).text
    assert Wave.objects.exists()
    assert "A damaged database, set aside" in owner.get(INDEX).text
    assert folder.latest().path == backup


@pytest.mark.slow
def test_a_backup_with_pages_of_another_size_is_restored(backup, owner):
    with sqlite.connect(backup) as file:
        file.executescript("PRAGMA page_size = 8192; VACUUM")
    assert "is restored" in restore(owner, backup).text


def test_the_work_of_a_restore_that_was_killed_is_cleared_away(live, backup):
    for name in ("restoring-abc/backup.sqlite3", "restoring-furniture/notes.txt"):
        (live.parent / name).parent.mkdir()
        (live.parent / name).touch()
    restoring.discard_leftovers()
    assert [path.name for path in live.parent.glob("restoring-*")] == ["restoring-furniture"]
