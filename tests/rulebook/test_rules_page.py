import ast
import re
from pathlib import Path

import pytest
from django.conf import settings

import engine  # noqa: F401 (it registers the rules)
from engine.core.hooks import RULES
from rulebook.book import chapters

LANGUAGES = [code for code, _name in settings.LANGUAGES]


def lines(language="it"):
    return {line.id: line for chapter in chapters(language) for line in chapter.lines}


def marked():
    """Read from the source, since a run may have collected only some of the tests."""
    files = Path(__file__).parents[1].rglob("test_*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    marks = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "attr", "") == "rule")
    return {arg.value for mark in marks for arg in mark.args if isinstance(arg, ast.Constant)}


def test_both_languages_have_the_same_rules_rulings_and_house_rules():
    def shape(language):
        return [
            (n.id, bool(n.text), len(n.items), bool(n.ours), bool(n.house)) for n in lines(language).values()
        ]

    assert shape("it") == shape("en")


def test_every_rule_on_the_page_has_a_test():
    assert lines().keys() - marked() == set()


def test_every_rule_that_a_test_or_the_engine_names_is_on_the_page():
    assert (marked() | {rule.ref for rule in RULES.values()}) - lines().keys() == set()


@pytest.mark.django_db
@pytest.mark.parametrize("language", LANGUAGES)
def test_anybody_reads_the_page_and_every_link_in_it_has_its_anchor(client, language):
    page = client.get("/rules/", headers={"accept-language": language}).text
    anchors = set(re.findall(r' id="([^"]+)"', page))
    assert lines().keys() <= set(re.findall(r'href="#([^"]+)"', page)) <= anchors
    assert lines(language)["ATK-2"].name in page
    assert page.count('class="ours"') == sum(bool(line.ours) for line in lines(language).values())
