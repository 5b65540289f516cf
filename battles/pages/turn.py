"""The one card for the turn."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from battles.modules import contested
from battles.pages.buttons import ERRANDS, Button, button, encode, label, plain, toggle, weapon_of, who_is
from engine.core.hooks import RULES, Family
from engine.data import commands as do
from engine.data.base import Side
from engine.data.goals import GoalKind
from engine.data.setup import MarkerKind
from engine.game import Option
from engine.rules.actions import CARRY, DROP, RELOAD
from engine.rules.classes import HEAL
from engine.rules.errands import LEAVE
from engine.rules.escort import ESCORT
from engine.views.battle import BattleView
from engine.views.goals import GoalView
from engine.views.units import UnitView, Who
from rulebook.log_lines import labelled, name
from rulebook.refusals import describe_objection

PHASES = (
    pgettext_lazy("phase", "Action"),
    pgettext_lazy("phase", "Move"),
    pgettext_lazy("phase", "Shoot"),
    pgettext_lazy("phase", "Charge"),
    pgettext_lazy("phase", "Fight"),
)
_SHOOT, _FIGHT = gettext_lazy("Shoot"), gettext_lazy("Fight")


@dataclass
class Target:
    unit: UnitView
    buttons: dict[str, Button] = field(default_factory=dict)


@dataclass
class TurnCard:
    """The acting unit's buttons.

    `actions` are the likely ones, kept in view. `others` and `forced` wait behind a fold.
    """

    targets: dict[str, Target] = field(default_factory=dict)
    actions: list[Button] = field(default_factory=list)
    markers: list[tuple[Who, Button]] = field(default_factory=list)
    holds: list[Button] = field(default_factory=list)
    others: list[Button] = field(default_factory=list)
    consolidations: list[Button] = field(default_factory=list)
    forced: list[Button] = field(default_factory=list)
    move: str = ""
    watchers: list[Who] = field(default_factory=list)
    suggest: Button | None = None
    end: Button | None = None

    @property
    def crowded(self) -> bool:
        """Too many markers for a phone to repeat the verb on each button."""
        return len(self.markers) > 3


def _aim(card: TurnCard, view: BattleView, command: do.Attack | do.Charge) -> None:
    if isinstance(command, do.Charge):
        kind, text, css = "charge", pgettext("order", "Charge"), ""
    else:
        values = view.units[command.unit].values
        ranged = values and any(weapon.key == command.weapon and weapon.range for weapon in values.weapons)
        kind, text, css = ("shoot", str(_SHOOT), "strike") if ranged else ("fight", str(_FIGHT), "strike")
    # The first weapon that can be used: the attack's own card offers the others.
    target = card.targets.setdefault(command.target, Target(view.units[command.target]))
    target.buttons.setdefault(kind, Button(text, encode(command), css, label(view, command)))


def _is_action(command: do.Plain) -> bool:
    return isinstance(command, do.Use) and RULES[command.rule].family == Family.ACTION


def _open_goals(view: BattleView, kind: GoalKind) -> list[GoalView]:
    return [goal for goal in view.goals if goal.task.kind == kind and not (goal.done or goal.failed)]


def _likely(view: BattleView, use: do.Use) -> bool:
    if use.rule == CARRY:
        return view.units[use.unit].character and bool(_open_goals(view, GoalKind.CARRY))
    if use.rule == ESCORT:
        return not view.units[use.target].character and bool(_open_goals(view, GoalKind.ESCORT))
    return use.rule in (RELOAD, HEAL, DROP)


def _ground_to_hold(view: BattleView, unit: str) -> list[Button]:
    """Holding is judged by who is next to an objective, so saying that takes one tap."""
    wanted = {goal.task.objective for goal in _open_goals(view, GoalKind.HOLD)} | contested(view)
    return [
        toggle(
            labelled(marker.who),
            do.Near(unit, marker.who.key, unit not in marker.near),
            on=unit in marker.near,
        )
        for marker in view.markers
        if marker.who.marker == MarkerKind.OBJECTIVE and wanted & {0, marker.who.number}
    ]


def turn_card(view: BattleView, options: list[Option]) -> TurnCard:
    card = TurnCard()
    for option in options:
        command = plain(option)
        if option.objection:
            if isinstance(command, do.Attack | do.Charge | do.Evade) or _is_action(command):
                forced = button(view, option)
                card.forced.append(
                    replace(forced, label=f"{forced.label} — {describe_objection(option.objection)}")
                )
            continue
        match command:
            case do.Attack() | do.Charge():
                _aim(card, view, command)
            case do.EndTurn():
                card.end = Button(_("End the turn"), encode(command), "primary", key="e")
                card.holds = _ground_to_hold(view, command.unit)
            case do.Behave():
                card.suggest = Button(_("Suggest"), encode(command), key="s")
            case do.Move(crossing=()):
                card.move = encode(command)
            case do.Move():
                card.watchers.append(view.units[command.crossing[0]].who)
            case do.Consolidate():
                card.consolidations.append(button(view, option))
            case do.Evade():
                card.actions.append(button(view, option, "small"))
            case do.GoFirst():
                card.others.append(button(view, option, "small"))
            case do.Use() if command.rule in ERRANDS:
                confirm = _("Leave the board for the rest of the battle?") if command.rule == LEAVE else ""
                card.actions.append(replace(button(view, option, "small"), confirm=confirm))
            case do.Use() if _is_action(command):
                squad = view.units[command.unit].who.side == Side.SQUAD
                marker = command.target and command.target not in view.units
                action = button(view, option, "small")
                if marker and squad:
                    who = who_is(view, command.target)
                    card.markers.append((who, replace(action, label=name(who), hint=action.label)))
                else:
                    (card.actions if _likely(view, command) else card.others).append(action)
    return card


def _is_safe(view: BattleView, attack: do.Attack) -> bool:
    """A shot into a melee may hit the master's own."""
    return bool(view.units[attack.unit].engaged) or not view.units[attack.target].engaged


def _volley_label(view: BattleView, attack: do.Attack) -> str:
    text = f"{name(view.units[attack.target].who)} · {weapon_of(view, attack.unit, attack.weapon)}"
    return text if _is_safe(view, attack) else f"{text} · ⚠ " + _("into a melee")


def volley_choices(
    view: BattleView, row: dict[str, list[list[do.Attack]]]
) -> list[tuple[Who, list[tuple[str, str, bool]]]]:
    """For each enemy in the row: its attacks as value and label, and whether each is the likely one."""
    found = []
    for place, (key, attacks) in enumerate(row.items()):
        safe = [attack for attack in attacks[0] if _is_safe(view, attack)]
        likely = safe[place % len(safe)] if safe else None
        choices = [
            (encode(one), _volley_label(view, one), one is likely) for alike in attacks for one in alike
        ]
        found.append((view.units[key].who, choices))
    return found
