from collections.abc import Iterable, Mapping

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from msgspec.structs import replace

from battles.commands import PLAN
from battles.pages.buttons import Button
from battles.pages.row import Plan
from battles.pages.tactics import ICONS
from characters.templatetags.sheets import die, explained, health, join, number, rule_chip, tags
from common.emblems import emblem
from common.icons import icon, signs
from engine.data.abilities import OWN_CLASS
from engine.data.attached import Moment
from engine.data.base import Side
from engine.data.dice import Roll
from engine.data.numbers import Number
from engine.data.powers import Duration
from engine.data.prompts import Purpose
from engine.data.stats import NO_SAVE, Stat
from engine.data.unit import Reason, Shock
from engine.procedures.numbers import ToHarm, ToHit
from engine.views.battle import RunningView
from engine.views.events import EventView
from engine.views.goals import GoalView
from engine.views.units import Tag, UnitView, Who
from missions.boards.drawing import draw_glance, draw_visible, key_to
from missions.goals import describe_seen
from rulebook import log_lines
from rulebook.effects import STATS
from rulebook.modules import phrase, stand_in
from rulebook.names import tag_name, trait_name
from rulebook.stat_line import written

register = template.Library()
register.filter(log_lines.name)
register.filter(log_lines.names)
register.filter(log_lines.aim)
register.filter(log_lines.inches)
register.filter(trait_name)
register.filter(phrase)
register.filter(draw_visible)
register.filter(draw_glance)
register.filter(key_to)

MOST_DICE_SHOWN = 40

_SHOCKS = {Shock.WOUNDS: gettext_lazy("Shocked: wounds"), Shock.DEATH: gettext_lazy("Shocked: a death")}
_REASONS = {
    Reason.ENEMY: gettext_lazy("engaged"),
    Reason.ALLY: gettext_lazy("next to an ally"),
    Reason.OBJECTIVE: gettext_lazy("next to an objective"),
    Reason.SHOCK: gettext_lazy("shocked"),
}


@register.filter
def purpose(value: str) -> object:
    return next(words for known, words in log_lines.PURPOSES.items() if known == value)


@register.filter
def deed_icon(rule: str) -> str:
    return ICONS.get(rule, "package")


@register.filter
def asks_for(goal: GoalView) -> str:
    return describe_seen(goal)


@register.filter
def as_public(goal: GoalView, public: Iterable[GoalView]) -> GoalView | None:
    """The goal as players see it, if that differs."""
    return next((seen for seen in public if seen.key == goal.key and seen != goal), None)


@register.filter
def reasons(found: Iterable[Reason]) -> str:
    return ", ".join(str(_REASONS[reason]) for reason in found if reason in _REASONS)


def _button(button: Button) -> SafeString:
    pressed = "" if button.pressed is None else str(button.pressed).lower()
    extra = {
        "id": button.id,
        "title": button.hint,
        "data-key": button.key,
        "data-confirm": button.confirm,
        "aria-pressed": pressed,
    }
    shown = button.key and not button.key.isdigit()
    return format_html(
        '<button form="act" name="c" value="{}" class="btn {}"{}>{}<span>{}</span>{}</button>',
        button.value,
        button.css,
        format_html_join("", ' {}="{}"', (item for item in extra.items() if item[1])),
        icon(button.icon) if button.icon else "",
        signs(button.label),
        format_html('<kbd aria-hidden="true">{}</kbd>', button.key.upper()) if shown else "",
    )


@register.simple_tag
def buttons(found: Iterable[Button] | Button | None) -> SafeString:
    return join(map(_button, [found] if isinstance(found, Button) else found or ()))


@register.filter
def portrait_in(who: Who, portraits: Mapping[str, str] | None) -> str:
    return (portraits or {}).get(who.key, "")


@register.simple_tag(takes_context=True)
def emblem_of(context: template.Context, who: Who | None, size: str = "") -> SafeString:
    if not (who and who.side):
        return join(())
    portrait = portrait_in(who, context.get("portraits"))
    return emblem(log_lines.emblem_key(who), hostile=who.side == Side.ENEMY, portrait=portrait, size=size)


@register.simple_tag(takes_context=True)
def badge(context: template.Context, who: Who, named: bool = True) -> SafeString:
    """A unit's emblem and name. An enemy's number comes first, since its miniature wears that."""
    enemy = who.side == Side.ENEMY
    return format_html(
        '<span class="who{}">{}{} <span{}>{}</span></span>',
        " secret" * who.lurks,
        emblem_of(context, who),
        icon("eye-off", _("lurking"))
        if who.lurks
        else format_html('<b class="number">{}</b>', who.number)
        if enemy
        else "",
        "" if named else SafeString(' class="visually-hidden"'),
        who.name if enemy else log_lines.name(who),
    )


@register.simple_tag
def vitals(unit: UnitView) -> SafeString:
    """Its models and wounds or, if it is not on the table, why not."""
    if not unit.alive:
        return icon("skull", _("Fallen"))
    if unit.reserve:
        return format_html('<span class="chip">{}</span>', phrase(f"starts_as.{unit.reserve}"))
    if not unit.in_play:
        return format_html('<span class="chip good">{}</span>', _("Off the board"))
    parts = []
    if unit.full_models > 1:
        parts.append(format_html('<b title="{}">×{}</b>', _("Models left"), unit.models))
    if unit.values:
        wounds = '<span class="secret">{}</span>' if unit.hidden else "<span>{}</span>"
        parts.append(format_html(wounds, health(unit.values, shocked=bool(unit.shock))))
    if unit.hidden:
        parts.append(icon("eye-off", _("Hidden from the players")))
    return format_html('<span class="row vitals">{}</span>', join(parts))


@register.simple_tag
def own_health(unit: UnitView) -> SafeString:
    """The bar of `vitals`, for where it is not inside a link or a button."""
    if not unit.values:
        return join(())
    title = f"{STATS[Stat.WOUNDS]} {unit.values.wounds_left}/{unit.values.wounds.value}"
    bar = health(unit.values, shocked=bool(unit.shock))
    return explained(bar, "sign-button", "SHOCK-1", title, terms=Stat.WOUNDS)


@register.simple_tag
def legend(title: str, ref: str, terms: str) -> SafeString:
    """A card's question mark. It explains the buttons that a tap would set off."""
    return explained(icon("circle-question-mark", title), "sign-button legend", ref, title, terms=terms)


def _as_in_play(tag: Tag, modules: tuple[str, ...]) -> Tag:
    rule = stand_in(tag.rule, modules)
    return tag if rule == tag.rule else replace(tag, rule=rule, label=tag_name(tag))


@register.simple_tag
def class_and_abilities(unit: UnitView) -> SafeString:
    """Chips for its class and for the abilities that the seat knows of. One that cannot be used says so."""
    chips = [rule_chip(unit.class_)] if unit.class_ != OWN_CLASS else []
    for tag in unit.abilities:
        label = f"{unit.class_name}: {tag.label}" if tag.rule == OWN_CLASS else tag.label
        denied = tag.rule == OWN_CLASS and unit.shock and unit.nerve is False
        state = _("denied by shock") if denied else _("spent") if tag.uses == 0 else ""
        chips.append(tags([replace(tag, label=f"{label} ({state})" if state else label)]))
    return join(chips)


@register.simple_tag(takes_context=True)
def conditions(context: template.Context, unit: UnitView) -> SafeString:
    found = []
    for cause in unit.shock:
        test = {
            None: _("Its class ability needs a 5+, rolled when it is first wanted."),
            True: _("Shock test passed: its class ability works until its next turn."),
            False: _("Shock test failed: no class ability until its next turn."),
        }[unit.nerve]
        lines = (test, _("No tactics, and a new initiative roll each round."))
        found.append(
            explained(
                _SHOCKS[cause], "chip warn", f"SHOCK-{1 + (cause == Shock.DEATH)}", _SHOCKS[cause], *lines
            )
        )
    if unit.engaged:
        engaged = _("Engaged: %(names)s") % {"names": log_lines.names(unit.engaged)}
        found.append(
            explained(
                engaged,
                "chip accent",
                "TURN-2",
                engaged,
                _("It cannot move, shoot or charge."),
                _("It can fight, or try to evade."),
            )
        )
    modules = context["modules"]
    return join([*found, tags(_as_in_play(tag, modules) for tag in unit.conditions)])


def _lowest_success(event: EventView, roll: Roll) -> int | None:
    """Where the number needed is secret, the count of successes still says which dice they were."""
    if event.purpose == Purpose.ABILITY:
        return None
    if event.need:
        return event.need.value
    if event.amount is None or event.purpose not in (Purpose.HIT, Purpose.WOUND, Purpose.SAVE):
        return None
    return min(sorted(roll.faces, reverse=True)[: event.amount], default=roll.sides + 1)


@register.simple_tag
def dice(event: EventView) -> SafeString:
    if not (roll := event.roll):
        return join(())
    shown, need = [], _lowest_success(event, roll)
    for place, face in enumerate(roll.faces[:MOST_DICE_SHOWN]):
        one = die(face, "" if not need else "failed" if face < need else "passed", roll.sides)
        if roll.was and roll.was[place]:
            was = die(roll.was[place], "dropped", roll.sides)
            one = format_html('<span class="again">{}{}{}</span>', was, icon("arrow-right"), one)
        shown.append(one)
    shown += [die(face, "dropped", roll.sides) for face in roll.dropped]
    more = len(roll.faces) - MOST_DICE_SHOWN
    return format_html('<span class="dice">{}{}</span>', join(shown), f"+{more}" if more > 0 else "")


@register.filter
def needed(roll: int) -> str:
    return written(roll, "+")


@register.filter
def face_at(roll: Roll, place: int) -> int:
    return roll.faces[place]


@register.filter
def dice_word(count: int) -> str:
    return ngettext("die", "dice", count)


def _figure(value: object, caption: object) -> SafeString:
    return format_html('<span class="figure">{}<small>{}</small></span>', value, caption)


@register.simple_tag
def hit_numbers(aim: ToHit) -> SafeString:
    attacks = aim.attacks.value
    total = aim.models * attacks.highest + aim.spare_dice.value
    note = f"{aim.models} × {attacks}" if aim.models > 1 else ""
    if attacks.count:
        count = number(
            aim.attacks,
            _("Attacks"),
            "SHEET-3",
            sign=f"{aim.models}×" if aim.models > 1 else "",
            term=Stat.ATTACKS,
        )
    else:
        found = (*aim.attacks.modifiers, *aim.spare_dice.modifiers)
        count = number(
            Number(total, aim.models * aim.attacks.base.bonus, found),
            _("Dice"),
            "ATK-1",
            note=note,
            term=Stat.ATTACKS,
        )
    need = (
        number(aim.need, _("To hit"), "ATK-1", "+", term=Stat.HIT)
        if aim.need
        else explained(icon("check", _("Every attack hits")), "num", "ATK-10", _("Every attack hits"))
    )
    spare = _("dice, dropping %(count)s") % {"count": aim.spare_dice.value}
    return join(
        [_figure(count, spare if aim.spare_dice.value else dice_word(total)), _figure(need, _("to hit"))]
    )


@register.simple_tag
def save_number(save: Number) -> SafeString:
    title = _("Save") if save.value < NO_SAVE else _("No save can be made:")
    return _figure(
        number(save, title, "ATK-3", "+", term=Stat.SAVE), _("save") if save.value < NO_SAVE else _("no save")
    )


@register.simple_tag
def harm_numbers(harm: ToHarm) -> SafeString:
    note = _("Strength %(strength)s against toughness %(toughness)s") % {
        "strength": harm.strength.value,
        "toughness": harm.toughness.value,
    }
    wound = _figure(
        number(harm.wound, _("To wound"), "ATK-2", "+", note=note, term=Stat.WOUND), _("to wound")
    )
    extra = [_figure(number(harm.extra_save, _("Save"), "ATK-3", "+"), _("then"))] if harm.extra_save else []
    need = harm.ignore_wounds
    ignored = (
        [
            _figure(
                number(need, STATS[Stat.IGNORE_WOUNDS], "ABIL-7", "+", term=Stat.IGNORE_WOUNDS), _("ignores")
            )
        ]
        if need
        else []
    )
    return join(
        [
            wound,
            save_number(harm.save),
            *extra,
            _figure(number(harm.damage, _("Damage"), "ATK-4", term=Stat.DAMAGE), _("damage")),
            *ignored,
        ]
    )


@register.simple_tag
def timer(running: RunningView, round_: int) -> str:
    if running.starts > round_:
        return _("takes effect in round %(round)s") % {"round": running.starts}
    if running.card.duration == Duration.INSTANT:
        return _("taking effect")
    if running.until is None:
        return _("until the battle ends")
    if running.until.moment == Moment.ROUND_END:
        return _("until the end of round %(round)s") % {"round": running.until.round}
    if running.card.duration == Duration.ATTACK:
        return _("for this attack")
    if running.card.duration != Duration.NEXT_TURN:
        return _("until the turn ends")
    if running.target:
        return _("until the end of the next turn of %(name)s") % {"name": log_lines.name(running.target)}
    return _("until the end of each one’s next turn")


@register.simple_tag(takes_context=True)
def plan_choices(context: template.Context, enemy: Who, plan: Plan, hidden: bool) -> SafeString:
    """An enemy's targets in a row's card. Built in Python, since a horde has a thousand of them."""
    pick = '<label class="btn pick {}"{}><input type="radio" name="{}" value="{}">{}</label>'
    field, rows, warning = PLAN + enemy.key, [], icon("triangle-alert", _("into a melee"))
    for who, value, wounds, risky, gaps in plan.choices:
        label = join(
            [badge(context, who), format_html("<small>{}</small>", wounds), warning if risky else ""]
        )
        name = format_html(' data-pick="{}-{}"', plan.verb, who.key)
        cells = [format_html(pick, "target", name, field, value, label)]
        cells += [
            format_html(pick, "gap secret" if hidden else "gap", "", field, to, f'{n}"') for n, to in gaps
        ]
        rows.append(
            format_html('<div class="gaps" role="group" aria-label="{}">{}</div>', who.name, join(cells))
            if gaps
            else cells[0]
        )
    return format_html(
        '<div class="{}">{}</div>', "stack tight" if plan.choices[0].gaps else "targets", join(rows)
    )
