"""Packs and archives."""

import json
from base64 import b64encode
from contextlib import suppress
from functools import partial
from hashlib import sha256
from io import BytesIO
from typing import Any

from django.urls import reverse
from PIL import Image

from battles.services import Actor, pause, play
from battles.store import state_of
from benchmarks.fuzz.mutants import as_json, files, filled
from benchmarks.fuzz.readers import table
from benchmarks.fuzz.trial import Bombs, Reader, rolled_back
from campaign.aftermath import applying, results, rewards
from campaign.archive import reading
from campaign.archive.services import import_archive
from campaign.archive.writing import archive, story_pack
from campaign.dice import die_from
from campaign.history.exports import FORMATS
from campaign.home.services import create_starter
from campaign.models import Campaign, Passage, Stage
from campaign.stages import services as stages
from common.refusals import Refused
from engine.bots import next_command
from engine.core.hooks import RULES
from engine.data.commands import MASTER
from missions.models import Mission
from missions.packs import files as packs
from missions.packs.services import Imported, export_pack, import_pack
from rulebook.refusals import REFUSALS


def _json_bombs(sound: bytes, size: int, field: bytes) -> Bombs:
    """`field` opens a list that takes anything, or any number of things."""
    label = sound[: sound.index(b",", sound.index(b'"version"')) + 1]
    return {
        "too large": lambda: bytes(size + 1),
        "not text": lambda: filled(size, b"{", b"\xff"),
        "nesting": lambda: filled(size, b'{"format":', b"["),
        "lists as the format": lambda: filled(size, b'{"format":[', b"[],", b"0]}"),
        "lists": lambda: filled(size, label + field, b"[],", b"0]}}"),
        "words": lambda: filled(size, label + field, b'"ab",', b"0]}}"),
        "escapes": lambda: filled(size, label + b'"name":"', b'\\"', b'"}'),
        "wide text": lambda: filled(size, label + '"name":"🎲'.encode(), b"a", b'"}'),
        "padding": lambda: filled(size, sound, b" "),
    }


class Packs(Reader):
    runs, refusal = 1200, Refused

    def __init__(self) -> None:
        missions = Mission.objects.filter(owner=table.campaign().owner).order_by("pk")
        self.samples = [export_pack([mission]) for mission in missions]
        self.mutants = files(list(map(json.loads, self.samples)), words=list(RULES))
        self.owner = table.user("Heir")
        self.client = table.client_of(self.owner)

    def read(self, data: bytes) -> Imported:
        return import_pack(self.owner, data)

    def use(self, result: Imported) -> None:
        """Its editor opens, it can be passed on, and a stage of it starts."""
        mission = result.added[0]
        table.visit(self.client, reverse("missions:edit", args=[mission.pk]))
        packs.read(export_pack([mission]))
        table.play(mission)

    def bombs(self) -> Bombs:
        pack = json.loads(self.samples[0])
        many = {"missions": lambda: as_json(pack | {"missions": pack["missions"] * packs.MOST_MISSIONS})}
        return _json_bombs(self.samples[0], packs.MOST_BYTES, b'"missions":{"a":[') | many


def _small_story() -> dict[str, Any]:
    """Two of the starter's missions, the ambush and the boss, with every kind of way and one tiny picture."""
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "JPEG")
    tag, text = sha256(picture.getvalue()).hexdigest()[:32], story_pack(table.campaign()).decode()
    for large in json.loads(text)["pictures"]:
        text = text.replace(large, tag)
    pack: dict[str, Any] = json.loads(text)
    first, last = pack["missions"][1], pack["missions"][6]
    won, lost = (passage["key"] for passage in pack["passages"] if passage["kind"] == Passage.Kind.ENDING)
    first["ways"] = {"if_won": last["key"], "if_lost": lost}
    last["ways"] = {"if_won": won, "after": first["key"], "mark": "Pioggia", "unmarked": True}
    for planned in (first, last):
        del planned["mission"]["deck"]["cards"][2:]
    return pack | {"missions": [first, last], "pictures": {tag: b64encode(picture.getvalue()).decode()}}


class CampaignPacks(Reader):
    runs, refusal = 5000, Refused

    def __init__(self) -> None:
        pack = _small_story()
        self.samples, self.mutants = [as_json(pack)], files([pack], words=list(RULES))
        self.owner = table.user("Heir")
        self.client = table.client_of(self.owner)

    def read(self, data: bytes) -> Campaign:
        return import_archive(self.owner, data)

    def use(self, result: Campaign) -> None:
        """Its road is drawn, it can be passed on, and its last mission can be played."""
        table.visit(self.client, reverse("campaign:missions", args=[result.pk]))
        reading.read(story_pack(result))
        if planned := result.planned_missions.last():
            table.play(planned.mission)

    def bombs(self) -> Bombs:
        pack = json.loads(self.samples[0])
        many = {name: partial(as_json, pack | {name: pack[name] * 2000}) for name in ("missions", "passages")}
        return _json_bombs(self.samples[0], reading.MOST_BYTES, b'"house_rules":{"a":[') | many


def _play(stage: Stage, steps: int) -> None:
    assert stage.battle is not None
    die = die_from(steps)
    for _step in range(steps):
        play(stage.battle, Actor(MASTER), [next_command(state_of(stage.battle), die)], die=die)
    pause(stage.battle, "Until Thursday", None)


def _sample(modules: list[str]) -> bytes:
    """A stage on paper that left a scar, and a battle paused half way."""
    with rolled_back():
        campaign = create_starter(None)
        ending = campaign.passages.filter(kind=Passage.Kind.ENDING).first()
        campaign.planned_missions.update(if_won=None, if_lost=None, after=None)
        campaign.planned_missions.filter(position__gt=2).delete()
        campaign.planned_missions.filter(position=2).update(ending_if_won=ending)
        # Most mutations would fall in a picture's bytes.
        campaign.passages.update(picture="")
        campaign.rules = {"modules": modules}
        campaign.save()
        first, second = campaign.planned_missions.all()
        stage = stages.record_from_paper(first, 1)
        results.set_died(stage, campaign.slots.earliest("number"), died=True)
        rewards.throw(stage.rewards.get(), 1)
        stage.refresh_from_db()
        applying.confirm(stage, stage.attempt)
        applying.apply(stage.pk, stage.attempt)
        _play(stages.start(second, 2, die=die_from(1)), 12)
        return archive(campaign)


class Archives(Reader):
    runs, refusal = 600, Refused

    def __init__(self) -> None:
        self.samples = [_sample([]), _sample(table.some_modules(1))]
        self.mutants = files(list(map(json.loads, self.samples)), words=list(RULES))
        self.owner = table.user("Heir")
        self.client = table.client_of(self.owner)

    def read(self, data: bytes) -> Campaign:
        return import_archive(self.owner, data)

    def use(self, result: Campaign) -> None:
        """Its pages open, its exports are written, and its battle takes a command."""
        pages: list[tuple[Any, ...]] = [("campaign",), ("settings",), ("missions",), ("history",)]
        pages += [("character", slot.number) for slot in result.slots.all()[:1]]
        pages += [("stage", stage.number) for stage in result.stages.all()]
        urls = [reverse(f"campaign:{name}", args=[result.pk, *rest]) for name, *rest in pages]
        table.visit(self.client, *urls)
        for name in ("markdown", "csv"):
            FORMATS[name].write(result, MASTER)
        reading.read(archive(result))
        for stage in result.stages.filter(battle__closed=False):
            assert stage.battle is not None
            if not (state := state_of(stage.battle)).ending:
                with suppress(*REFUSALS):
                    play(stage.battle, Actor(MASTER), [next_command(state, die_from(1))], die=die_from(1))

    def bombs(self) -> Bombs:
        return _json_bombs(self.samples[0], reading.MOST_BYTES, b'"house_rules":{"a":[')
