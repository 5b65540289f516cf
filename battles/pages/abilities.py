"""A unit's abilities as buttons, which it has only while they can be used, and its auras as toggles."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.pages.buttons import Button, encode, toggle
from engine.data import commands as do
from engine.data.abilities import ABILITY, OWN_CLASS, Activation
from engine.data.base import Side
from engine.data.effects import concerns_a_weapon, defends
from engine.game import Option
from engine.views.battle import BattleView
from engine.views.units import AuraView, Tag, UnitView, Who
from rulebook.abilities import describe_test
from rulebook.log_lines import inches, name
from rulebook.names import tag_lines

ABILITY_RULES = (ABILITY, OWN_CLASS)


class Usable(NamedTuple):
    """An ability that can be used now: by its `only` button, or by one for each target."""

    id: str
    name: str
    note: str
    lines: list[str]
    secret: bool
    choices: list[tuple[Who | None, Button]]

    @property
    def only(self) -> Button | None:
        return self.choices[0][1] if len(self.choices) == 1 and not self.choices[0][0] else None


def ability_tag(view: BattleView, use: do.Use) -> Tag:
    return next(
        tag for tag in view.units[use.unit].abilities if (tag.rule, tag.key) == (use.rule, use.choice)
    )


def _usable(view: BattleView, options: list[tuple[do.Use, bool]], prefix: str) -> Usable:
    first = options[0][0]
    unit, tag = view.units[first.unit], ability_tag(view, first)
    ability, lines = tag.ability, tag_lines(tag)
    assert ability
    reacts = ability.activation == Activation.REACTION
    left = f"{tag.uses}/{ability.uses}" if ability.uses > 1 else ""
    reach = f"≤{inches(ability.range)}" if ability.range and not reacts else ""
    note = " · ".join(filter(None, (reach, describe_test(ability), left)))
    title = f"{name(unit.who)}: {tag.label}" if reacts else tag.label
    id_, choices = f"{prefix}ability-{first.unit}-{tag.rule}{tag.key}", []
    for use, pointless in options:
        aimed = view.units[use.target].who if use.target and not (reacts and len(options) == 1) else None
        warning = _("This would add nothing. Spend it anyway?") if pointless else ""
        text, own_id = " · ".join(filter(None, (title, note))), f"{id_}-{aimed.key}" if aimed else id_
        button = Button(
            text, encode(use), "small ability", " ".join(lines), confirm=warning, icon="sparkles", id=own_id
        )
        choices.append((aimed, button))
    return Usable(id_, title, note, lines, bool(view.master) and unit.hidden, choices)


def usable(view: BattleView, options: list[Option], prefix: str = "") -> list[Usable]:
    """`prefix` begins their ids, for a page that shows them twice."""
    uses: dict[tuple[str, ...], list[tuple[do.Use, bool]]] = {}
    for option in options:
        if isinstance(use := option.command, do.Use) and use.rule in ABILITY_RULES:
            uses.setdefault((use.unit, use.rule, use.choice), []).append((use, option.adds_nothing))
    return [_usable(view, same, prefix) for same in uses.values()]


def reminders(unit: UnitView) -> list[Tag]:
    """The abilities that the app leaves to the people at the table."""
    return [tag for tag in unit.abilities if tag.ability and tag.ability.passive and not tag.ability.effects]


def _aura_toggle(unit: UnitView, aura: AuraView, prefix: str = "") -> Button:
    words = {"aura": aura.name, "radius": inches(aura.radius), "bearer": aura.bearer.name}
    within = do.Within(unit.who.key, aura.key, not aura.within)
    flip = toggle(f"{prefix}{aura.name} ≤{inches(aura.radius)}", within, on=aura.within, secret=aura.secret)
    warning = _("The players will learn of “%(aura)s”. Go on?") % words if aura.secret else ""
    return replace(flip, hint=_("%(aura)s: within %(radius)s of %(bearer)s") % words, confirm=warning)


def aura_toggles(unit: UnitView) -> list[Button]:
    return [_aura_toggle(unit, aura) for aura in unit.auras]


def auras_in_an_attack(attacker: UnitView, target: UnitView) -> list[Button]:
    """Those that would change it, as far as the seat may mark them."""
    defending = target.auras if target.mine or target.who.side == Side.ENEMY else ()
    return [
        *(
            _aura_toggle(attacker, aura)
            for aura in attacker.auras
            if any(map(concerns_a_weapon, aura.effects))
        ),
        *(
            _aura_toggle(target, aura, f"{name(target.who)}: ")
            for aura in defending
            if any(map(defends, aura.effects))
        ),
    ]
