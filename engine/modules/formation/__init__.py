"""How a squad's models stand, which both ways of allocating wounds ask the table."""

from engine.core.hooks import OFFERS, OUTFITS, VALUE
from engine.core.modules import VIEWS
from engine.data.stats import Stat
from engine.modules.formation.arranging import Arranging, view
from engine.modules.formation.leaders import to_the_commonest, with_its_leader
from engine.modules.formation.sharing import Formation
from engine.procedures.allocation import ALLOCATION


def plug_in(formation: Formation) -> None:
    ALLOCATION.by(formation.id)(formation)
    OFFERS[formation.id] = Arranging(formation)
    OUTFITS[formation.id] = with_its_leader
    VIEWS[formation.id] = lambda battle, seat: view(formation, battle, seat)
    VALUE.on(formation.id, Stat.TOUGHNESS)(to_the_commonest)
