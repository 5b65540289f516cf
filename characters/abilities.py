"""One example of each weapon ability that the engine knows, to show people what they can type."""

from engine.core.hooks import Family, of_family
from engine.data.attached import Attached
from engine.rules.abilities import ANTI, MELTA, NOTE, RAPID_FIRE, SUSTAINED_HITS

_WITH_A_NUMBER = {
    RAPID_FIRE: Attached(RAPID_FIRE, amount=1),
    MELTA: Attached(MELTA, amount=2),
    SUSTAINED_HITS: Attached(SUSTAINED_HITS, amount=1),
    ANTI: Attached(ANTI, "golem", 4),
}
EXAMPLES = tuple(
    _WITH_A_NUMBER.get(rule, Attached(rule)) for rule in of_family(Family.ABILITY) if rule != NOTE
)
