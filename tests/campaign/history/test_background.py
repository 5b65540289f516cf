import json

import pytest
from django.db import connection
from django.utils import timezone

from campaign.history import background, exports
from campaign.history.exports import FORMATS, download
from campaign.models import Export
from campaign.models.exports import SILENCE
from engine.data.commands import ServerRoll
from jobs.models import Job


@pytest.fixture(autouse=True)
def all_are_large(monkeypatch):
    monkeypatch.setattr(exports, "LARGE_ENTRIES", 0)


def write_with(monkeypatch, writer):
    monkeypatch.setitem(FORMATS, "csv", FORMATS["csv"]._replace(writer=writer))


def test_a_large_export_is_written_once_by_a_job_in_the_askers_language(played, run_jobs):
    client, url = played.client(played.anna), played.url("export", "markdown")
    assert ("Prepare the file" in client.get(url, follow=True).text, Export.objects.count()) == (True, 0)
    client.post(url)
    assert "<progress" in client.post(url, follow=True).text
    assert client.get(played.url("export_file", "markdown")).status_code == 404
    feed = f"/live/exports/{played.anna.pk}/"
    waiting = client.get(feed).text
    assert [job.kind for job in run_jobs()].count(background.WRITE) == 1
    assert (client.get(feed).text != waiting, played.client(played.bruno).get(feed).status_code) == (
        True,
        404,
    )
    assert "Download the file" in client.get(played.url("export_progress", "markdown")).text
    assert (
        client.get(played.url("export_file", "markdown")).content == download(played.anna, "markdown").content
    )


def test_the_masters_file_is_not_a_players(played, run_jobs):
    background.start(played.master, "csv")
    run_jobs()
    assert played.client(played.anna).get(played.url("export_file", "csv")).status_code == 404


def test_it_reports_progress_and_holds_no_lock(shared_world, run_jobs, monkeypatch):
    def writer(_book, progress):
        progress(0.5)
        return f"{Export.objects.get().percent} {connection.in_atomic_block}".encode()

    write_with(monkeypatch, writer)
    background.start(shared_world.anna, "csv")
    run_jobs()
    assert background.content_of(Export.objects.get()) == b"50 False"


def test_a_failure_is_told_and_can_be_tried_again(played, run_jobs, monkeypatch):
    client, url = played.client(played.anna), played.url("export", "csv")
    with monkeypatch.context() as patch:
        write_with(patch, lambda _book, _progress: 1 / 0)
        client.post(url)
        run_jobs()
    assert "could not be written" in client.get(url, follow=True).text
    client.post(url)
    run_jobs()
    assert Export.objects.get().ready


def test_an_export_that_nobody_is_writing_can_be_replaced(played, run_jobs):
    lost = background.start(played.anna, "csv")
    Export.objects.update(heard_at=timezone.now() - 2 * SILENCE)
    assert background.start(played.anna, "csv").pk != lost.pk
    run_jobs()
    assert (Export.objects.get().ready, Job.objects.unfinished().count()) == (True, 0)


def finish_the_stage(world):
    world.fight(goals=["primary"])
    world.close()


def test_the_link_to_the_archive_gives_the_stage_that_has_just_ended(played, run_jobs):
    client, url = played.client(played.master), played.url("export", "json")
    client.post(url)
    run_jobs()
    finish_the_stage(played)
    assert [stage["status"] for stage in client.get(url).json()["stages"]] == ["done", "done"]


def test_a_file_is_no_longer_offered_once_the_campaign_has_moved_on(played, run_jobs):
    client, url = played.client(played.master), played.url("export", "json")
    client.post(url)
    run_jobs()
    feed = f"/live/exports/{played.master.pk}/"
    ready = client.get(feed).text
    finish_the_stage(played)

    assert client.get(feed).text != ready
    page = client.get(played.url("export_file", "json"), follow=True).text
    assert ("Prepare the file" in page, "Download the file" in page) == (True, False)
    client.post(url)
    run_jobs()
    assert json.loads(client.get(played.url("export_file", "json")).content)["stages"][1]["status"] == "done"


def test_a_file_is_written_again_if_the_campaign_changes_meanwhile(played, monkeypatch):
    def writer(book, _progress):
        if not book.stages[-1].over:
            finish_the_stage(played)
        return book.stages[-1].stage.status.encode()

    write_with(monkeypatch, writer)
    background.write(background.start(played.anna, "csv").pk)
    assert played.client(played.anna).get(played.url("export_file", "csv")).content == b"done"


def test_taps_in_the_open_battle_leave_the_file_ready(played, run_jobs):
    background.start(played.anna, "csv")
    run_jobs()
    played.play(ServerRoll())
    assert played.client(played.anna).get(played.url("export_file", "csv")).status_code == 200
