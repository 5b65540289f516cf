import re
from pathlib import Path

from django.test import Client

from common.emblems import COLOURS, drawing, emblem
from common.icons import signs

ROOT = Path(__file__).parents[2]


def test_every_icon_that_a_template_or_stylesheet_names_is_built(db):
    built = set(re.findall(r"icon i-([\w-]+)", Client().get("/look/").text))
    files = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "drappello/static/drappello").glob("*.css")]
    named = {
        name for file in files for name in re.findall(r'(?:icon "|--i-)([\w-]+)', file.read_text("utf-8"))
    }
    assert "skull" in named
    assert named - built == set()


def test_a_full_party_shares_no_colour_and_an_enemy_looks_like_nobody_in_it():
    party = [emblem(f"pg{number}") for number in range(1, 7)]
    assert len({colour for colour in COLOURS for one in party if colour in one}) == 6
    assert emblem("pg1", hostile=True) not in party


def test_names_and_addresses_stay_text():
    assert "<b>" not in drawing("<b>") + emblem("pg1", portrait='"><b>') + signs("<b>🩸")


def test_a_symbol_is_drawn_and_keeps_its_character():
    assert signs("🛡️4+") == '<i class="icon sign i-save">🛡️</i>4+'
