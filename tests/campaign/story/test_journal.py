"""Who has been told what, on the pages and in the exports."""

import re
from io import BytesIO

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.urls import reverse
from pypdf import PdfReader

from battles import services as battles
from battles.services import Actor
from campaign.aftermath import applying
from campaign.history.exports import download
from campaign.models import Campaign
from campaign.story import passages
from campaign.story.journal import journal, reader_of
from engine.data.commands import MASTER, Choose, FireScene
from missions.models import EnemyProfile, Mission
from missions.scenes.models import Deed
from missions.story.data import EarnedBy, Prize, PrizeKind
from tests.campaign.story.telling import go_to, lead, picture, play, tell_of, tv, write
from tests.missions.scenes.written import WHISPER, with_scenes


def titles(world, member):
    return [entry.title for entry in journal(world.fresh(), reader_of(member))]


def sees(world, tag):
    """Whether the master, Anna, Bruno and the TV are served it."""
    pages = [
        world.client(one).get(world.url("picture", tag)) for one in (world.master, world.anna, world.bruno)
    ]
    return [page.status_code == 200 for page in (*pages, tv(world, "screen_picture", tag))]


def whisper(world, colour="blue", text=WHISPER):
    with_scenes(world.planned(1).mission, text)
    Deed.objects.filter(title="A whisper").update(picture=picture(colour))
    world.start()
    world.play(FireScene("whisper"), Choose(("pg1",)))
    return picture(colour)


@pytest.mark.rule("STORY-1")
def test_a_chapter_is_told_when_the_points_reach_it_and_untold_when_they_are_taken_back(world):
    write(world, "premise", "Salt")
    write(world, "chapter", "The Deep", "It *calls*.", chapter=2, picture=(tag := picture()))
    play(world, 1, won=True)
    world.paper(2, goals=["primary"])
    assert (titles(world, world.anna), sees(world, tag)) == (["Salt"], [True, False, False, False])
    go_to(world, "chapter-2")
    assert ("It <em>calls</em>." in tv(world).text, sees(world, tag)) == (True, [True] * 4)
    world.close()
    assert titles(world, world.anna) == ["Salt", "Chapter 2: The Deep"]
    applying.take_back(world.stage, 0)
    world.client(world.master).post(world.url("correct", 2), {"goal": "primary", "done": 0})
    assert titles(world, world.anna) == ["Salt"]


@pytest.mark.rule("STORY-6")
def test_a_handout_is_secret_until_shown_and_then_stays_with_those_who_saw_it(world):
    handout, master = (
        write(world, "handout", "The map", picture=(tag := picture())),
        world.client(world.master),
    )
    assert sees(world, tag) == [True, False, False, False]
    master.post(world.url("change_story"), {"show": handout.pk, "reader": world.slot(1).pk})
    master.post(world.url("change_story"), {"spotlight": handout.key})
    assert (sees(world, tag), "The map" in tv(world).text) == ([True, True, False, False], False)
    assert "The map" in world.client(world.anna).get(world.url("campaign")).text
    master.post(world.url("change_story"), {"show": handout.pk})
    assert (sees(world, tag), "The map" in tv(world).text) == ([True] * 4, True)
    play(world, 1, won=True)
    assert (titles(world, world.bruno), "The map" in tv(world).text) == (["The map"], False)


def test_a_secret_is_not_lent_with_its_character_nor_told_to_all_when_that_leaves(world):
    passages.show(write(world, "handout", "The map"), world.slot(1))
    world.campaign.slots.filter(number=1).update(lent_to=world.bruno)
    assert titles(world, world.bruno) == []
    world.slot(1).delete()
    assert (titles(world, world.anna), titles(world, world.master)) == ([], ["The map"])


@pytest.mark.rule("STORY-6", "SCENE-5")
def test_a_scenes_picture_is_served_to_its_reader_until_it_is_undone(world):
    tag = whisper(world)
    assert sees(world, tag) == [True, True, False, False]
    battles.undo(world.stage.battle, Actor(MASTER, world.master.user), world.stage.battle.revision)
    assert sees(world, tag) == [True, False, False, False]


@pytest.mark.rule("SCENE-6")
def test_an_enemys_picture_is_served_once_it_is_known(world):
    mission = with_scenes(world.planned(1).mission)
    mission.waves.filter(profile=mission.waves.get(lurking=True).profile, lurking=False).delete()
    plain, lurker = picture("red"), picture("green")
    EnemyProfile.objects.filter(pk=mission.waves.first().profile_id).update(picture=plain)
    EnemyProfile.objects.filter(pk=mission.waves.get(lurking=True).profile_id).update(picture=lurker)
    world.start()
    assert (plain in tv(world).text, sees(world, plain), sees(world, lurker)) == (
        True,
        [True] * 4,
        [True] + [False] * 3,
    )
    world.play(FireScene("ambush"))
    assert sees(world, lurker) == [True] * 4


@pytest.mark.rule("STORY-6")
@pytest.mark.parametrize("name", ["markdown", "html", "pdf"])
def test_a_players_export_has_the_story_that_they_saw_with_its_pictures(world, name):
    write(world, "premise", "Salt", "No **sea**. <b>#raw[x]</b>", picture=picture("red"))
    write(world, "chapter", "Sea Bed", "Do not lick.", chapter=1)
    tell_of(world, 1, victory="Hurrah", defeat="Alas")
    whisper(world)
    world.fight(goals=["primary"])
    world.close()
    found = []
    for member in (world.anna, world.bruno):
        content = download(member, name).content
        pages = PdfReader(BytesIO(content)).pages if name == "pdf" else ()
        text = "".join(page.extract_text() for page in pages) or content.decode()
        pictures = sum(len(page.images) for page in pages) or text.count("data:image/jpeg")
        assert all(words in text for words in ("Sea Bed", "Do not lick", "hums", "Hurrah", "raw"))
        assert "Alas" not in text
        assert name == "pdf" or "<b>#raw" not in text
        found.append(("salt knows your name" in text, pictures))
    assert found == [(True, 2), (False, 1)]


@pytest.mark.rule("SCENE-5", "SCENE-6", "STORY-5", "STORY-6")
def test_a_player_receives_the_same_whatever_is_locked_unshown_or_anothers(world):
    def received(secret, colour):
        with transaction.atomic():
            # A rollback does not rewind PostgreSQL's sequences, and pages hold ids.
            for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
                connection.cursor().execute(statement)
            tag = picture(colour)
            ending = write(world, "ending", secret, secret, picture=tag)
            write(world, "chapter", secret, secret, chapter=3, picture=tag)
            write(world, "handout", secret, secret, picture=tag)
            passages.show(write(world, "handout", f"{secret}!", secret, picture=tag), world.slot(1))
            shown = Prize("a", PrizeKind.HANDOUT, secret, text=secret, picture=tag)
            unearned = [
                Prize("b", shown.kind, secret, EarnedBy.LOSING),
                Prize("c", shown.kind, secret, EarnedBy.CRATE, 1),
            ]
            annas = Prize("a", PrizeKind.HANDOUT, secret, text=secret, picture=tag, secret=True)
            tell_of(world, 1, annas, *unearned, defeat=secret, victory_mark=secret)
            tell_of(world, 3, shown, teaser=secret, victory=secret)
            Mission.objects.filter(pk=world.planned(3).mission_id).update(name=secret)
            lead(world, 1, won=2, lost=3)
            lead(world, 3, won=ending)
            bruno, pages = world.client(world.bruno), []

            def look():
                names = [world.url(name) for name in ("campaign", "journal", "history", "printing")]
                names += [
                    reverse(f"api:{name}", args=[world.campaign.pk]) for name in ("journal", "open_missions")
                ]
                names += [world.url("stage", 1), reverse("api:stage", args=[world.campaign.pk, 1])]
                names += [world.url("export", "markdown"), world.url("picture", tag), world.url("recap", 1)]
                pages.extend(
                    [
                        *(bruno.get(url, follow=True) for url in names),
                        tv(world),
                        tv(world, "screen_picture", tag),
                    ]
                )

            look()
            whisper(world, colour, secret)
            look()
            world.fight(goals=["primary"])
            world.client(world.master).post(world.url("settle_prize", 1), {"prize": "a", "taker": "1"})
            go_to(world, "prize-a")
            look()
            world.close()
            look()
            assert Campaign.objects.get().stages.get().prizes.get(key="a").given
            transaction.set_rollback(True)
        own = r'csrfmiddlewaretoken" value="\w+|data-(sitting|region|held)="[^"]*'
        own += rf"|\d+:\d\d|{tag}/"
        return [(page.status_code, re.sub(own, "", page.text)) for page in pages]

    assert received("One secret", "red") == received("Quite another", "green")
