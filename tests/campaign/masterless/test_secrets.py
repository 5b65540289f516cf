import re
from html import unescape

import pytest
from django.db.models import F
from django.urls import reverse
from msgspec.structs import replace

from campaign.home.services import create, create_starter
from campaign.models import Passage
from campaign.story.road import Road
from engine.data.commands import ServerRoll
from missions.models import EnemyProfile, Mission, Wave
from missions.scenes.models import Deed, Scene
from stratagems.models import Card, Deck
from tests.campaign.masterless.table import agree, decide, send

pytestmark = pytest.mark.rule("STORY-8")

_OF_THE_CAMPAIGN = (
    "campaign",
    "journal",
    "history",
    "people",
    "printing",
    "settings",
    "missions",
    "the_story",
)
_OF_THE_LIBRARY = (
    "missions:index",
    "missions:profiles",
    "missions:secondaries",
    "missions:packs",
    "stratagems:index",
    "stratagems:new_deck",
)
_OF_THE_API = ("campaign", "journal", "open_missions", "stages", "legs", "passages", "marks")
_NOISE = re.compile(
    r'name="(csrfmiddlewaretoken|key)" value="\w+"|data-revision="[^"]*"|"X-CSRFToken": "\w+"'
)


def received(world):
    """All that the owner's browser is sent."""
    client, stage, pk = world.client(world.master), world.stage, world.campaign.pk
    urls = [
        *map(world.url, _OF_THE_CAMPAIGN),
        *map(reverse, _OF_THE_LIBRARY),
        world.url("export", "markdown"),
    ]
    urls += [reverse(f"api:{name}", args=[pk]) for name in _OF_THE_API]
    urls += [reverse("api:missions"), reverse("api:cards")]
    if stage:
        urls += [world.url("stage", stage.number), reverse("api:stage", args=[pk, stage.number])]
        urls += [
            reverse(name, args=[stage.battle_id]) for name in ("battles:battle", "battles:log", "api:battle")
        ]
    return {url: _NOISE.sub("", client.get(url, follow=True).text) for url in urls}


def change_the_secrets(world):
    open_ = [planned.mission_id for planned in Road(world.fresh()).open]
    locked = Mission.objects.exclude(pk__in=open_).exclude(pk__in=world.fresh().stages.values("mission"))
    for mission in locked:
        locked.filter(pk=mission.pk).update(name=f"{mission.name}!", briefing="New", primary="New")
    Mission.objects.update(notes="New")
    Wave.objects.filter(mission__in=locked).update(count=F("count") + 1)
    Scene.objects.update(name="New")
    Deed.objects.exclude(text="").update(text=f"New {world.fresh().revision}")
    EnemyProfile.objects.update(toughness=F("toughness") + 1)
    for card in Card.objects.all():
        card.store(replace(card.to_engine(), text=f"New {world.fresh().revision}"))
        card.save()
    world.fresh().passages.filter(kind=Passage.Kind.ENDING).update(text=f"New {world.fresh().revision}")


def assert_nothing_shows(world):
    before = received(world)
    change_the_secrets(world)
    after = received(world)
    assert [url for url in before if before[url] != after[url]] == []


def test_changing_the_secrets_changes_nothing_that_the_owner_receives(alone):
    assert_nothing_shows(alone)
    alone.start()
    send(alone, alone.master, ServerRoll())
    assert_nothing_shows(alone)
    decide(alone, alone.master, won=True)
    assert_nothing_shows(alone)
    agree(alone, alone.master)
    assert_nothing_shows(alone)


def test_a_lurker_and_a_later_wave_change_nothing_on_the_owners_phone(alone):
    def phone():
        alone.start()
        send(alone, alone.master, ServerRoll())
        battle = alone.stage.battle_id
        page = alone.client(alone.master).get(reverse("battles:battle", args=[battle])).text
        decide(alone, alone.master, won=False)
        alone.stage.delete()
        return re.sub(r"<[^>]*>", "", page)

    before, mission = phone(), alone.planned(1).mission
    boss = EnemyProfile.objects.get(starter_key="first_voice")
    for more in ({"lurking": True}, {"round": 4}):
        Wave.objects.create(mission=mission, profile=boss, **more)
    assert phone() == before


def secret_pages(world):
    mission = world.planned(7).mission
    return [
        world.url("missions"),
        world.url("the_story"),
        world.url("forecast", mission.pk),
        reverse("missions:edit", args=[mission.pk]),
        reverse("missions:scenes", args=[mission.pk]),
        reverse("missions:edit_profile", args=[mission.waves.first().profile_id]),
        reverse("stratagems:edit_deck", args=[mission.deck_id]),
        reverse("stratagems:edit_card", args=[mission.deck.entries.first().card_id]),
    ]


def test_a_secret_page_asks_the_owner_to_take_over_and_the_history_records_that(alone):
    client, asking = alone.client(alone.master), alone.url("take_over")
    assert {client.get(url)["Location"].partition("?")[0] for url in secret_pages(alone)} == {asking}
    refused = client.get(reverse("api:mission", args=[alone.planned(7).mission_id]))
    assert (refused.status_code, "take over" in refused.text) == (403, True)
    alone.start()
    assert client.post(client.get(alone.url("missions"))["Location"])["Location"] == alone.url("missions")
    assert {client.get(url).status_code for url in secret_pages(alone)} == {200}
    assert alone.stage.battle.seats.get(user=alone.master.user).master
    recorded = "Marta took over as master once stage 1 had begun."
    for url in (alone.url("history"), alone.url("export", "html")):
        assert recorded in alone.client(alone.anna).get(url).text


def test_only_an_organiser_takes_over_or_steps_down_and_not_in_a_stage(alone):
    mastering = reverse("api:mastering", args=[alone.campaign.pk])
    for client, status in ((alone.client(alone.anna), 404), (alone.client(None), 302)):
        for name in ("take_over", "go_without_a_master"):
            assert client.post(alone.url(name)).status_code == status
    assert (
        alone.client(alone.anna).put(mastering, {"masterless": False}, "application/json").status_code == 404
    )
    owner = alone.client(alone.master)
    assert not owner.put(mastering, {"masterless": False}, "application/json").json()["masterless"]
    alone.start()
    owner.post(alone.url("go_without_a_master"))
    assert not alone.fresh().masterless


def test_what_the_owner_runs_as_a_master_elsewhere_stays_in_their_library(alone):
    client, deck = alone.client(alone.master), Deck.objects.first()
    assert deck.name not in client.get(reverse("stratagems:index")).text
    create_starter(alone.master.user)
    assert client.get(reverse("stratagems:edit_deck", args=[deck.pk])).status_code == 200
    assert client.get(alone.url("missions")).status_code == 302


def test_beginning_the_starter_again_as_its_master_asks_first(alone):
    answer = alone.client(alone.master).post(reverse("campaign:starter"))
    assert answer["Location"].startswith(alone.url("take_over"))
    assert alone.master.user.memberships.count() == 1


def test_the_editors_offer_nothing_veiled_but_what_a_mission_already_has(alone):
    owner, (kept, boss) = alone.master.user, (alone.planned(n).mission.waves.first().profile for n in (1, 8))
    mission = Mission.objects.create(owner=owner, name="Mine", primary="Win")
    Wave.objects.create(mission=mission, profile=kept)
    other = create(owner, "Other")
    urls = [reverse(f"missions:{name}", args=[mission.pk]) for name in ("edit", "new_scene", "story")]
    urls.append(reverse("campaign:missions", args=[other.pk]))
    shown = unescape("".join(alone.client(alone.master).get(url).text for url in urls))
    secrets = [boss, Deck.objects.first(), Card.objects.first(), alone.planned(8).mission]
    secrets.append(Deed.objects.exclude(mark="").first().mark)
    assert [secret for secret in secrets if str(secret) in shown] == []
    assert kept.name in shown
