"""A battle with something to tell, and ways to read pages."""

import re
from html import unescape

from django.utils.html import strip_tags

from campaign.aftermath import results
from campaign.home import sequels
from engine.core.steps import open_prompt
from engine.data.commands import Attack, Correct, EndBattle, EndTurn, Faces, Score, ServerRoll, Use
from engine.data.prompts import Purpose, Throw
from engine.views.units import who
from rulebook.log_lines import name
from tests.campaign.archive.rich import sixes
from tests.campaign.world import World, ones


def words(response):
    main = re.search(r"(?s)<main.*</main>", response.text)[0]
    return " ".join(unescape(strip_tags(main.replace("<", " <"))).split())


def tv(world):
    return words(world.client(None).get(f"/screen/{world.fresh().screen}/"))


def wait_for(world, unit):
    while (acting := world.state.turn.unit) != unit:
        world.play(EndTurn(acting))


def shoot(world, unit, target):
    wait_for(world, unit)
    gun = next(weapon.key for weapon in world.state.units[unit].weapons if weapon.ranged)
    world.play(Attack(unit, gun, target))
    while isinstance(throw := open_prompt(world.state), Throw):
        world.play(ServerRoll(once=True), die=ones if throw.purpose == Purpose.SAVE else sixes)


def skirmish_at_the_station(world):
    """The first character opens a crate and is shot dead, and the second fells an enemy.

    Returns the names of the killer and of that enemy. The end of the stage is open.
    """
    world.start()
    due = open_prompt(world.state).seats
    world.play(*(Faces(({"pg1": 6, "pg2": 5}.get(key, 1),), key) for key in due))
    world.play(Correct("wounds_left", 1, "pg1"), Correct("wounds_left", 1, "e4"))
    wait_for(world, "pg1")
    world.play(Use("interact", "pg1", "crate1"))
    shoot(world, "pg2", "e4")
    shoot(world, "e3", "pg1")
    names = [name(who(world.state, key)) for key in ("e3", "e4")]
    world.play(Score("primary", True), EndBattle())
    results.leave_battle(world.stage)
    return names


def closed(world):
    names = skirmish_at_the_station(world)
    world.scar(1, 1)
    world.modify(1, 3)
    world.close()
    return names


def sequel_to(world):
    campaign, _busy = sequels.begin(world.fresh().members.get(pk=world.master.pk))
    seats = (campaign.members.get(user=one.user) for one in (world.master, world.anna, world.bruno))
    return World(campaign, *seats)
