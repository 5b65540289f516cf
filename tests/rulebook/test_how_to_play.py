import re

import pytest
from django.utils.html import strip_tags

from battles.store import events_of
from common.content import read_content
from engine.data.commands import Attack, Faces
from engine.data.events import Kind
from rulebook.book import chapters
from rulebook.search_words import search_words
from tests.battles.evening import Evening, client_of
from tests.campaign.world import build
from tests.engine.table import enemy, gun, pg

pytestmark = [pytest.mark.django_db, pytest.mark.rule("LEARN-4")]


def unfolded(client):
    return set(re.findall(r'<details id="(\w+)"[^>]* open', client.get("/rules/").text))


def chapter_of(module):
    return {chapter.id for chapter in chapters("en") if chapter.module == module}


@pytest.mark.parametrize("language", ["it", "en"])
def test_the_page_opens_with_how_to_play_in_under_500_words(client, language):
    page = client.get("/rules/", headers={"accept-language": language}).text
    opening = page[page.index('<div id="how-to-play"') : page.index('<section id="reference"')]
    assert 300 < len(strip_tags(opening.replace("><", "> <")).split()) < 500
    assert re.findall(r'<figure[^>]* id="drawing-(\w+)">\s*<svg', opening) == [
        "engagement",
        "cover",
        "elevation",
    ]


def test_the_engine_plays_the_worked_turn_as_it_is_told():
    throws = read_content("rulebook", "how_to_play")["example"]["throws"]
    tilde = pg("ada", strength=4, weapons=[gun(attacks=3, ap=1, damage=2)])
    evening = Evening(tilde, enemies=[enemy(toughness=3, wounds=3, save=4)])
    entry = evening.play(Attack("ada", "gun", "e1"), *(Faces(tuple(throw["faces"])) for throw in throws))
    rolled = [event for event in events_of(entry) if event.kind == Kind.ROLLED]
    assert [(one.purpose, one.need.value) for one in rolled] == [(t["purpose"], t["need"]) for t in throws]
    assert evening.lost("e1") == 2


def test_a_modules_chapter_is_folded_unless_it_is_on_at_ones_own_table(client):
    world = build(open_stage=False)
    assert unfolded(client_of(world.anna.user)) == set()
    world.set_rules(modules=("reserves",))
    assert unfolded(client_of(world.anna.user)) == chapter_of("reserves") != set()
    assert unfolded(client_of(Evening(modules=("spread",)).ada.user)) == chapter_of("spread") != set()
    assert unfolded(client) == set()


def test_search_knows_a_rule_by_its_name_on_the_playing_screens_and_every_synonym_has_a_rule():
    assert "Seminascosto" in search_words()["ATK-6"]
    assert search_words().keys() <= {line.id for chapter in chapters("it") for line in chapter.lines}
