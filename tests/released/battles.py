"""A few paused battles that between them hold every kind of step and record."""

import json
import re
from itertools import islice
from random import Random

import engine
from engine import snapshot
from engine.core.modules import MODULES
from engine.core.steps import top
from engine.data.cards import Card, CardKind
from engine.data.commands import Answer, Attack, Behave, Charge, Correct, Count, Counted, Result, Use, Volley
from engine.data.dice import Dice
from engine.data.effects import Harm
from engine.data.powers import Scope
from engine.data.scenes import Audience, Cue, Scene, Show, When
from engine.procedures.cards import Draw
from skirmish.content import ready_made
from skirmish.data import Choices
from skirmish.services import plan_for
from tests.engine import chance
from tests.engine.modules.test_open_missions import table as open_mission
from tests.engine.table import Table, enemy, gun, pg
from tests.released.shapes import steps

# Each is over before the command that pushed it, so no battle stops with one. The shapes still pin them.
NEVER_STORED = {
    *("doing", "draw", "group_call_commanders", "group_open_round"),
    *("deck_plays", "turn_opens", "reacting", "strike_first", "take_effect"),
}
MOST_SEEDS = 100
MOST_COMMANDS = 400


def tags_in(text):
    return set(re.findall(r'"step": ?"(\w+)"', text))


def _staged():
    """What random play hardly ever comes to."""

    def shot_at_a_flyer():
        flyer = enemy(traits={"unit_type": "flying_monster"})
        return Table(enemies=[flyer], modules=["open_movement"]).shoot()

    yield shot_at_a_flyer().do(dice=[6, 4, 6], once=True)
    yield shot_at_a_flyer().do(Result(success=True, damage=0))
    jumper, shielded = pg(traits={"unit_type": "jump"}), enemy(traits={"countermeasures": "5"})
    jump = Table(jumper, enemies=[shielded], modules=["open_movement", "battlegroups"], initiative=[6, 1])
    yield jump.do(Answer(0), Charge("ada", "e1"), Result(success=True), dice=[6, 1], once=True)
    indoors = Table(modules=["buildings"]).do(Use("place_in_building", "ada", choice="1:indoors"))
    yield indoors.do(Use("damage_building", "ada", choice="1:1"), dice=[4], once=True)
    yield Table().do(Correct("wounds_left", 0, "ada"))
    psionic = open_mission(deck=[Card("Whisper", kind=CardKind.PSIONIC)])
    yield psionic.do(Use("buy_psionic", "e1", choice="0"))
    row = {"enemies": [enemy(), enemy()], "initiative": [1, 6]}
    yield Table(**row).do(Volley((Attack("e1", "gun", "ada"),), (Charge("e2", "ada"),)))
    yield Table(**row).do(Behave("e1", row=True))
    yield Table(pg(weapons=[gun("lethal hits", attacks=3)])).shoot().do(Count(Counted.HIT, 2))
    gas = Card("Gas", scope=Scope.AREA, radius=3, effects=(Harm(Dice(bonus=1)),), delay=1)
    yield Table(deck=[gas], stand_in=True).end_round()
    secret = Show("note", "A note", Audience.CHOSEN)
    yield Table(pg(), pg("bo"), scenes=[Scene("s", "S", Cue(When.ROUND_BEGINS), (secret,))], initiative=())


def _random(seed):
    rng = Random(seed)
    skirmish = plan_for(Choices(rng.choice(list(ready_made().values())).lineup()), seed).setup
    for setup in (skirmish, *(chance.setup(rng, module) for module in ("", *MODULES))):
        played = islice(chance.play(rng, engine.start(setup)[0]), MOST_COMMANDS)
        # The driver answers a draw at once, where `chance` stops at it.
        yield from (one.after for one in played if not (one.after.ending or isinstance(top(one.after), Draw)))


def gather():
    """Snapshots, each named after a tag that those before it lack."""
    wanted, found = steps().keys() - NEVER_STORED, {}

    def sift(battles):
        for battle in battles:
            text = snapshot.dump(battle).decode()
            found.setdefault(frozenset(tags_in(text)), text)

    sift(table.battle for table in _staged())
    for seed in range(MOST_SEEDS):
        sift(_random(seed))
        if not (missing := wanted.difference(*found)):
            return dict(_fewest(found))
    raise SystemExit(f"No battle stopped with {', '.join(sorted(missing))}. Stage one in {__name__}.")


def _fewest(found):
    left = set().union(*found)
    while left:
        tags = max(found, key=lambda tags: len(tags & left))
        yield min(tags & left), json.loads(found[tags])
        left -= tags
