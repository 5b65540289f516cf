"""One sentence for a rule that a seat meets for the first time. It rests only on what all may see."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from battles.habits import Habits
from engine.views.battle import BattleView
from engine.views.prompts import ThrowView

TIPS = {
    "friendly_fire": (
        "ATK-8",
        _(
            "Friendly fire: each 1 to hit strikes the friend engaged with the target, so accept the risk, "
            "or call it off and pick another."
        ),
    ),
    "hidden": (
        "ATK-9",
        _("This enemy’s values stay hidden until it is hit: roll to hit, and the other numbers will appear."),
    ),
    "shock": (
        "SHOCK-3",
        _(
            "Shock bars tactics, and the class ability needs a 5+. Healing ends the shock of wounds, but"
            " not that of a death."
        ),
    ),
    "engaged": (
        "TURN-2",
        _(
            'Within 1" of an enemy nobody moves, charges or shoots, but with a pistol: fight in melee, or'
            " try to evade."
        ),
    ),
    "empty": (
        "ACT-3",
        _(
            "An empty weapon cannot shoot: reload it as the turn’s action, before moving, and shoot in "
            "the same turn."
        ),
    ),
}


class Tip(NamedTuple):
    key: str
    ref: str
    text: str


def _met(view: BattleView, played: Container[str]) -> Iterator[str]:
    """Those about the open throw come first, since it will soon be over."""
    own = {key: unit for key, unit in view.units.items() if key in played and unit.character and unit.in_play}
    throw = view.prompt
    if isinstance(throw, ThrowView) and throw.opening and throw.attack and throw.attack.attacker.key in own:
        if throw.attack.at_risk:
            yield "friendly_fire"
        if not view.units[throw.attack.target.key].values:
            yield "hidden"
    for unit in own.values():
        if unit.shock:
            yield "shock"
        if any(not who.lurks for who in unit.engaged):
            yield "engaged"
        if unit.values and any(weapon.shots_left == 0 for weapon in unit.values.weapons):
            yield "empty"


def tip_for(view: BattleView, habits: Habits, played: Container[str]) -> Tip | None:
    if view.ending or not habits.tips:
        return None
    key = next((key for key in _met(view, played) if key not in habits.tips_read), None)
    return Tip(key, TIPS[key][0], str(TIPS[key][1])) if key else None
