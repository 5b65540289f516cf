import re

import pytest
from django.core.management import call_command
from PIL import Image

from campaign.history.exports import download
from campaign.history.formats import pdf
from campaign.models import Campaign
from characters.models import Character
from characters.services.sheets import set_portrait
from common.escaping import cell, text
from engine.data.commands import Correct, ServerRoll
from missions.models import EnemyProfile, Mission
from stratagems.models import Card
from tests.campaign.history.reading import exported, rows
from tests.campaign.world import build
from tests.printing.reading import Printed

READABLE = ["markdown", "html", "csv", "pdf"]


@pytest.mark.parametrize("name", READABLE)
def test_the_command_writes_each_format_even_before_the_first_stage(world, tmp_path, name):
    call_command("export", "--format", name, "-o", tmp_path / "file")
    opening = {"markdown": b"# ", "html": b"<!doctype html>", "csv": b"\xef\xbb\xbf", "pdf": b"%PDF"}
    assert (tmp_path / "file").read_bytes().startswith(opening[name])


@pytest.mark.parametrize("name", ["markdown", "html", "pdf"])
def test_a_book_tells_results_awards_turning_points_and_careers(played, name):
    story = " ".join(exported(played.anna, name).split())
    for part in ("Victory", "In progress", "Crippling injury", f"{played.slot(1)} falls", "Damage dealt"):
        assert part in story


def test_the_html_needs_nothing_from_elsewhere_and_the_pdf_takes_portraits_too(played, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "face.jpg")
    set_portrait(played.slot(1).character, (tmp_path / "face.jpg").read_bytes())
    page = exported(played.anna, "html")
    assert re.findall(r'(?:src|href)="(.{10})', page) == ["data:image"]
    assert set(re.findall(r"url\((.{6})", page)) == {'"data:'}
    assert ("<script" in page, "Round 1 begins" in page) == (False, True)
    assert b"/DCTDecode" in download(played.anna, "pdf").content


def test_the_csv_is_as_italian_excel_wants_it_and_runs_no_formula(world):
    Character.objects.update(name='=1+1; "Niccolò"')
    Mission.objects.update(name="@sum")
    world.start()
    world.fight(deaths=[1])
    content = download(world.anna, "csv").content
    assert (content[:3], content.count(b"\n")) == (b"\xef\xbb\xbf", content.count(b"\r\n"))
    [death] = [row for row in rows(content) if row["Event"] == "died"]
    assert (death["Unit"], death["Mission"], death["Round"]) == ('\'=1+1; "Niccolò"', "'@sum", "1")
    assert [one for row in rows(content) for one in row.values() if one.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize(
    ("typed", "written"),
    [("\t=1", "'=1"), ("-1", "'-1"), ("＋1", "'＋1"), ("a,=1", "a,'=1"), ("T’au-7, +1", "T’au-7, +1")],
)
def test_a_cell_that_could_be_a_formula_is_marked_as_text(typed, written):
    assert cell(typed) == written


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Dell'Ombra, T’au, Niccolò 6\" 🎲", "Dell'Ombra, T’au, Niccolò 6\" 🎲"),
        ("<b>*a*_b_`c`&amp;", r"\<b\>\*a\*\_b\_\`c\`\&amp;"),
        ("![x](http://host.example)", r"!\[x\](http\://host.example)"),
        ("one\n\n# two | three", r"one \# two \| three"),
        ("    - item", r"\- item"),
        ("12. item", r"12\. item"),
        ("===", r"\==="),
    ],
)
def test_what_people_type_is_not_markdown(typed, written):
    assert text(typed) == written


def test_every_name_stays_text(world):
    for model in (Campaign, Character, Mission):
        model.objects.update(name="<b>[x]")
    Mission.objects.update(primary="<b>[x]", briefing="<b>[x]\n\n<b>[x]")
    world.start()
    world.fight(deaths=[1], goals=["primary"])
    world.scar(1, 1)
    world.close()
    story = exported(world.master, "markdown")
    assert ("<b>" in story, "[x]" in story, story.startswith(r"# \<b\>\[x\]")) == (False, False, True)
    pages = [world.client(world.anna).get(url).text for url in (world.url("history"), world.url("career", 1))]
    assert [page for page in (*pages, exported(world.anna, "html")) if "<b>" in page] == []
    assert "<b>[x] falls" in exported(world.anna, "pdf")


def test_changing_the_secrets_changes_nothing_that_a_player_exports(db):
    def files(master, secret):
        world = build(master, open_stage=False)
        EnemyProfile.objects.update(toughness=secret, wounds=secret)
        Card.objects.update(name=f"Card {secret}")
        Mission.objects.update(notes=f"Note {secret}")
        Mission.objects.filter(pk=world.planned(2).mission_id).update(
            name=f"Next {secret}", briefing=str(secret)
        )
        world.start()
        world.play(ServerRoll(), Correct("strength", secret, "e1"))
        return [exported(world.anna, name) for name in READABLE], exported(world.master, "csv")

    (players, masters), (players_again, masters_again) = files("Marta", 3), files("Sergio", 7)
    assert players == players_again
    assert masters != masters_again


def test_a_book_too_long_to_typeset_at_once_has_volumes(played, monkeypatch):
    monkeypatch.setattr(pdf, "_VOLUME_WEIGHT", 1)
    book = Printed(download(played.master, "pdf").content)
    covers = [n for n, page in enumerate(book.pages) if "volume" in page]
    assert ("Volume 1 of 2" in book, "Volume 2 of 2" in book, len(covers)) == (True, True, 2)
    assert "stage2" not in "".join(book.pages[: covers[1]])
    assert "stage2" in "".join(book.pages[covers[1] :])


def test_a_markdown_sheet_has_each_weapons_own_skill_and_strength(world):
    weapon = world.slot(1).character.weapons.exclude(range=None).exclude(range=0).first()
    weapon.skill, weapon.strength = 6, 11
    weapon.save()
    line = next(line for line in exported(world.anna, "markdown").splitlines() if weapon.name in line)
    assert "🎯6+ Str 11" in line
