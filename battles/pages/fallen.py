"""The regions for a dead character's player: what befell it, and a unit to run in its place (CAREER-8)."""

from battles.log import last_blow
from battles.pages.buttons import encode
from battles.pages.regions import Regions
from common.regions import Region
from engine.data.commands import Lend
from engine.views import controls
from engine.views.units import UnitView


def is_out(of: Regions) -> bool:
    """Whether all of a player's characters are dead."""
    characters = [unit for unit in of.mine if unit.character]
    return bool(characters) and not any(unit.alive for unit in characters)


def sheet(of: Regions, unit: UnitView) -> Region:
    """A unit on its player's phone. A dead character gives up the room that its values took."""
    if unit.alive:
        return of.sheet(unit)
    if not unit.character:
        return of.region(f"sheet-{unit.who.key}", "fallen", who=unit.who, lent=True)
    return of.region(
        f"sheet-{unit.who.key}",
        "fallen",
        who=unit.who,
        blow=str(last_blow(of.battle, of.state, unit.who.key)),
        skirmish=of.view.outcome is not None,
        stand_in=of.view.stand_in,
        waiting=unit.who.key not in of.view.loans and not of.view.ending,
        brief=unit.who.key in of.view.loans,
    )


def loans(of: Regions) -> Region:
    """The master's choice of a unit for each dead character that has a player."""
    view, offers = of.view, []
    dead = [unit.who for unit in view.units.values() if unit.character and not unit.alive]
    if dead and not (view.ending or of.still):
        played = {
            key
            for units in of.battle.seats.filter(master=False).values_list("units", flat=True)
            for key in units
        }
        free = controls.to_lend(of.state, of.seat)
        for who in (who for who in dead if who.key in played):
            lent = view.units.get(view.loans.get(who.key, ""))
            if lent and lent.in_play:
                offers.append({"who": who, "runs": lent.who, "take_back": encode(Lend(who.key))})
            elif free:
                offers.append({"who": who, "units": [(one, encode(Lend(who.key, one.key))) for one in free]})
    return of.region("loans", offers=offers)
