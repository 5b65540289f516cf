"""The cards of units that decide for themselves: one plain instruction, and the followers' orders."""

from dataclasses import dataclass, field

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from battles.pages.abilities import aura_toggles, reminders
from battles.pages.buttons import Button, button, encode, marks, toggle, who_is
from engine.data import commands as do
from engine.data.base import Side
from engine.data.prompts import ANY_DISTANCE, GAP, Ask, Instruction, Manoeuvre
from engine.data.setup import MarkerKind
from engine.game import Option
from engine.rules.terrain import ELEVATED, HALF_HIDDEN
from engine.views.battle import BattleView
from engine.views.controls import AfterAnswer
from engine.views.prompts import OrdersView
from engine.views.units import Tag, Who
from rulebook.log_lines import inches, labelled, name, names

_MANOEUVRES = {
    Manoeuvre.STAY: gettext_lazy("Leave it where it is."),
    Manoeuvre.FIGHT: gettext_lazy("It fights %(toward)s."),
    Manoeuvre.POINT_BLANK: gettext_lazy("It fires its pistol at %(toward)s."),
    Manoeuvre.EVADE: gettext_lazy("It tries to evade %(toward)s."),
    Manoeuvre.CLOSE_IN: gettext_lazy(
        'Move it %(inches)s toward its nearest foe, by cover if it can, staying over 1" away.'
    ),
    Manoeuvre.FIND_A_VIEW: gettext_lazy(
        "Move it up to %(inches)s, to cover with a view of a foe, or else of an objective."
    ),
    Manoeuvre.GO_TO: gettext_lazy("Move it %(inches)s toward %(toward)s."),
    Manoeuvre.SEIZE: gettext_lazy("Move it %(inches)s toward the nearest of these: %(objectives)s."),
    Manoeuvre.TAKE_COVER: gettext_lazy("Move it up to %(inches)s toward cover, or else its deployment zone."),
    Manoeuvre.BREAK_AWAY: gettext_lazy("Move it %(inches)s away from %(toward)s."),
    Manoeuvre.USE_ABILITY: gettext_lazy("Before it moves, it uses %(ability)s."),
}
_QUESTIONS = {
    Ask.NOTHING: "",
    Ask.SIGHT: gettext_lazy("It shoots the nearest that it can see within %(within)s. Who is that?"),
    Ask.REACH: gettext_lazy(
        'It charges the nearest, if %(within)s or less brings it within 1". Who, and how far must it go?'
    ),
    Ask.COVER: gettext_lazy("Is it in cover now?"),
    Ask.WAY_IN: gettext_lazy(
        "If that foe is indoors, it goes in by a wall with openings that nobody mans. Does it reach one?"
    ),
}


@dataclass
class Candidate:
    """A possible target.

    Its `picks` also roll the dice, unless somebody could react first. `declare` never rolls.
    """

    who: Who
    picks: list[Button]
    toggles: list[Button]
    declare: Button | None
    declare_after_moving: Button | None = None


@dataclass
class Stance:
    """A unit's toggles. `pressing` are those that this move is likely to change."""

    toggles: list[Button]
    pressing: list[Button]


@dataclass
class InstructionCard:
    text: str
    question: str
    charging: bool
    ranks: list[list[Candidate]] = field(default_factory=list)
    answers: list[Button] = field(default_factory=list)
    ahead: list[Button] = field(default_factory=list)
    stance: Stance | None = None
    reminders: list[Tag] = field(default_factory=list)
    otherwise: str = ""

    @property
    def declarations(self) -> list[Button]:
        both = ((one.declare, one.declare_after_moving) for rank in self.ranks for one in rank)
        return [declare for pair in both for declare in pair if declare]


def _rolled(after: AfterAnswer, choice: do.Choose, *facts: do.Measure) -> str:
    return encode(choice, *facts, *([do.ServerRoll()] if choice in after.throws else []))


def _candidate(after: AfterAnswer, view: BattleView, told: Instruction, key: str) -> Candidate:
    choice, who = do.Choose((key,)), view.units[key].who
    if number := dict(told.indoors).get(key):
        building = {"number": number}
        if told.ask == Ask.WAY_IN:
            enter = Button(_("It enters building %(number)s") % building, encode(choice), "strike")
            return Candidate(who, [enter], [], None)
        shoot = Button(_("Shoot building %(number)s") % building, _rolled(after, choice), "strike")
        return Candidate(
            who, [shoot], [], Button(_("Building %(number)s") % building, encode(choice), "small")
        )
    declare = Button(name(who), encode(choice), "small")
    if told.ability is not None:
        return Candidate(
            who, [Button(_("That one"), _rolled(after, choice), "strike", name(who))], [], declare
        )
    if told.ask == Ask.SIGHT:
        shoot = Button(pgettext("order", "Shoot"), _rolled(after, choice), "strike", name(who))
        found = Candidate(who, [shoot], marks(view, key, HALF_HIDDEN), declare)
        if after.otherwise:
            moves = (do.Choose(), choice)
            rolls = [do.ServerRoll()] if choice in after.otherwise[1].throws else []
            found.picks.append(Button(_("Move, shoot"), encode(*moves, *rolls), "", name(who)))
            label = _("%(target)s, after moving") % {"target": name(who)}
            found.declare_after_moving = Button(label, encode(*moves), "small")
        return found
    gaps = [
        Button(inches(gap), _rolled(after, choice, do.Measure({GAP: gap})), "small", name(who))
        for gap in range(1, told.within + 1)
    ]
    if not after.rolls_to_charge:
        gaps.append(Button(_("Not in the open"), encode(choice), "small", name(who)))
    return Candidate(who, gaps, [], declare)


def _answers(after: AfterAnswer, told: Instruction) -> list[Button]:
    nobody = do.Choose()
    match told.ask:
        case Ask.SIGHT if after.otherwise:
            return [Button(_("It moves, and sees nobody"), encode(nobody, nobody), key="n")]
        case Ask.SIGHT:
            return [Button(_("It sees nobody"), encode(nobody), key="n")]
        case Ask.REACH:
            return [Button(_("Nobody is in reach"), encode(nobody), key="n")]
        case Ask.WAY_IN:
            return [Button(_("It stays outside"), encode(nobody), "primary", key="n")]
        case Ask.COVER:
            return [
                Button(_("No"), encode(nobody), key="n"),
                Button(_("Yes"), encode(do.Choose((told.unit,))), "primary"),
            ]
    if told.inches:
        return [Button(_("It has moved"), encode(nobody), "primary", key="n")]
    return [
        Button(_("Our dice"), encode(nobody), "quiet"),
        Button(_("Go ahead"), _rolled(after, nobody), "primary", key="r"),
    ]


def _stance(view: BattleView, told: Instruction) -> Stance | None:
    if not (told.inches or told.ask == Ask.SIGHT) or told.ability is not None:
        return None
    unit, enemy = told.unit, view.units[told.unit].who.side == Side.ENEMY
    toggles = marks(view, unit, HALF_HIDDEN, ELEVATED)
    toggles += aura_toggles(view.units[unit])
    pressing = [one for one in toggles if one.pressed]
    for marker in view.markers:
        near = unit in marker.near
        if marker.who.marker == MarkerKind.OBJECTIVE and (enemy or near):
            text = _("Next to objective %(n)s") % {"n": labelled(marker.who)}
            toggles.append(toggle(text, do.Near(unit, marker.who.key, not near), on=near))
            if (
                near
                or marker.who.key in told.objectives
                or (marker.held_by and marker.held_by.side == Side.SQUAD)
            ):
                pressing.append(toggles[-1])
    return Stance(toggles, pressing if told.inches else [])


def _ability_name(view: BattleView, told: Instruction) -> str:
    """A hidden enemy's stays a secret until it is used."""
    values = view.units[told.unit].values
    return (
        _("“%(name)s”") % {"name": values.abilities[told.ability].label}
        if values and told.ability is not None
        else _("an ability")
    )


def _question(told: Instruction) -> str:
    if told.ability is None or told.ask != Ask.SIGHT:
        return str(_QUESTIONS[told.ask])
    if told.within >= ANY_DISTANCE:
        return _("Which of these is the nearest that it can see?")
    return _("Which of these is the nearest that it can see within %(within)s?")


def instruction_card(
    after: AfterAnswer, view: BattleView, told: Instruction, options: list[Option]
) -> InstructionCard:
    blanks = {
        "inches": inches(told.inches),
        "within": inches(told.within),
        "toward": (toward := told.toward or next(iter(told.objectives), "")) and name(who_is(view, toward)),
        "objectives": names(tuple(who_is(view, key) for key in told.objectives)),
        "ability": _ability_name(view, told),
    }
    leaving = _("It comes out of building %(number)s, by any wall with openings.") % {"number": told.leaves}
    only = len(told.objectives) == 1
    move = _MANOEUVRES[Manoeuvre.GO_TO if only else told.manoeuvre] % blanks
    second = after.otherwise[0] if after.otherwise else None
    second_move = second and _MANOEUVRES[second.manoeuvre] % {"inches": inches(second.inches)}
    return InstructionCard(
        text=f"{leaving} {move}" if told.leaves else "" if second else move,
        otherwise=_("If it sees nobody: %(move)s") % {"move": second_move} if second else "",
        question=_question(told) % blanks,
        charging=told.ask == Ask.REACH,
        ranks=[[_candidate(after, view, told, key) for key in rank] for rank in told.ranks],
        answers=_answers(after, told),
        ahead=[button(view, one, "small") for one in options if isinstance(one.command, do.GoFirst)],
        stance=_stance(view, told),
        reminders=reminders(view.units[told.unit]),
    )


def orders_card(view: BattleView, orders: OrdersView) -> list[tuple[Who, list[tuple[str, str, bool]]]]:
    """For each follower: its possible orders as value and label, and whether each is the one that stands."""
    card = []
    for standing in orders.standing:
        unit = standing.unit
        choices = {
            do.Order(unit): _("Engage: the nearest"),
            do.Order(unit, cover=True): _("Seek cover"),
            **{
                do.Order(unit, toward=to.key): _("Engage: %(name)s") % {"name": name(to)}
                for to in orders.destinations
            },
        }
        listed = [(msgspec.json.encode(one).decode(), text, one == standing) for one, text in choices.items()]
        card.append((view.units[unit].who, listed))
    return card
