import re
from html import unescape

import msgspec
import pytest

from battles import log, store
from battles.pages import full_log
from engine.data.commands import MASTER, Correct, Mark
from engine.data.dice import Roll, Roller
from engine.data.events import Event, Kind
from engine.data.prompts import Purpose
from tests.battles.evening import Evening, client_of

pytestmark = pytest.mark.django_db


def pages(evening, by, query=""):
    client = client_of(by.user)
    while query is not None:
        yield (page := client.get(f"{evening.url}log/{query}").text)
        query = next(map(unescape, re.findall(r'rel="next" href="([^"]+)"', page)), None)


def steps_in(page):
    return [int(number) for number in re.findall(r'id="step-(\d+)"', page)]


def throw(evening, throws):
    """One step, as long as a row of enemies' attacks."""
    roll = Roll((1, 2, 3, 4, 5, 6) * 5, Roller.SERVER, 6)
    event = Event(Kind.ROLLED, 1, purpose=Purpose.TRAY, roll=roll)
    events = [msgspec.structs.replace(event, label=f"{n}D6", amount=n) for n in range(throws)]
    with store.writing(evening.battle):
        return store.note(evening.battle, events=store.as_json(events)).number


def test_a_long_log_is_whole_over_pages_that_stay_small():
    evening = Evening()
    for throws in (3, 250, 3):
        throw(evening, throws)
    steps = log.steps_of(log.latest_entries(evening.battle, None), evening.state, MASTER)

    found = list(pages(evening, evening.master))

    assert len(found) > 2
    assert all(len(page.encode()) < 200_000 for page in found)
    assert list(dict.fromkeys(steps_in("".join(found)))) == [step.number for step in steps]
    assert "".join(found).count('<p class="line') == sum(len(step.lines) for step in steps)


def test_a_page_stays_the_same_while_play_goes_on(monkeypatch):
    monkeypatch.setattr(full_log, "PAGE_BYTES", 1)
    evening = Evening()
    older, newest = throw(evening, 1), throw(evening, 1)
    browsing = pages(evening, evening.ada)
    assert steps_in(next(browsing)) == [newest]
    evening.play(Mark("ada", "elevated", True))
    assert steps_in(next(browsing)) == [older]


def test_a_round_can_be_opened_at_its_end():
    evening = Evening()
    marked = [
        evening.play(Correct("round", round_), Mark("ada", "elevated", round_ == 2)) for round_ in (2, 3)
    ]
    last = evening.play(Mark("ada", "elevated", True))
    newest = [steps_in(next(pages(evening, evening.ada, f"?round={round_}")))[0] for round_ in (2, 3)]
    assert newest == [marked[1].number, last.number]


@pytest.mark.parametrize(
    "query", ["?entry=²", "?entry=" + "9" * 30, "?entry=2&line=999", "?round=-1", "?round=99"]
)
def test_any_address_gives_a_page(query):
    evening = Evening()
    assert steps_in(next(pages(evening, evening.master, query)))
