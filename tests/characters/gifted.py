"""Sheets that use every part of the editor: as they are typed, and as they are then stored."""

from engine.data.abilities import OWN_CLASS, Ability, Activation, Per, Reach
from engine.data.dice import Dice
from engine.data.effects import Arms, Change, Condition, FightFirst, Harm, Reroll, Rerolled
from engine.data.powers import Duration
from engine.data.stats import Stat
from missions.models import EnemyProfile
from tests.stratagems.library import rows, submit

# It would be markup in a page, in Markdown and in typst.
TEXT = "L'aria <b>sa</b> di *ozono* #strong[qui] $x$"
BOLT_IN_WORDS = 'As an action · 7+ on 2D6 · 2 uses a battle · A foe within 18" · D3 mortal wounds'

_BOLT = {
    "name": "Mindfire",
    "text": TEXT,
    "activation": Activation.ACTION,
    "reach": Reach.FOE,
    "range": 18,
    "test_dice": 2,
    "test_need": 7,
    "uses": 2,
    "per": Per.BATTLE,
}
_BANNER = {
    "name": "Old banner",
    "reach": Reach.FRIENDS,
    "radius": 6,
    "condition": Condition.KEYWORD,
    "keyword": "fanteria",
}
_DODGE = {"name": "Sidestep", "activation": Activation.REACTION, "duration": Duration.ATTACK}
_NOTE = {"name": "Tunneller", "text": "Sets up anywhere."}

BOLT = Ability(**_BOLT, effects=(Harm(Dice(1, 3)),))
ABILITIES = (
    BOLT,
    Ability(**_BANNER, effects=(Reroll(Rerolled.HIT, ones_only=True, arms=Arms.RANGED), FightFirst())),
    Ability(**_DODGE, effects=(Change(Stat.HIT, -1, incoming=True),)),
    Ability(**_NOTE),
)
CLASSED = (Ability(**_BOLT, effects=BOLT.effects, of_class=True), *ABILITIES[1:])


def ability(*effects, **answers):
    """A row as a browser posts it, with the answers that a new one starts with."""
    usual = {"activation": "passive", "reach": "self", "duration": "instant", "condition": "always"}
    usual |= {"rounds": 1, "test_dice": 0, "uses": 1, "per": "turn", "effects-INITIAL_FORMS": 0}
    return {name: str(value) for name, value in (usual | answers | rows("effects", *effects)).items()}


TYPED = {"keywords": "Infantry, psyker", "invulnerable": "4++", "ignore_wounds": "5+"} | rows(
    "abilities",
    ability({"type": "harm", "dice": "D3", "test": "0"}, **_BOLT),
    ability(
        {"type": "reroll", "roll": "hit", "which": "ones", "roll_arms": "ranged"},
        {"type": "fight_first"},
        **_BANNER,
    ),
    ability({"type": "incoming", "stat": "hit", "how": "worse", "arms": "all"}, **_DODGE),
    ability(**_NOTE),
)
PSYKER = TYPED | {
    "class_id": OWN_CLASS,
    "class_name": "Seer",
    "abilities-0-of_class": "on",
    "weapons-0-count": "2",
}
SQUAD = (
    TYPED
    | {"name": "Dock guards", "unit_size": "5", "fires_everything": "on"}
    | rows(
        "weapons",
        {"name": "Carbine", "range": "24"},
        {"name": "Frag", "range": "36", "count": "1", "mode_of": "Rocket tube"},
        {"name": "Piercer", "range": "36", "ap": "-2", "count": "1", "mode_of": "Rocket tube"},
    )
)


def _has_the_common_part(sheet):
    assert (sheet.stats.invulnerable, sheet.stats.ignore_wounds) == (4, 5)
    assert sheet.keywords == ("Infantry", "psyker")


def assert_psyker(sheet):
    _has_the_common_part(sheet)
    assert (sheet.class_, sheet.class_name, sheet.abilities) == (OWN_CLASS, "Seer", CLASSED)
    assert sheet.weapons[0].count == 2


def assert_squad(sheet):
    _has_the_common_part(sheet)
    assert (sheet.abilities, sheet.fires_everything) == (ABILITIES, True)
    assert [(one.count, one.mode_of, one.ap) for one in sheet.weapons] == [
        (0, "", 0),
        (1, "Rocket tube", 0),
        (1, "Rocket tube", 2),
    ]


def make_psyker(world):
    """Rewrites the first character."""
    assert submit(world.client(world.master), world.url("edit_character", 1), PSYKER).status_code == 302
    return world


def make_squad(client):
    assert submit(client, "/enemies/new/", SQUAD).status_code == 302
    return EnemyProfile.objects.get(name=SQUAD["name"])


def field_squad(world):
    """The first mission begins with a new enemy in place of its first."""
    squad = make_squad(world.client(world.master))
    waves = world.planned(1).mission.waves
    waves.filter(pk=waves.first().pk).update(profile=squad)
    return squad
