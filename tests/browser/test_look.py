"""Every page passes axe and fits a narrow phone."""

import re
from urllib.parse import urlsplit

from msgspec.structs import replace

from engine.data.cards import Card
from engine.data.dice import Dice
from engine.data.effects import Harm
from engine.data.goals import Goal
from engine.data.powers import Scope
from tests.browser.audit import faults
from tests.browser.room import TV
from tests.browser.starter import join, path_of, sign_up
from tests.engine.table import enemy, gun, pg

# Django and Swagger draw these.
OTHERS_PAGES = ("/admin/", "/api/")
CSRF_TOKEN = re.compile(r"\b[A-Za-z0-9]{64}\b")
LONG = "Ermenegildo Dell'Ombra, T’au <b> 🐺 Precipitevolissimevolmente"


def kind_of(url):
    return re.sub(r"/(\d+|[\w-]{20,})(?=/)", "/*", urlsplit(url).path)


def crawl(person, seen, audited):
    """Audits each kind of page that links lead to. By path, as invitations name another address.

    `audited` has the links of each page's HTML. One that comes again unchanged is only followed.
    """
    found, queue = [], [person.page.url]
    while queue:
        url = queue.pop()
        if kind_of(url) in seen or url.startswith(OTHERS_PAGES):
            continue
        seen.add(kind_of(url))
        response = person.page.request.get(url)
        assert response.ok, url
        if "html" not in response.headers["content-type"] or "content-disposition" in response.headers:
            continue
        html = CSRF_TOKEN.sub("", response.text())
        if html not in audited:
            person.page.goto(url)
            found += faults(person)
            audited[html] = person.page.locator("a[href]").evaluate_all(
                "all => all.map(a => a.pathname + a.search)"
            )
        queue += audited[html]
    return found


def test_the_pages_of_a_campaign(new_room):
    visitor = new_room.person()
    found, audited = [], {}
    for url in (new_room.server.setup_url, "/accounts/sign-in/", "/join/", "/nowhere/"):
        visitor.page.goto(url)
        found += faults(visitor)
    master = sign_up(new_room)
    found += faults(master)
    master.tap("Begin the starter campaign")
    home, screen = master.page.url, new_room.person(TV)
    screen.page.goto(path_of(master, "Open the shared screen"))
    player = join(new_room, master, LONG[:60], "Bruna Ferrante")
    found += faults(screen)
    master.tap("Start the stage").tap("#roll")
    found += faults(screen.sees("now")) + crawl(master, {kind_of(home), "/rules/"}, audited)
    master.page.goto(home)
    master.tap("Go to the battle").tap("Bruna Ferrante", ".desk-units").tap("0", "#set-wounds")
    master.page.keyboard.press("Escape")
    master.tap("#end-battle").tap("Go to the end of the stage").tap("#one-page > summary")
    found += faults(master) + faults(player.tap("settle it now").sees("Throw a die"))
    player.tap("Crippling injury")
    master.tap("Confirm, and update the sheets").sees("The sheets are up to date")
    found += crawl(master, set(), audited)
    found += crawl(player.tap("My characters"), {"/rules/", "/campaigns/*/stages/*/"}, audited)
    assert found == []


def test_each_moment_of_a_battle(room):
    ada = replace(pg("ada", "sniper", weapons=[gun("rapid fire 1", attacks=2), gun(key="pistol")]), name=LONG)
    quake = Card(LONG, scope=Scope.AREA, radius=3, effects=(Harm(Dice(1, 3), 4),))
    goals = [Goal("g", LONG, 3, LONG, primary=True)]
    room.set_up(
        ada,
        enemies=[replace(enemy(models=3), name=LONG)] * 2,
        deck=[quake],
        goals=goals,
        crates=2,
        initiative=False,
    )
    master, player = room.seat("master"), room.seat("ada")
    found = []

    def audit(text):
        found.extend(faults(master.sees(text, "#card")) + faults(player.sees(text, "#card")))

    audit("Roll for initiative")
    player.tap("6", "#card")
    master.tap("1", "#due-e1")
    for person in (master, player):
        person.tap("Other moves").tap("Dice tray").tap("#tactic-grenade")
    audit("End the turn")
    player.tap("#tactic-grenade").tap("#shoot-e1").tap("Hit", "#results").tap("Faces", "#card")
    audit("to wound")
    player.sees(LONG, "#card").tap("Outcome", "#card").tap("0", "#results").tap("#charge-e1")
    audit("Charge roll")
    player.tap("Reaches").tap("Missed")
    master.tap("Play the card")
    for person in (master, player):
        person.tap("#order-e1 a").sees("Half hidden", ".drawer")
    audit("who is within")
    assert found == []
