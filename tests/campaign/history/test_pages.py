import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from campaign.history import plots
from campaign.history.careers import standing
from campaign.history.chronicle import chronicle
from campaign.history.exports import FORMATS
from campaign.history.formats import markdown, webpage
from engine.data.commands import MASTER
from tests.campaign import routes
from tests.campaign.history.routes import ROUTES
from tests.campaign.test_routes import verdict
from tests.campaign.world import build


@pytest.mark.parametrize("who", routes.ANYBODY)
def test_every_url_lets_in_only_those_it_is_for(played, who):
    for member in (played.master, played.anna):
        for name in FORMATS:
            member.exports.create(format=name, percent=100)
    members = {routes.MASTER: played.master, routes.PLAYER: played.anna, routes.ANONYMOUS: None}
    client = played.client(members[who] if who in members else build("Sergio", open_stage=False).master)
    for name, method, allowed, argument in ROUTES:
        refusal = "sign in" if who == routes.ANONYMOUS else 404
        found = verdict(getattr(client, method)(played.url(name, argument)))
        assert found == ("allowed" if who in allowed else refusal), (name, argument)


def test_the_timeline_tells_each_stage_and_leaves_its_log_for_later(played):
    client = played.client(played.anna)
    story = client.get(played.url("history")).text
    for part in ("Chapter 1", "Victory", "In progress", "Crippling injury", f"{played.slot(1)} falls"):
        assert part in story
    assert ("Round 1 begins" in story, played.url("stage_log", 1) in story) == (False, True)
    assert "Round 1 begins" in client.get(played.url("stage_log", 1)).text


def test_a_stage_played_on_paper_has_no_log(world):
    world.paper(goals=["primary"])
    world.close()
    client = world.client(world.anna)
    assert client.get(world.url("stage_log", 1)).status_code == 404
    assert "Played on paper." in client.get(world.url("career", 1)).text


def test_a_career_counts_the_stages_that_are_over(played):
    found = standing(played.slot(1))
    figures = dict(found.figures)
    assert (figures["Stages"], figures["Deaths"], [scar.rule for scar in found.awards]) == (
        1,
        1,
        ["crippled"],
    )
    client = played.client(played.bruno)
    assert played.url("career", 1) in client.get(played.url("character", 1)).text
    assert "Crippling injury" in client.get(played.url("career", 1)).text


def test_dice_go_to_players_then_to_unclaimed_characters_then_to_the_master(played, monkeypatch):
    monkeypatch.setattr(plots, "FEWEST_THROWS", 1)
    titles = [plot.title for plot in chronicle(played.fresh(), MASTER).dice]
    assert (titles[:3], titles[-1]) == (["Anna", "Bruno", str(played.slot(3))], "The master")


def stages_told(client, url, **query):
    """Whether each stage on the page is unfolded, by its number."""
    found = re.findall(r'id="stage-(\d+)"[^>]*>\s*<details class="fold"( open)?', client.get(url, query).text)
    return {int(number): bool(unfolded) for number, unfolded in found}


def test_earlier_stages_are_folded_and_a_search_unfolds_the_one_it_finds(played):
    client, url = played.client(played.anna), played.url("history")
    assert stages_told(client, url) == {1: False, 2: True}
    assert stages_told(client, url, q="crippling") == {1: True}
    assert stages_told(client, url, q=f"{played.slot(1)} falls") == {1: True}
    assert "Nothing matches" in client.get(url, {"q": "dragon"}).text


def test_a_search_finds_lines_of_the_logs_that_its_reader_may_see(played):
    def lines(member, query):
        book = played.client(member).get(played.url("history"), {"q": query}).context["book"]
        return [line.text for found in book.in_the_logs.values() for line in found]

    told = chronicle(played.fresh(), MASTER).stages[0]
    public = next(line.text for line in told.lines() if "initiative" in line.text.lower())
    assert public in lines(played.anna, public)
    assert escape(public) in played.client(played.anna).get(played.url("history"), {"q": public}).text
    secret = next(line.text for line in told.story.lines_for_a_screen(MASTER) if line.public is not None)
    assert (secret in lines(played.master, secret), lines(played.anna, secret)) == (True, [])


def test_a_short_history_has_no_plots_on_its_pages_or_in_its_files(played):
    client, book = played.client(played.master), chronicle(played.fresh(), MASTER)
    assert book.faces
    pages = [client.get(url).text for url in (played.url("history"), played.url("career", 1))]
    for told in (
        *pages,
        *(format_.write(book, lambda _done: None).decode() for format_ in (markdown, webpage)),
    ):
        assert not re.search(r'The dice|class="plot"|in figures', told)


def test_the_exported_page_folds_no_stage(played):
    written = webpage.write(chronicle(played.fresh(), MASTER), lambda _done: None).decode()
    assert re.findall(r'id="stage-\d+"[^>]*>\s*<(\w+)', written) == ["header", "header"]


@pytest.mark.slow
def test_thirty_stages_take_the_queries_of_three(played):
    def queries():
        counts = []
        for url in (played.url("history"), played.url("career", 1), played.url("stage_log", 1)):
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            counts.append(len(made))
        return counts

    def play_until(number):
        while played.stage.number < number:
            fallen = {10: [3], 20: [4]}.get(played.stage.number, [])
            played.fight(deaths=fallen)
            for character in fallen:
                played.scar(character, 1)
            played.close()
            played.start(played.stage.number % 6 + 1)

    client = played.client(played.master)
    play_until(3)
    queries()
    few = queries()
    play_until(30)
    assert queries() == few
