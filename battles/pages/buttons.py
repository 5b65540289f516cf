"""Commands as buttons."""

from dataclasses import dataclass

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.data import commands as do
from engine.data.setup import MarkerKind
from engine.game import Option
from engine.rules.actions import INTERACT
from engine.rules.errands import BRING_TO_SAFETY, DELIVER, LEAVE
from engine.rules.terrain import ELEVATED, HALF_HIDDEN
from engine.views.battle import BattleView
from engine.views.units import Who
from rulebook.log_lines import labelled, name
from rulebook.modules import phrase, stand_in
from rulebook.names import rule_name, rule_text, weapon_name

# The engine takes these distances on trust, so the button that asserts one shows it.
_REACH = {"heal": 1, "shelter": 1, "carry": 1, "escort": 1, "grenade": 8, "covering_fire": 12}
ERRANDS = {
    DELIVER: gettext_lazy("Deliver at objective %(n)s"),
    BRING_TO_SAFETY: gettext_lazy("Bring to safety at objective %(n)s"),
    LEAVE: gettext_lazy("Leave the board at objective %(n)s"),
}


@dataclass(frozen=True)
class Button:
    """A button that sends commands. `key` is its keyboard shortcut. A toggle has `pressed`."""

    label: str
    value: str
    css: str = ""
    hint: str = ""
    key: str = ""
    confirm: str = ""
    pressed: bool | None = None
    icon: str = ""
    id: str = ""


def encode(*commands: do.Command) -> str:
    return msgspec.json.encode(commands).decode()


def who_is(view: BattleView, key: str) -> Who:
    return view.units[key].who if key in view.units else next(m.who for m in view.markers if m.who.key == key)


def weapon_of(view: BattleView, unit: str, key: str) -> str:
    values = view.units[unit].values
    return next((weapon_name(w.name) for w in (values.weapons if values else ()) if w.key == key), "")


def reach(rule: str) -> str:
    return f'≤{_REACH[rule]}"' if rule in _REACH else ""


def choice_label(view: BattleView, choice: str) -> str:
    return name(view.units[choice].who) if choice in view.units else phrase(choice)


def _use(view: BattleView, use: do.Use) -> str:
    target = who_is(view, use.target) if use.target else None
    if use.rule == INTERACT and target:
        crate = target.marker == MarkerKind.CRATE
        return (_("Open crate %(n)s") if crate else _("Activate objective %(n)s")) % {"n": labelled(target)}
    if found := [
        t.label for t in view.units[use.unit].abilities if (t.rule, t.key) == (use.rule, use.choice)
    ]:
        return f"{found[0]} · {name(target)}" if target else found[0]
    if use.rule in ERRANDS:
        return ERRANDS[use.rule] % {"n": labelled(target)} if target else _("Leave the board")
    details = (target and name(target), use.weapon and weapon_of(view, use.unit, use.weapon))
    chosen = use.choice and choice_label(view, use.choice)
    text = " · ".join(part for part in (rule_name(use.rule), *details, chosen) if part)
    return f"{text} {reach(use.rule)}".strip() if use.target != use.unit else text


def label(view: BattleView, command: do.Plain) -> str:
    def named(key: str) -> dict[str, str]:
        return {"name": name(who_is(view, key))}

    match command:
        case do.Use():
            return _use(view, command)
        case do.Attack():
            weapon = weapon_of(view, command.unit, command.weapon)
            return _("Attack %(name)s with %(weapon)s") % (named(command.target) | {"weapon": weapon})
        case do.Charge():
            return _("Charge %(name)s") % named(command.target)
        case do.Consolidate():
            return _("Consolidate toward %(name)s") % named(command.target)
        case do.GoFirst():
            return _("Let %(name)s go first") % named(command.unit)
        case do.Evade():
            return _("Evade")
        case do.Move():
            return _("Record the move")
    raise ValueError(command)


def plain(option: Option) -> do.Plain:
    return option.command.command if isinstance(option.command, do.Overrule) else option.command


def button(view: BattleView, option: Option, css: str = "") -> Button:
    command = plain(option)
    hint = rule_text(command.rule) if isinstance(command, do.Use) else ""
    return Button(label(view, command), encode(option.command), css, hint)


def toggle(text: str, command: do.Command, *, on: bool, secret: bool = False) -> Button:
    return Button(text, encode(command), "small secret" if secret else "small", pressed=on)


def mark_terms(view: BattleView) -> list[str]:
    """The toggles for cover and height, as a card's question mark explains them under the modules in play."""
    return [stand_in(rule, view.house_rules.modules) for rule in (HALF_HIDDEN, ELEVATED)]


def marks(view: BattleView, unit: str, *rules: str) -> list[Button]:
    held = [tag.rule for tag in view.units[unit].conditions]
    return [toggle(rule_name(r), do.Mark(unit, r, r not in held), on=r in held) for r in rules]
