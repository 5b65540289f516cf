"""A campaign with something of everything, and ways to compare its archives."""

import json
from io import BytesIO

from PIL import Image

from battles import services as battles
from battles.services import Actor
from campaign.aftermath import results
from campaign.archive.writing import archive
from campaign.models import Campaign, Passage, Stage
from campaign.party import personal
from campaign.party.services import hand_over, retire
from campaign.stages import planned_missions
from campaign.story import forks, marks, passages
from characters.models import Kind
from characters.portraits import Frame
from characters.services.sheets import set_portrait
from characters.services.tables import copy_table, standard_table
from engine import formats, options
from engine.data.attached import EFFECTS
from engine.data.commands import MASTER, Attack, ServerRoll
from engine.data.effects import Change
from engine.data.stats import Stat
from missions.models import EnemyProfile
from missions.pictures.services import keep
from missions.scenes.models import Deed
from missions.story.data import MissionStory, Prize, PrizeKind
from missions.story.services import save_story
from tests.missions.scenes.written import with_scenes

AWKWARD = "Dell'Ombra T’au Niccolò 6\" 🎲 <b>"


def jpeg(side=8):
    Image.new("RGB", (side, side), "red").save(file := BytesIO(), "JPEG")
    return file.getvalue()


def sixes(sides):
    return sides


def _own_scars(world):
    table = copy_table(standard_table(Kind.SCAR), world.master.user)
    limp = formats.stored([Change(Stat.MOVE, -1)])
    table.rows.filter(face=1).update(rule=EFFECTS, label=AWKWARD, text="Limps.", effects=limp)
    return table


def _with_a_story(world):
    picture, mission = keep(world.master.user, jpeg(12)), world.planned(1).mission
    Deed.objects.filter(title="A voice").update(picture=picture)
    EnemyProfile.objects.filter(pk=mission.waves.first().profile_id).update(picture=keep(None, jpeg(14)))
    told = Prize("map", PrizeKind.HANDOUT, AWKWARD, text="*Here.*", picture=picture)
    story = MissionStory(
        "Soon", AWKWARD, "Alas", "The relay sings", prizes=(told, Prize("kit", PrizeKind.HEALING, "A kit"))
    )
    save_story(mission, story, mission.revision)
    *_others, ending = (
        passages.save(
            Passage(campaign=world.campaign, kind=kind, title=AWKWARD, text=kind, picture=picture), 0
        )
        for kind in ("premise", "handout", "ending")
    )
    forks.set_ways(
        world.planned(4),
        forks.Ways(world.planned(6).pk, None, None, ending.pk, 2, world.planned(1).pk, "won", AWKWARD),
    )


def enrich(world):
    """Two stages are done, one of them on paper."""
    world.set_rules([_own_scars(world)], round_limit=12)
    Campaign.objects.update(name=AWKWARD, admits_each=True)
    set_portrait(world.slot(1).character, jpeg())
    personal.frame_portrait(world.slot(2), Frame(200, 10, 90), jpeg(20))
    personal.write_story(
        world.slot(2), f"*{AWKWARD}*\n\nShe left.", "Owes a debt.", personal.story_version("", "")
    )
    planned_missions.skip(world.planned(5), skipped=True)
    with_scenes(world.planned(1).mission)
    _with_a_story(world)
    world.start()
    world.fight(deaths=[1], crates=[2], goals=["primary"])
    world.scar(1, 1)
    world.modify(2, 3)
    world.close()
    Stage.objects.update(account=f"# {AWKWARD}\r\n\r\n  They came back.\n")
    world.paper(2, deaths=[3], goals=["secondary1"])
    results.reword(world.stage, world.slot(3), line=AWKWARD, felled_by="A ladder")
    world.scar(3, 3)
    world.close()
    personal.write_note(world.slot(3), world.slot(3).character.awards.get(), AWKWARD)
    taker = world.slot(4)
    hand_over(world.slot(2), world.slot(2).character.awards.get(), taker.character.weapons.first())
    retire(world.slot(6))
    passages.show(world.campaign.passages.get(kind="handout"), world.slot(2))
    marks.set_mark(world.campaign, AWKWARD, on=True)
    return world


def pause_in_an_attack(world):
    """The hit dice have been thrown, and the wound dice are awaited. An earlier step was undone."""
    battle, master = world.start(3).battle, Actor(MASTER, world.master.user)
    world.play(ServerRoll())
    attack = next(one.command for one in options(world.state, MASTER) if isinstance(one.command, Attack))
    battles.undo(battle, master, battles.play(battle, master, [attack]).number)
    world.play(attack, ServerRoll(once=True), die=sixes)
    battles.pause(battle, AWKWARD, jpeg(20))
    return world


def undated(campaign):
    return json.dumps(json.loads(archive(campaign)) | {"exported_at": ""}, indent=1).splitlines()
