"""The long work that a master can ask for, each as a browser asks for it."""

import json
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from html import unescape
from random import Random

import httpx

from benchmarks.figures import Size
from benchmarks.long_work import files
from benchmarks.rig import Client, Site, Table
from benchmarks.rig.processes import PATIENCE_SECONDS, until

Work = Callable[[], object]


class Master:
    """`site` is asked only for what no page tells or does: an id, and the passing of a month."""

    def __init__(self, site: Site, client: Client) -> None:
        self.site, self.client = site, client.another_device()
        self.client.http.timeout = httpx.Timeout(PATIENCE_SECONDS * 4)
        self.table = Table(self.client, Random(1), players=1)
        self.table.play_stage(rounds=4)
        self.archive = self.client.read(f"{self.table.home}export/json/")
        self.long = ""

    def upload(self, path: str, field: str, content: bytes, status: int) -> httpx.Response:
        form = {"csrfmiddlewaretoken": self.client.http.cookies["drappello_csrf"]}
        response = self.client.send("POST", path, data=form, files={field: ("upload", content)})
        assert response.status_code == status, re.findall(r"errorlist.*?</ul>", response.text)
        return response

    def import_archive(self, content: bytes) -> None:
        self.long = self.upload("/campaigns/import/", "archive", content, 302).headers["Location"]

    def import_units(self, content: bytes) -> None:
        path = "/enemies/import/"
        page = self.upload(path, "file", content, 200).text
        preview = unescape(re.findall(r'name="preview" value="([^"]+)"', page)[0])
        ticked = dict.fromkeys(re.findall(r'name="(take-\d+)"', page), "on")
        assert self.client.submit(path, preview=preview, **ticked).is_redirect

    def export(self, name: str) -> None:
        self.client.send("GET", f"/api/v1{self.long}export/{name}/")

    def export_from_the_page(self, name: str) -> None:
        path = f"{self.long}export/{name}/"
        if self.client.submit(path).is_redirect:
            until(lambda: f"{path}file/" in self.client.page(f"{path}progress/"), "the export")
            self.client.send("GET", f"{path}file/")

    def join(self) -> None:
        Table(self.client, Random(1), players=1, campaign=int(self.long.split("/")[2]))

    def delete_and_purge(self) -> None:
        self.client.submit(f"{self.long}delete/")
        month_ago = "datetime('now', '-31 days')"
        with closing(sqlite3.connect(self.site.data / "drappello.sqlite3", timeout=60)) as database, database:
            database.execute(f"UPDATE campaign_campaign SET deleted_at = {month_ago} WHERE deleted_at")
            database.execute(f"UPDATE jobs_job SET due_at = {month_ago} WHERE kind = 'campaign.purge'")
        waiting = "SELECT 1 FROM jobs_job WHERE kind = 'campaign.purge' AND status != 'done'"
        until(lambda: not self.site.query(waiting), "the purge")

    def forecast(self, seconds: float) -> None:
        """On the largest board. It is watched for so long, and left running."""
        [(mission, revision)] = self.site.query(
            "SELECT mission.id, mission.revision FROM missions_mission mission "
            "JOIN campaign_plannedmission leg "
            f"ON mission_id = mission.id WHERE campaign_id = {self.table.campaign} AND position = 1"
        )
        board = json.dumps(files.crowded_board())
        self.client.submit(f"/missions/{mission}/board/", board=board, revision=revision)
        path = f"/{self.table.home}forecasts/{mission}/"
        self.client.submit(path, games=400, seed=1)
        assert "<progress" in self.client.page(path)
        time.sleep(seconds)


def works(master: Master, size: Size) -> Iterator[tuple[str, Work]]:
    """Each file is made before its work is timed. Later works use what earlier ones have imported."""
    archive, client = master.archive, master.client
    yield "starter_campaign", partial(client.write, "campaigns/", starter=True)
    spoilt = files.long_archive(archive, size.archive_stages, spoilt=True)
    yield "refused_archive", partial(master.upload, "/campaigns/import/", "archive", spoilt, 200)
    yield "archive", partial(master.import_archive, files.long_archive(archive, size.archive_stages))
    yield "pack", partial(master.upload, "/packs/", "pack", files.large_pack(archive, size.missions), 302)
    yield "units", partial(master.import_units, files.spreadsheet("Guard", size.units))
    yield "more_units", partial(master.import_units, files.spreadsheet("Raider", size.units // 2))
    yield "enemy_cards", partial(client.send, "GET", "/enemies/print/")
    yield "history_page", lambda: client.page(f"{master.long}history/")
    yield "archive_export", partial(master.export, "json")
    yield "book_export", partial(master.export, "pdf")
    yield "web_page_export", partial(master.export_from_the_page, "html")
    yield "joining", master.join
    yield "purge", master.delete_and_purge
    master.table.start_stage()
    pause = f"/battles/{master.table.battle}/pause/"
    for kind, pixels in size.pictures:
        yield (
            f"{kind.lower()}_photo",
            partial(master.upload, pause, "photo", files.picture(kind, pixels), 302),
        )
    yield "crowded_forecast", partial(master.forecast, size.crowded_seconds)
