"""The manuals' links, and the files and modules that they name, exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")])
PACKAGES = "|".join(file.parent.name for file in ROOT.glob("*/__init__.py"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@each_page
def test_every_source_file_that_is_named_exists(page):
    named = re.findall(rf"`((?:{PACKAGES})/[\w/.]+\.\w+)`", page.read_text("utf-8"))
    assert [path for path in named if "head_start" not in path and not (ROOT / path).exists()] == []


def test_every_page_is_in_its_manuals_index():
    pages = [page for page in ROOT.glob("docs/*/*.md") if page.name != "README.md"]
    assert pages
    assert [
        page for page in pages if f"({page.name})" not in page.with_name("README.md").read_text("utf-8")
    ] == []
