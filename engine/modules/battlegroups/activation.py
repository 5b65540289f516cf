"""One group at a time, from each side in turn."""

from engine.core.hooks import Query
from engine.core.play import Play
from engine.core.steps import Asking, Step
from engine.core.values import modifiers
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.commands import Choose, Reply
from engine.data.events import Open, event
from engine.data.numbers import total
from engine.data.prompts import Pick, Topic
from engine.data.stats import MOST_UNITS, Stat
from engine.data.unit import Unit
from engine.modules.battlegroups.command import Activations, CallCommanders, opposing
from engine.modules.battlegroups.hand import Discarding, Refill
from engine.modules.groups import group_of, grouped, keys_of, seats_of

ACTIVATES = "battlegroups.activates"
_ACTIVATED = event("battlegroups.activated", Open("units"))


class OpenRound(Step, frozen=True, tag="group_open_round"):
    def run(self, play: Play) -> None:
        play.keep(Activations())
        for unit in list(play.battle.units.values()):
            play.change(unit.key, initiative=0, lead=0)
        play.push(CallCommanders(), Discarding(), Refill())


def _yet_to_act(battle: Battle, side: Side) -> list[list[Unit]]:
    activated = battle.record(Activations()).groups
    return grouped(
        unit for unit in battle.forces(side) if unit.takes_turns and group_of(unit) not in activated
    )


def _eligible(battle: Battle) -> list[list[Unit]]:
    due = battle.record(Activations()).due
    return _yet_to_act(battle, due) or _yet_to_act(battle, opposing(due))


def _activate(play: Play, group: list[Unit]) -> None:
    battle, keys = play.battle, keys_of(group)
    activated = battle.record(Activations()).groups
    play.keep(Activations((*activated, group_of(group[0])), opposing(group[0].side)))
    # Its units tie with each other, and outrank all that are activated later.
    for key in keys:
        play.change(key, initiative=0, lead=MOST_UNITS - len(activated))
    battle.order += keys
    play.tell(_ACTIVATED, units=keys)


class Activating(Asking, frozen=True, tag="group_activating"):
    """Asks which group goes next.

    A group is picked by its first unit. Nobody is asked where there is no choice.
    """

    calm = True
    follows = True

    def waits(self, battle: Battle) -> bool:
        groups = _eligible(battle)
        return len(groups) > 1 and not battle.decides_for_itself(groups[0][0].side)

    def run(self, play: Play) -> None:
        def keenness(group: list[Unit]) -> int:
            return max(total(modifiers(Query(play.battle, unit), Stat.KEENNESS)) for unit in group)

        if groups := _eligible(play.battle):
            _activate(play, max(groups, key=keenness))

    def prompt(self, battle: Battle) -> Pick:
        firsts = [group[0] for group in _eligible(battle)]
        return Pick(Topic.RULE, "", seats_of(battle, firsts[0].side), keys_of(firsts), rule=ACTIVATES)

    def answer(self, play: Play, reply: Reply) -> None:
        assert isinstance(reply, Choose)
        _activate(play, next(group for group in _eligible(play.battle) if group[0].key in reply.units))


def following(battle: Battle) -> Step | None:
    return Activating() if _eligible(battle) else None
