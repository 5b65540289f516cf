"""The six tactics, lit when they apply and spent only from their explanation, and the playable cards."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from msgspec.structs import replace

from battles.pages.buttons import Button, encode, plain, reach, weapon_of, who_is
from engine.core.hooks import RULES, Family, of_family
from engine.data import commands as do
from engine.data.cards import Card
from engine.game import Option
from engine.rules import tactics as rules
from engine.rules.prestige import LEGENDARY
from engine.rules.reroll import REROLL
from engine.views.battle import BattleView, ThrownView
from engine.views.units import Who
from rulebook.log_lines import PURPOSES, name

ICONS = {
    REROLL: "refresh-cw",
    rules.COUNTERATTACK: "reply",
    rules.SMOKE: "cloud-fog",
    rules.GRENADE: "bomb",
    rules.GO_TO_GROUND: "arrow-down-to-line",
    rules.COVERING_FIRE: "crosshair",
}


@dataclass
class Tactic:
    """One tactic's buttons. `throws` are re-rolls in which the player picks the dice."""

    rule: str
    spent: bool
    shocked: bool = False
    buttons: list[Button] = field(default_factory=list)
    throws: list[tuple[Button, ThrownView]] = field(default_factory=list)

    @property
    def ref(self) -> str:
        return RULES[self.rule].ref

    @property
    def icon(self) -> str:
        return ICONS[self.rule]

    @property
    def reach(self) -> str:
        return reach(self.rule)

    @property
    def lit(self) -> bool:
        return bool(self.buttons or self.throws)


@dataclass
class Playable:
    card: Card
    owner: str
    choices: list[Button]
    # Whom it may bring on, which is chosen apart from its target.
    profiles: tuple[Who, ...] = ()


def _details(view: BattleView, *keys: str, weapon: str = "") -> list[str]:
    return [*(name(who_is(view, key)) for key in keys if key), *([weapon] if weapon else [])]


def _add(tactic: Tactic, view: BattleView, use: do.Use, *, pointless: bool) -> None:
    thrown = view.thrown[use.throw] if use.rule == REROLL else None
    alone = sum(unit.mine and unit.character for unit in view.units.values()) == 1
    weapon = use.weapon and weapon_of(view, use.unit, use.weapon)
    parts = _details(view, "" if alone else use.unit, use.target, weapon=weapon)
    if thrown and thrown.roll:
        parts.append(str(PURPOSES[thrown.purpose]))
    warning = _("This would add nothing. Spend it anyway?") if pointless else ""
    if thrown and thrown.roll and len(thrown.fresh) > 1 and not thrown.summed:
        tactic.throws.append((Button(" · ".join(parts), encode(use), confirm=warning), thrown))
    else:
        label = " · ".join([_("Use it"), *parts])
        tactic.buttons.append(Button(label, encode(use), "small strike", confirm=warning))


def tactics(view: BattleView, options: list[Option]) -> list[Tactic]:
    mine = [left for key, left in view.tactics.items() if view.units[key].mine] or list(view.tactics.values())
    own = [unit for unit in view.units.values() if unit.mine and unit.character and unit.in_play]
    shocked = bool(own) and all(unit.shock for unit in own)
    found = {
        rule: Tactic(rule, not any(left.get(rule) for left in mine), shocked)
        for rule in of_family(Family.TACTIC)
    }
    for option in options:
        if isinstance(use := option.command, do.Use) and use.rule in found:
            _add(found[use.rule], view, use, pointless=option.adds_nothing)
    return list(found.values())


def _choice(view: BattleView, command: do.PlayCard | do.Use) -> Button:
    weapon = command.weapon and weapon_of(view, command.target, command.weapon)
    return Button(" · ".join(_details(view, command.target, weapon=weapon)), encode(command))


def hand(view: BattleView, options: list[Option]) -> list[Playable]:
    """The master's cards with their buttons.

    A card out of time stays playable: the refusal says why, and lets the master overrule.
    """
    if not view.master:
        return []
    plays = dict.fromkeys(replace(c, profile="") for c in map(plain, options) if isinstance(c, do.PlayCard))
    return [
        Playable(
            held.card,
            "",
            [_choice(view, play) for play in plays if play.card == held.index],
            view.master.profiles if held.card.reinforces else (),
        )
        for held in view.master.hand
    ]


def personal_cards(view: BattleView, options: list[Option]) -> list[Playable]:
    uses = [o.command for o in options if isinstance(o.command, do.Use) and o.command.rule == LEGENDARY]
    return [
        Playable(
            tag.card,
            name(unit.who),
            [_choice(view, use) for use in uses if (use.unit, use.choice) == (key, tag.key)],
        )
        for key, unit in view.units.items()
        if unit.mine and unit.values
        for tag in unit.values.tags
        if tag.card and tag.uses
    ]
