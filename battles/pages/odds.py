"""An attack's exact odds, ready to draw. They come from the view, so they show nothing that it hides."""

from dataclasses import dataclass
from fractions import Fraction

from engine.views.prompts import AttackView

BAR_WIDTH, PLOT_HEIGHT = 26, 30
MOST_BARS = 12


@dataclass(frozen=True)
class Bar:
    label: str
    chance: str
    x: int
    y: int
    height: int
    kills: bool


@dataclass(frozen=True)
class Odds:
    bars: tuple[Bar, ...] = ()
    kill: str = ""
    friendly_fire: str = ""

    @property
    def width(self) -> int:
        return BAR_WIDTH * len(self.bars)


def percent(chance: Fraction) -> str:
    """A chance as text. Never rounds a possible thing to 0% or an uncertain one to 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def _bars(damage: dict[int, Fraction], lethal: int) -> tuple[Bar, ...]:
    amounts = sorted(damage)
    size = -(-len(amounts) // MOST_BARS)
    groups = [amounts[i : i + size] for i in range(0, len(amounts), size)]
    chances = [sum((damage[amount] for amount in group), Fraction()) for group in groups]
    heights = [max(1, round(chance / max(chances) * PLOT_HEIGHT)) for chance in chances]
    return tuple(
        Bar(
            f"{group[0]}{'+' * (len(group) > 1)}",
            percent(chance),
            n * BAR_WIDTH,
            PLOT_HEIGHT - height,
            height,
            lethal in group,
        )
        for n, (group, chance, height) in enumerate(zip(groups, chances, heights, strict=True))
    )


def odds_of(attack: AttackView, models: int) -> Odds:
    from engine.odds import damage_odds, friendly_fire_odds

    aim, harm = attack.to_hit, attack.to_harm
    along = [weapon for weapon in attack.along if weapon.target == attack.target]
    known = [(weapon.to_hit, weapon.to_harm) for weapon in along if weapon.to_hit and weapon.to_harm]
    whole = len(known) == len(along)
    aims = [one for one, _harm in known]
    risk = percent(friendly_fire_odds(aim, *aims)) if aim and whole and attack.at_risk else ""
    damage = damage_odds(aim, harm, *known) if aim and harm and whole else None
    if not (damage and harm):
        return Odds(friendly_fire=risk)
    lethal = sum(harm.wounds) if len(harm.wounds) == models else -1
    return Odds(_bars(damage, lethal), percent(damage[lethal]) if damage.get(lethal) else "", risk)
