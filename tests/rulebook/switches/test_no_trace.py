import html
import re

import pytest
from django.urls import Resolver404, resolve, reverse
from django.utils import translation

from engine.core.modules import MODULES
from engine.data.commands import ServerRoll
from rulebook.names import rule_name
from tests.rulebook.switches.fitted import fit_everything, most_modules

ALLOWED = {"rules", "campaign:settings", "skirmish:index"}
# The board editor and the cards use these words too.
COMMON = {"Height", "At the start"}


def traces():
    traits = {trait.name for module in MODULES.values() for trait in module.traits}
    with translation.override("en"):
        names = {rule_name(key) for key in (*MODULES, *traits)} - COMMON
    return re.compile(
        "|".join([r"[Mm]odules?\b(?!\")", r"\btrait_", "Open 40k", "Dropzone", *map(re.escape, names)])
    )


def crawl(client, start):
    """One page of each kind that links lead to."""
    pages, waiting, seen = {}, [start], set()
    while waiting:
        url = waiting.pop()
        try:
            name = resolve(url.partition("?")[0]).view_name
        except Resolver404:
            continue
        kind = (name, "?template" in url)
        if kind in seen or re.search("print|export|summary|^api:|^admin:", name + url):
            continue
        seen.add(kind)
        response = client.get(url, follow=True)
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            pages[response.resolver_match.view_name] = text = html.unescape(response.text)
            waiting += re.findall(r'href="(/[^"#]*)', text)
    return pages


def found_in(pages):
    pattern = traces()
    return {
        name: found
        for name, text in pages.items()
        if name not in ALLOWED and (found := pattern.findall(text))
    }


@pytest.mark.slow
def test_with_every_module_off_no_page_shows_a_trace_of_their_stored_values(world, master):
    fit_everything()
    world.start()
    world.play(ServerRoll())
    pages = crawl(master, world.url("campaign"))
    editors = {
        "campaign:edit_character",
        "campaign:edit_mission",
        "missions:edit_profile",
        "skirmish:new_squad",
    }
    assert {*editors, "campaign:character", "campaign:history", "battles:battle"} <= pages.keys()
    assert found_in(pages) == {}
    assert found_in(crawl(world.client(world.anna), world.url("campaign"))) == {}

    world.set_rules(modules=most_modules())
    assert found_in({"sheet": master.get(world.url("character", 1)).text})
    assert found_in({"library": master.get(reverse("missions:profiles")).text})
