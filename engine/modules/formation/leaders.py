"""A squad may have one model that differs from the rest."""

from collections import Counter

from msgspec.structs import replace

from engine.core.hooks import Query
from engine.core.modules import Bearer, Trait
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.unit import Model, Unit

LEADS = "leads"

LEADER = Trait(
    "squad_leader", Bearer.UNIT, ("none", "character", "independent"), "none", enemies_only=True, open=True
)
# 0 leaves the leader with the squad's value.
LEADER_VALUES = {
    "toughness": Trait("leader_toughness", Bearer.UNIT, range(31), 0, enemies_only=True),
    "wounds": Trait("leader_wounds", Bearer.UNIT, range(100), 0, enemies_only=True),
    "save": Trait("leader_save", Bearer.UNIT, (0, *range(2, 8)), 0, enemies_only=True),
}
SQUAD_TRAITS = (LEADER, *LEADER_VALUES.values())


def with_its_leader(_battle: Battle, unit: Unit) -> Unit:
    """The unit with its leader's values on its last model, which stands at the back until somebody says
    otherwise.
    """
    if len(unit.models) == 1 or LEADER.read(unit.traits) == LEADER.default:
        return unit
    own = {stat: value for stat, trait in LEADER_VALUES.items() if (value := trait.read(unit.traits))}
    leader = Model(replace(unit.front.stats, **own), marks=(LEADS,))
    return replace(unit, models=(*unit.models[1:], leader))


def to_the_commonest(query: Query, _held: Attached) -> int:
    counts = Counter(model.stats.toughness for model in query.unit.models if not model.dead)
    commonest = max(counts, key=lambda toughness: (counts[toughness], toughness), default=None)
    return commonest - query.unit.front.stats.toughness if commonest else 0
