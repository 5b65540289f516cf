"""A fearless unit does not run from a lost combat, and pays for it."""

from engine.core.hooks import HURT, ROUND_ENDED, Family, Hurt, rule
from engine.core.play import Play
from engine.core.steps import Record
from engine.data.attached import Attached
from engine.data.events import Open, event
from engine.data.unit import Unit
from engine.modules.open_assault import traits
from engine.modules.open_assault.melee import in_melee
from engine.modules.open_shared import PlainWounds

FEARLESS = rule(traits.FEARLESS.name, "ASSAULT-6", Family.MODULE, module=traits.OPEN_ASSAULT)
_LOST_COMBAT = event("assault_lost_combat", Open("unit amount"))


class Losses(Record, frozen=True, tag="assault_losses"):
    """For each fearless unit, the PF lost in melee in this round less those that it took from others."""

    net: dict[str, int] = {}


@HURT.on(FEARLESS)
def _keep_count(play: Play, unit: Unit, _held: Attached, hurt: Hurt) -> None:
    if not in_melee(play.battle, hurt):
        return
    for key, change in ((unit.key, hurt.lost), (hurt.by, -hurt.lost)):
        if traits.FEARLESS.read(play.unit(key).traits):
            net = play.battle.record(Losses()).net
            play.keep(Losses(net | {key: net.get(key, 0) + change}))


@ROUND_ENDED.on(FEARLESS)
def _pay_the_difference(play: Play) -> None:
    battle = play.battle
    if not (net := battle.record(Losses()).net):
        return
    play.keep(Losses())
    beaten = [key for key in sorted(net) if net[key] > 0 and battle.engaged_with(key)]
    for key in beaten:
        play.tell(_LOST_COMBAT, key, amount=net[key])
    play.push(*(PlainWounds(key, net[key], FEARLESS) for key in beaten))
