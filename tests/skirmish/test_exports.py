import csv
import io

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from battles import services as battles
from engine.data.commands import GiveOrders, ServerRoll
from skirmish import services
from tests.skirmish.table import Table, choices, client_of, url

pytestmark = pytest.mark.django_db
SQUAD, LEADER = '=HYPERLINK("x") *Ratti*', "@Niccolò <b>_T’au_ 🎲"


@pytest.fixture
def table():
    lineup = choices().lineup
    lineup = replace(lineup, name=SQUAD, leader=replace(lineup.leader, name=LEADER))
    table = Table(choices(lineup=lineup)).started()
    battle = table.skirmish.battle
    actor = battles.Actor(battle.seats.first().to_engine())
    battles.play(battle, actor, [GiveOrders(), ServerRoll()])
    return table.given_up()


def download(table, extension):
    response = client_of(table.gino).get(table.url("export", extension))
    assert response["Content-Disposition"].endswith(f'skirmish-{table.skirmish.pk}.{extension}"')
    return response


def test_json_has_the_result_the_board_and_the_log(table):
    (one,) = download(table, "json").json()["skirmishes"]
    assert (one["squad"], one["difficulty"], one["board"]["width"]) == (SQUAD, "fair", 30)
    assert (one["result"]["verdict"], one["result"]["enemy_points"]) == ("loss", 3)
    assert LEADER in one["result"]["survivors"]
    assert any(LEADER in line["text"] for line in one["log"])
    assert "battle_ended" in [line["event"]["kind"] for line in one["log"]]


def test_no_cell_of_the_csv_is_a_formula(table):
    heads, *rows = csv.reader(io.StringIO(download(table, "csv").content.decode("utf-8-sig")), delimiter=";")
    assert {len(row) for row in rows} == {len(heads)}
    assert {tuple(row[2:7]) for row in rows} == {(f"'{SQUAD}", "Fair", "Defeat", "0", "3")}
    cells = {cell for row in rows for cell in row}
    assert f"'{LEADER}" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_names_are_not_markup_in_markdown(table):
    html = MarkdownIt().render(download(table, "md").text)
    assert "<h2>=HYPERLINK(&quot;x&quot;) *Ratti*" in html
    assert "<li>@Niccolò &lt;b&gt;_T’au_ 🎲</li>" in html
    assert "<strong>Defeat 0–3</strong>" in html


def test_the_whole_history_is_ones_own_finished_skirmishes(table):
    Table(name="Ugo").given_up()
    second, unfinished = (services.create(table.marta, choices("keepers"), seed=2) for _ in range(2))
    services.start(second, 2)
    services.finish(second, table.marta, give_up=True)
    client = client_of(table.marta)
    exported = client.get(url("export_all", "json")).json()["skirmishes"]
    assert [one["squad"] for one in exported] == [SQUAD, second.name]
    assert client.get(url("export", unfinished.pk, "json")).status_code == 404
    assert client.get(url("export_all", "pdf")).status_code == 404


def test_a_long_history_downloads_a_page_at_a_time(table, monkeypatch):
    monkeypatch.setattr("skirmish.views.TO_A_PAGE", 1)
    second = services.create(table.marta, choices("keepers"), seed=2)
    services.start(second, 2)
    services.finish(second, table.marta, give_up=True)
    client, history = client_of(table.marta), url("export_all", "json")
    assert f"{history}?page=2" in client.get(url("index"), {"page": 2}).text
    pages = (client.get(history, {"page": page}).json()["skirmishes"] for page in (1, 2))
    assert [[one["squad"] for one in page] for page in pages] == [[second.name], [SQUAD]]
