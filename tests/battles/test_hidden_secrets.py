"""With "Hide secrets" on, changing a secret changes nothing that an onlooker sees on the master's screen."""

from html.parser import HTMLParser

import pytest
from django.urls import reverse

from battles import services
from engine.data.cards import Card
from engine.data.commands import Attack, Behave, CallOff, Charge, EndTurn, Measure, Result
from engine.data.goals import Goal, GoalKind, Task
from engine.data.setup import Wave
from tests.battles.evening import Evening, client_of
from tests.engine.table import blade, enemy, gun, pg

EMPTY = {"br", "hr", "img", "input", "link", "meta"}


class Onlooker(HTMLParser):
    """The words and hints outside `.secret`, with every fold open."""

    def __init__(self, html):
        super().__init__()
        self.hidden, self.seen = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        secret = "secret" in (attrs.get("class") or "").split()
        if not (secret or any(self.hidden)):
            self.seen += filter(None, map(attrs.get, ("title", "placeholder", "data-why", "src")))
        if tag not in EMPTY:
            self.hidden.append(secret)

    def handle_endtag(self, tag):
        if tag not in EMPTY:
            self.hidden.pop()

    def handle_data(self, data):
        if data.strip() and not any(self.hidden):
            self.seen.append(" ".join(data.split()))


def evening_with(number, modules):
    weapons = [gun(damage=number, ap=number, range=12 * number), blade(damage=number)]
    if number > 1:
        weapons[0] = gun("heavy", "rapid fire 1", damage=number, ap=number, range=12 * number)
    orc = enemy(wounds=3 * number, toughness=3 + number, save=2 + number, move=4 + number, weapons=weapons)
    evening = Evening(
        pg("ada"),
        enemies=[orc],
        deck=[Card(f"Card {number}")],
        later=[Wave("orc", number, 3)],
        goals=[Goal("main", "Main", 3, task=Task(GoalKind.KILL, count=1 + number))],
        crates=number,
        secret_crates=number - 1,
        modules=modules,
    )
    services.pause(evening.battle, f"Note {number}", None)
    return evening


@pytest.mark.parametrize("modules", [(), ("open_movement", "open_assault", "height_sight", "nearest_first")])
def test_an_onlooker_sees_the_same_whatever_the_secrets_are(db, modules):
    twins = [evening_with(number, modules) for number in (1, 2)]

    def seen(evening):
        client, pk = client_of(evening.master.user), evening.battle.pk
        urls = (
            f"{evening.url}?unit=e1",
            *(reverse(f"battles:{page}", args=[pk]) for page in ("log", "pause")),
        )
        return [words for url in urls for words in Onlooker(client.get(url).text).seen]

    assert seen(twins[0]) == seen(twins[1])
    for evening in twins:
        services.resume(evening.battle)
    for commands in [
        [Attack("ada", "gun", "e1")],
        [Result(success=False), EndTurn("ada")],
        [Attack("e1", "gun", "ada")],
        [CallOff(), Charge("e1", "ada")],
        [CallOff(), Behave("e1")],
    ]:
        for evening in twins:
            evening.play(*commands)
        assert seen(twins[0]) == seen(twins[1]), commands
    assert twins[0].page().text.count("Card 1") > 0


def test_what_is_asked_of_a_hidden_attacker_stays_out_of_the_players_log(db):
    evening = evening_with(2, ())
    services.resume(evening.battle)
    evening.play(EndTurn("ada"), Attack("e1", "gun", "ada"), Measure({"stationary": 0}))
    assert ["Did not move" in evening.page(by).text for by in (evening.master, evening.ada)] == [True, False]
