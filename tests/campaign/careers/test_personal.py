"""A player's own portrait, biography and notes."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.party import personal
from campaign.people import seats
from tests.campaign.careers.deeds import sequel_to, words
from tests.campaign.party.sagas import finish

pytestmark = pytest.mark.rule("STORY-7")

BLANK = personal.story_version("", "")


def figure():
    """Its top is red, and the rest blue."""
    picture = Image.new("RGB", (300, 900), "blue")
    picture.paste("red", (0, 0, 300, 300))
    picture.save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("figure.png", file.getvalue())


def frame(world, member, **fields):
    return world.client(member).post(
        world.url("frame_portrait", 1), {"zoom": 100, "across": 50, "down": 0} | fields
    )


def shown(world):
    picture = Image.open(BytesIO(world.client(world.bruno).get(world.url("portrait", 1)).content))
    red, _green, blue = picture.getpixel((picture.width // 2, picture.height // 2))
    return picture.size, "red" if red > blue else "blue"


def write(world, member, seen=BLANK, **fields):
    return world.client(member).post(world.url("story", 1), {"seen": seen} | fields)


def test_a_portrait_is_added_in_mid_battle_and_framed_again_without_its_file(world):
    revision = world.start().battle.revision
    assert "Choose a picture first" in frame(world, world.anna).text
    frame(world, world.anna, picture=figure())
    assert shown(world) == ((300, 300), "red")
    assert world.stage.battle.revision > revision
    frame(world, world.anna, zoom=200, down=100)
    assert shown(world) == ((150, 150), "blue")
    assert frame(world, world.anna, zoom=9999).status_code == 200
    frame(world, world.anna, remove="")
    assert world.slot(1).character.portrait_tag == ""


def test_all_read_the_biography_and_only_its_player_and_the_master_the_notes(world):
    write(world, world.anna, biography="Born **at sea** <i>", notes="I owe Bruno", wounds=99)
    seats.reseat(world.slot(1), world.slot(1).seating, world.anna, lent_to=world.bruno)
    pages = [
        world.client(one).get(world.url("character", 1)).text
        for one in (world.anna, world.master, world.bruno)
    ]
    assert all("<strong>at sea</strong> &lt;i&gt;" in page for page in pages)
    assert ["I owe Bruno" in page for page in pages] == [True, True, False]
    assert write(world, world.bruno, biography="Mine").status_code == 404
    assert world.slot(1).character.wounds != 99


def test_a_stale_story_is_shown_back_and_replaces_the_newer_only_when_saved_again(world):
    write(world, world.master, biography="The master's")
    stale = write(world, world.anna, biography="Anna's")
    assert ("The master's" in words(stale), "Anna's" in words(stale)) == (True, True)
    write(world, world.anna, stale.context["form"]["seen"].value(), biography="Anna's")
    assert world.slot(1).character.biography == "Anna's"


@pytest.mark.rule("CAREER-5")
def test_only_the_portrait_and_the_biography_follow_into_a_finished_campaign(world):
    sequel = sequel_to(finish(world))
    frame(sequel, sequel.anna, picture=figure())
    write(sequel, sequel.anna, biography="Older now", notes="Of the sequel")
    old = world.slot(1).character
    assert (shown(world)[1], old.biography, old.notes) == ("red", "Older now", "")
    seats.give_up(sequel.anna, sequel.slot(1))
    assert frame(world, world.anna, down=100).status_code == 404
