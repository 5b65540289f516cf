"""The one card for the turn."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from battles.modules import contested
from battles.pages.abilities import ABILITY_RULES, aura_toggles, reminders
from battles.pages.buttons import ERRANDS, Button, button, encode, label, mark_terms, marks, plain, toggle
from engine.core.hooks import RULES, Family
from engine.data import commands as do
from engine.data.base import Side
from engine.data.goals import GoalKind
from engine.data.setup import MarkerKind
from engine.game import Option
from engine.rules.actions import CARRY, DROP, RELOAD, SHELTER
from engine.rules.errands import LEAVE
from engine.rules.escort import ESCORT
from engine.rules.terrain import ELEVATED, HALF_HIDDEN
from engine.views.battle import BattleView
from engine.views.goals import GoalView
from engine.views.units import Tag, UnitView, Who
from rulebook.log_lines import labelled
from rulebook.refusals import describe_objection

# Each way to attack: its name and its icon, in the order of their phases.
VERBS = {
    "shoot": (gettext_lazy("Shoot"), "crosshair"),
    "charge": (pgettext_lazy("order", "Charge"), "chevrons-right"),
    "fight": (gettext_lazy("Fight"), "swords"),
}


class Target(NamedTuple):
    unit: UnitView
    button: Button


@dataclass
class TurnCard:
    """The acting unit's buttons.

    `targets` are by verb, the likely ones first. `stance` and `pressing` stay in view, `actions`
    have a tab beside the verbs, and `others` and `forced` wait behind a fold.
    """

    targets: dict[str, list[Target]] = field(default_factory=dict)
    stance: list[Button] = field(default_factory=list)
    pressing: list[Button] = field(default_factory=list)
    actions: list[Button] = field(default_factory=list)
    holds: list[Button] = field(default_factory=list)
    others: list[Button] = field(default_factory=list)
    consolidations: list[Button] = field(default_factory=list)
    forced: list[Button] = field(default_factory=list)
    move: str = ""
    watchers: list[Who] = field(default_factory=list)
    suggest: Button | None = None
    end: Button | None = None
    reminders: list[Tag] = field(default_factory=list)
    # What its question mark explains.
    terms: str = ""

    @property
    def verbs(self) -> list[tuple[str, object, str, list[Target]]]:
        return [(verb, *words, self.targets[verb]) for verb, words in VERBS.items() if verb in self.targets]


def verb_of(view: BattleView, deed: do.Attack | do.Charge) -> str:
    if isinstance(deed, do.Charge):
        return "charge"
    values = view.units[deed.unit].values
    return "shoot" if values and any(w.key == deed.weapon and w.range for w in values.weapons) else "fight"


def unlikeliness(actor: str, target: UnitView) -> tuple[bool, ...]:
    """Those next to it come first, then the hurt and the known. One in a melee with a friend comes last."""
    values, next_to_it = target.values, any(who.key == actor for who in target.engaged)
    hurt = values and (values.wounds_left < values.wounds.value or target.models < target.full_models)
    return not next_to_it, bool(target.engaged), not hurt, target.hidden


def _aim(card: TurnCard, view: BattleView, command: do.Attack | do.Charge) -> None:
    targets = card.targets.setdefault(verb_of(view, command), [])
    # The first weapon that can be used: the attack's own card offers the others.
    if all(target.unit.who.key != command.target for target in targets):
        unit = view.units[command.target]
        targets.append(Target(unit, Button(label(view, command), encode(command))))
        targets.sort(key=lambda target: unlikeliness(command.unit, target.unit))


def _is_action(command: do.Plain) -> bool:
    return isinstance(command, do.Use) and RULES[command.rule].family == Family.ACTION


def _is_ability(command: do.Plain) -> bool:
    return isinstance(command, do.Use) and command.rule in ABILITY_RULES


def _open_goals(view: BattleView, kind: GoalKind) -> list[GoalView]:
    return [goal for goal in view.goals if goal.task.kind == kind and not (goal.done or goal.failed)]


def _likely(view: BattleView, use: do.Use) -> bool:
    if use.rule == CARRY:
        return view.units[use.unit].character and bool(_open_goals(view, GoalKind.CARRY))
    if use.rule == ESCORT:
        return not view.units[use.target].character and bool(_open_goals(view, GoalKind.ESCORT))
    return use.rule in (RELOAD, DROP)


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


def _terms(view: BattleView, options: list[Option]) -> str:
    commands = [option.command for option in options if not option.objection]
    actions = [one.rule for one in commands if isinstance(one, do.Use) and _is_action(one)]
    unseen = any(view.units[one.target].hidden for one in commands if isinstance(one, do.Attack | do.Charge))
    return " ".join(dict.fromkeys(["phases", *["unseen"] * unseen, *mark_terms(view), *actions]))


def turn_card(view: BattleView, options: list[Option]) -> TurnCard:
    card = TurnCard()
    for option in options:
        command = plain(option)
        if option.objection:
            if (
                isinstance(command, do.Attack | do.Charge | do.Evade)
                or _is_action(command)
                or _is_ability(command)
            ):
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
                card.stance += marks(view, command.unit, HALF_HIDDEN, ELEVATED)
                card.stance += aura_toggles(view.units[command.unit])
                card.reminders = reminders(view.units[command.unit])
                card.terms = _terms(view, options)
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
                card.pressing.append(button(view, option, "small"))
            case do.GoFirst():
                card.others.append(button(view, option, "small"))
            case do.Use() if command.rule in ERRANDS:
                leaving = _("Leave the board for the rest of the battle?")
                confirm = (
                    leaving if command.rule == LEAVE else _('Have they come within 1" of the objective?')
                )
                card.pressing.append(replace(button(view, option, "small"), confirm=confirm))
            case do.Use() if command.rule == SHELTER:
                card.stance.insert(0, button(view, option, "small"))
            case do.Use() if _is_action(command):
                marker = command.target and command.target not in view.units
                rare = command.rule in (CARRY, ESCORT) or (
                    marker and view.units[command.unit].who.side == Side.ENEMY
                )
                place = card.pressing if _likely(view, command) else card.others if rare else card.actions
                place.append(button(view, option, "small"))
    return card
