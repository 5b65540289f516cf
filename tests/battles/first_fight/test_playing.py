import html
import re

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from accounts.services import create_guest
from battles.first_fight.moments import moments
from battles.first_fight.views import COOKIE
from tests.battles.evening import Evening, client_of
from tests.campaign.world import build

pytestmark = [pytest.mark.django_db, pytest.mark.rule("LEARN-1")]
URL = "/first-fight/"
NAMES = [moment.name for moment in moments()]


def attribute(page, name):
    return html.unescape(re.search(f' data-{name}="([^"]*)"', page)[1])


def commands_on(page):
    return {html.unescape(a or b) for a, b in re.findall(r"""name="c" value=(?:"([^"]*)"|'([^']*)')""", page)}


def tap(client, page, **fields):
    response = client.post(URL, {"step": attribute(page, "step"), **fields})
    assert response.status_code == 200
    return response.text


def go_on(client, page):
    if awaited := attribute(page, "awaited"):
        assert awaited in commands_on(page), attribute(page, "step")
        return tap(client, page, c=awaited)
    assert 'name="on"' in page
    return tap(client, page, on="1")


def at(step, client=None):
    client = client or Client(headers={"accept-language": "en"})
    client.cookies[COOKIE] = step
    return client, client.get(URL).text


def rows():
    return {model: model._base_manager.count() for model in apps.get_models()}


@pytest.mark.parametrize(("language", "prize"), [("it", "Carabina: +1 Danno"), ("en", "Carbine: +1 damage")])
def test_it_is_played_to_its_end_by_the_buttons_on_its_pages_and_stores_nothing(language, prize):
    client = Client(headers={"accept-language": language})
    client.force_login(create_guest("Luca"))
    pages = [client.get(URL).text]
    before = rows()
    for _name in NAMES[1:]:
        pages.append(go_on(client, pages[-1]))
    assert [attribute(page, "step") for page in pages] == NAMES
    assert prize in pages[-2]
    assert rows() == before


@pytest.mark.parametrize("language", ["it", "en"])
def test_each_step_names_a_button_as_its_card_does(language):
    for name in NAMES:
        _client, page = at(name, Client(headers={"accept-language": language}))
        if attribute(page, "awaited"):
            named = re.search(r'class="ask">.*?<strong>(.+?)</strong>', page)[1]
            assert html.unescape(named) in html.unescape(page[page.index('id="dock"') :]), name


def test_every_other_button_gets_a_nudge_and_leaves_the_way_on_open():
    nudges = set()
    for moment in moments():
        client, page = at(moment.name)
        for command in commands_on(page) - {attribute(page, "awaited")}:
            if moment.step.or_tap and command == '[{"do":"roll"}]':
                continue
            after = tap(client, page, c=command)
            assert attribute(after, "step") == moment.name
            assert attribute(after, "awaited") in commands_on(after)
            nudges.add(html.unescape(re.search(r'id="nudge".*?<span>(.+?)</span>', after)[1]))
    assert any("real dice" in nudge for nudge in nudges)
    assert any("The Lookout can wait" in nudge for nudge in nudges)


def test_a_plain_roll_does_where_rolling_and_ending_was_asked():
    client, page = at("quick_roll")
    assert attribute(tap(client, page, c='[{"do":"roll"}]'), "step") == "empty"


@pytest.mark.parametrize(
    "fields", [{}, {"c": "{"}, {"c": "[]"}, {"on": "1"}, {"c": '[{"do":"faces"}]', "faces": "x"}]
)
def test_nonsense_is_a_wrong_tap(fields):
    client, page = at("hit")
    after = tap(client, page, **fields)
    assert (attribute(after, "step"), 'id="nudge"' in after) == ("hit", True)


def test_a_repeat_a_reload_going_back_and_starting_again():
    client, page = at("hit")
    go_on(client, page)
    again = go_on(client, page)
    assert (attribute(again, "step"), 'id="nudge"' in again) == ("wound", False)
    assert attribute(client.get(URL).text, "step") == "wound"
    assert attribute(tap(client, again, back="1"), "step") == "hit"
    assert attribute(tap(*at("done"), again="1"), "step") == "welcome"
    assert attribute(tap(*at("welcome"), back="1"), "step") == "welcome"
    assert attribute(at("a step of another version")[1], "step") == "welcome"


def test_somebody_who_has_yet_to_join_is_led_back_to_the_invitation_and_to_no_other_site(client):
    invitation = reverse("campaign:invitation", args=[build(open_stage=False).campaign.invitation])
    offer = re.search(r'id="first-fight" href="(.+?)"', client.get(invitation).text)[1]
    assert f'id="leave" href="{invitation}"' in client.get(offer).text
    assert 'id="leave" href="/rules/"' in client.get(f"{URL}?next=//example.org/").text


def test_it_is_offered_on_the_first_pages_until_it_has_been_played():
    world = build(open_stage=False)
    newcomer = Evening().master.user
    for client, url in ((client_of(newcomer), "/"), (client_of(world.anna.user), world.url("campaign"))):
        assert "Never played?" in client.get(url).text
        client.cookies[COOKIE] = "shock"
        assert "Go on with your first fight" in client.get(url).text
        client.cookies[COOKIE] = "done"
        assert URL not in client.get(url).text
        assert URL in client.get("/rules/").text


def test_a_player_is_called_to_a_battle_that_begins_and_keeps_their_step():
    world = build(open_stage=False)
    client, page = at("shock", client_of(world.anna.user))
    feed = f"/live/{attribute(page, 'feed')}/"
    assert 'id="call"' not in page
    assert client.get(feed).text == attribute(page, "revision")
    world.start()
    assert client.get(feed).text != attribute(page, "revision")
    page = client.get(URL).text
    assert f'id="call" href="{reverse("battles:battle", args=[world.stage.battle_id])}"' in page
    assert attribute(page, "step") == "shock"
    assert 'id="call"' not in client_of(world.master.user).get(URL).text
    assert {other.get(feed).status_code for other in (client_of(world.master.user), Client())} == {404}
