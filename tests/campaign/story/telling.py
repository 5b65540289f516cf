"""Short ways to write a story and to go through it."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from campaign.aftermath import ceremony
from campaign.models import Passage
from campaign.story import forks, passages
from campaign.story.road import Road
from missions.pictures.services import keep
from missions.story.data import MissionStory
from missions.story.services import save_story


def image(colour="red", size=(8, 8), kind="JPEG"):
    Image.new("RGB", size, colour).save(file := BytesIO(), kind)
    return file.getvalue()


def upload(colour="red", size=(8, 8)):
    return SimpleUploadedFile("map.png", image(colour, size, "PNG"))


def picture(colour="red"):
    return keep(None, image(colour))


def write(world, kind, title, text="", **more):
    return passages.save(Passage(campaign=world.campaign, kind=kind, title=title, text=text, **more), 0)


def tell_of(world, position, *prizes, **texts):
    mission = world.planned(position).mission
    return save_story(mission, MissionStory(prizes=prizes, **texts), mission.revision)


def lead(world, position, won=None, lost=None, after=None, **lock):
    """Missions go by their position. A result may lead to a passage instead."""
    missions = [world.planned(one).pk if isinstance(one, int) else None for one in (won, lost, after)]
    endings = [one.pk if isinstance(one, Passage) else None for one in (won, lost)]
    forks.set_ways(world.planned(position), forks.Ways(*missions[:2], *endings, after_id=missions[2], **lock))


def play(world, position, *, won, goals=()):
    world.paper(position, goals=[*(["primary"] * won), *goals])
    world.close()


def open_now(world):
    return [planned.position for planned in Road(world.fresh()).open]


def go_to(world, step):
    ceremony.tell(world.stage, step)


def tv(world, name="screen", *args):
    return Client().get(reverse(f"campaign:{name}", args=[world.fresh().screen, *args]))
