"""The line of sight in an open shot's card: the verdict, and behind it what people say is in the way."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from battles.modules import Screen
from battles.pages.buttons import Button, encode, plain, toggle
from engine.data import commands as do
from engine.data.prompts import Fact
from engine.modules.sightlines import SightView
from engine.views.prompts import ThrowView
from engine.views.units import Who
from rulebook.log_lines import fact_answer, name, names
from rulebook.modules import phrase


@dataclass
class SightCard:
    """The line of sight, as the attack card shows it.

    `floors` has a row for each unit whose height matters, with that height.
    """

    shooter: Who
    target: Who
    facts: tuple[Fact, ...]
    sight: SightView
    reason: str
    anyway: Button | None
    toggles: list[Button] = field(default_factory=list)
    note: str = ""
    terrain: list[Button] = field(default_factory=list)
    between: list[Button] = field(default_factory=list)
    floors: list[tuple[Who, int, list[Button]]] = field(default_factory=list)

    def asked(self, fact: str) -> list[Fact]:
        return [one for one in self.facts if one.name == fact]


def answer(fact: Fact, value: int, text: str) -> Button:
    return toggle(text, do.Measure({fact.key: value}), on=value == fact.value)


def sight_card(screen: Screen, module: str, terrain: str, exposed: str) -> SightCard | None:
    """Builds the card.

    `terrain` names the fact about terrain, and `exposed` the phrase for cover that the weapon ignores.
    """
    view, sight = screen.view, screen.view.modules[module]
    throw = view.prompt
    if not (sight and isinstance(throw, ThrowView) and throw.attack and throw.facts):
        return None
    verdict, shooter, target = sight.verdict, throw.attack.attacker, throw.attack.target
    ignored = verdict.cover and sight.ignores_cover and not verdict.blocked
    culprits = names(tuple(view.units[key].who for key in verdict.by))
    blanks = {"unit": name(shooter), "target": name(target), "units": culprits}
    forced = (one.command for one in screen.options if plain(one) == do.Use(module, shooter.key))
    anyway = next((Button(_("Overrule, and shoot anyway"), encode(one), "small") for one in forced), None)
    reason = phrase(exposed if ignored else verdict.reason) % blanks
    card = SightCard(shooter, target, throw.facts, sight, reason, anyway)
    for fact in card.asked(terrain):
        card.terrain = [answer(fact, n, fact_answer(terrain, n)) for n in range(fact.high + 1)]
    return card
