"""What each value and symbol means, in a sentence. A page names these in `data-terms`, and asks on a tap."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.core.hooks import RULES
from engine.data.stats import Stat
from rulebook.names import rule_name, rule_text

_MEANINGS = {
    Stat.MOVE: _("How many inches it moves in a turn. A charge is never longer."),
    Stat.STRENGTH: _(
        "How hard it strikes. The more it exceeds the target’s Toughness, the easier it wounds."
    ),
    Stat.TOUGHNESS: _("How much it can take. The higher it is, the harder it is to wound."),
    Stat.WOUNDS: _("The damage that it can take: at 0 it falls. A character below half is shocked."),
    Stat.MELEE_SKILL: _("Each die must show this number or more to hit in melee. Lower is better."),
    Stat.BALLISTIC_SKILL: _("Each die must show this number or more to hit with a shot. Lower is better."),
    Stat.SAVE: _("Its armour. Roll a die for each wound: this number or more stops it. Lower is better."),
    Stat.INVULNERABLE: _("A save that no AP makes worse. The better of the two is used."),
    Stat.IGNORE_WOUNDS: _("Roll a die for each wound that it would lose: this number or more keeps it."),
    Stat.RANGE: _("How many inches the weapon reaches. You must also see the target."),
    Stat.ATTACKS: _("How many dice are rolled to hit."),
    Stat.DAMAGE: _("The wounds that the target loses for each failed save."),
    Stat.AP: _("Armour penetration: the target’s save needs this much more."),
    Stat.MAGAZINE: _("Each shooting phase uses one. With none left, reload: it is the turn’s action."),
    Stat.HIT: _("Each die that shows this number or more hits. A 1 always misses, and a 6 always hits."),
    Stat.WOUND: _("Roll a die for each hit: this number or more wounds."),
    Stat.CHARGE: _(
        'The roll gives the inches of the charge. It succeeds if they bring you within 1" of the target.'
    ),
    "nerve": _("A shocked character needs this number or more to use its class ability."),
    "evasion": _("With this number or more it breaks away, and moves half as far. Otherwise its turn ends."),
    "dice": _("D6 is an ordinary die, and 2D6 are two. A D3 is half a D6, rounded up."),
    "keyword": _("A keyword says what it is. Some weapons and cards work only on those that have it."),
    "moving": _(
        "Move the miniature on the table. There is no need to record it, unless it passes next to an enemy."
    ),
    "phases": _("Action, move, shoot, charge, fight: in that order, and each only if you wish."),
    "unseen": _("A crossed-out eye marks an enemy whose values stay hidden until it is hit or engaged."),
    "throws": _("Roll to hit, then to wound. The target rolls to save, and each failed save deals damage."),
    "ways": _("With real dice, tap the outcome, the successes or the faces. Or let the app roll."),
    "odds": _("Any bars are the chance of each amount of damage."),
}
# What fits under a value in the stat line.
CAPTIONS = {
    Stat.MOVE: pgettext_lazy("under a value", "Move"),
    Stat.STRENGTH: pgettext_lazy("under a value", "Str"),
    Stat.TOUGHNESS: pgettext_lazy("under a value", "Tough"),
    Stat.WOUNDS: pgettext_lazy("under a value", "Wounds"),
    Stat.MELEE_SKILL: pgettext_lazy("under a value", "Melee"),
    Stat.BALLISTIC_SKILL: pgettext_lazy("under a value", "Shoot"),
    Stat.SAVE: pgettext_lazy("under a value", "Save"),
    Stat.INVULNERABLE: pgettext_lazy("under a value", "Invuln"),
    Stat.IGNORE_WOUNDS: pgettext_lazy("under a value", "Ignores"),
}


def meanings() -> dict[str, str]:
    """By term: a `Stat`, a throw's `Purpose`, a part of the card, or the id of a rule."""
    named = {rule: f"{rule_name(rule)}: {rule_text(rule)}" for rule in RULES if rule_text(rule)}
    return named | {str(term): str(meaning) for term, meaning in _MEANINGS.items()}
