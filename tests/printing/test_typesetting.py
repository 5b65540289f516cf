from pathlib import Path

import pytest
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy

from characters.models import Character
from common.paper import typeset
from tests.printing.reading import Printed, fetch

ROOT = Path(__file__).parents[2]
# A letter that hardly any machine has a font for.
RARE = "\U0002ebe0"
LABEL = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 30" font-family="Arial">
<text y="20">{}</text></svg>"""


@pytest.fixture
def printed(tmp_path):
    def printed(words, body="#data.words", files=None):
        template = tmp_path / "page.typ"
        template.write_text(f'#import "style.typ": *\n#show: paper.with(footer: false)\n{body}')
        return Printed(typeset(template, {"words": words}, files))

    return printed


@pytest.mark.parametrize(
    "words",
    ["#panic() *a* _b_ $c$ @d <b> ]] \\ // e -- f", "Dell'Ombra T’au Niccolò 6\" Жук", mark_safe("a & b")],
)
def test_words_are_printed_as_they_were_typed(printed, words):
    assert words in printed(words)


def test_lazy_translations_are_printed(printed):
    assert printed(gettext_lazy("Wounds")).pages == ["wounds"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [("Lupo 🐺", "lupo"), ("a👨‍👩‍👧❤️‍🔥b\x07", "a❤b"), (f"Li {RARE}", "li?"), ("🐺", "?"), ("🩸5 🗡️3+", "53+")],
)
def test_what_no_font_has_is_never_a_box(printed, words, expected):
    assert printed(words).pages == [expected]


def test_a_right_to_left_name_does_not_move_what_follows_it(printed):
    starts = {text: x for text, x, _y, _size in printed("A שלום דן · 35 · B").runs()}
    name = [x for text, x in starts.items() if "ש" in text or "ד" in text]
    assert max(name) < next(x for text, x in starts.items() if "35" in text)


@pytest.mark.skipif(not Path("/usr/share/fonts/truetype/dejavu").exists(), reason="needs the DejaVu fonts")
def test_letters_that_typsts_fonts_lack_come_from_the_machines(printed):
    assert "ნინო" in printed("Nino ნინო")


def test_a_name_that_no_font_has_is_named_before_it_is_printed(world):
    Character.objects.filter(pk=world.slot(1).character_id).update(name=f"Li {RARE * 2}")
    client, url = world.client(world.master), world.url("print_party")
    assert f"<bdi>{RARE * 2}</bdi>" in client.get(url).text
    assert "Li ??" in fetch(client, f"{url}?anyway=1")


def test_a_drawing_gets_the_same_font_and_care(printed):
    drawing = LABEL.format("Tana 🐺🩸").encode()
    assert printed("", '#image("label.svg")', {"label.svg": drawing}).pages == ["tana"]


def test_no_template_needs_a_package():
    templates = [path for app in ROOT.glob("*/__init__.py") for path in app.parent.rglob("*.typ")]
    assert templates
    assert not [path for path in templates if '"@' in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize(("language", "last"), [("it", "senza mai morire"), ("en", "without dying")])
def test_the_rules_fit_on_one_page(db, client, language, last):
    summary = fetch(client, reverse("rules_summary"), accept_language=language)
    assert len(summary.pages) == 1
    assert last in summary
