"""Sheets and dice as pages show them. Built in Python, since a live page has hundreds of these."""

from collections.abc import Iterable

from django import template
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from characters.careers import Rank
from characters.models.awards import family_of
from common.icons import icon, signs
from engine.core.hooks import RULES, Family
from engine.data.numbers import Amount, Modifier, Number
from engine.data.stats import SHEET_VALUES, SheetValue, Stat
from engine.rules.weapon_abilities import TORRENT
from engine.views.awards import Shift
from engine.views.units import Tag, Values, WeaponView
from rulebook import names
from rulebook.armament import count_mark, mode_note, unit_notes
from rulebook.effects import STATS
from rulebook.extras.display import Shown
from rulebook.meanings import CAPTIONS
from rulebook.stat_line import grouped, written

register = template.Library()
register.filter(names.rule_name)
register.filter(names.rule_text)
register.filter(names.weapon_name)
register.filter(names.class_title)
register.filter(unit_notes)

_NOTHING = mark_safe("")
_TONES = {
    Family.SCAR: "scar",
    Family.PRESTIGE: "prestige",
    Family.MODIFICATION: "modification",
    Family.OTHER: "accent",
}
_SIGNS = {value.stat: value.sign for value in SHEET_VALUES} | {Stat.DAMAGE: "💥"}
_UNITS = {value.stat: value.unit for value in SHEET_VALUES} | {Stat.RANGE: '"'}
_MOST_CELLS = 14
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_SPOTS = [format_html('<circle cx="{}" cy="{}" r="2.3"/>', x, y) for y in (7, 13, 19) for x in (7, 13, 19)]
_FACES = {face: mark_safe("".join(_SPOTS[int(spot)] for spot in spots)) for face, spots in _PIPS.items()}


def join(parts: Iterable[object]) -> SafeString:
    return mark_safe("".join(conditional_escape(str(part)) for part in parts))


def _line(modifier: Modifier) -> str:
    name = modifier.label or names.rule_name(modifier.rule)
    if modifier.dice:
        return f"{name}: +{modifier.dice.plus(modifier.amount)}"
    if not modifier.amount:
        return name
    change = f"{modifier.amount:+}".replace("-", "−")
    if modifier.to_roll:
        change = _("%(bonus)s to the roll") % {"bonus": change}
    if modifier.unsure:
        change = _("%(change)s, if the shock test is passed") % {"change": change}
    return f"{name}: {change}"


@register.simple_tag
def explained(text: object, css: str, ref: str, title: object, *lines: str, terms: str = "") -> SafeString:
    """A button that opens its `lines`, after the meanings of its `terms` (`rulebook.meanings`)."""
    why = "\n".join(" ".join(str(line).split()) for line in (title, *lines))
    button = '<button type="button" class="{}" data-why="{}" data-ref="{}"{} title="{}">{}</button>'
    return format_html(
        button, css, why, ref, format_html(' data-terms="{}"', terms) if terms else "", title, text
    )


@register.simple_tag
def number(
    value: Number | Amount,
    title: object,
    ref: str,
    unit: str = "",
    sign: object = "",
    note: str = "",
    term: str = "",
) -> SafeString:
    base, now = written(value.base, unit), written(value.value, unit)
    lines = [note, _("Base: %(value)s") % {"value": base}, *map(_line, value.modifiers)]
    css = "num changed" if value.value != value.base else "num"
    return explained(join([signs(sign), now]), css, ref, f"{title} {now}", *filter(None, lines), terms=term)


def _stat(value: Number | Amount, stat: Stat, ref: str, unit: str = "", sign: object = "") -> SafeString:
    return number(value, STATS[stat], ref, unit, sign, term=stat)


def _small(letters: str) -> SafeString:
    return format_html("<small>{}</small> ", letters)


@register.simple_tag
def statline(values: Values, *, in_battle: bool = False) -> SafeString:
    def shown(value: SheetValue, current: Number) -> SafeString:
        left = f"{values.wounds_left}/" if in_battle and value.stat == Stat.WOUNDS else ""
        button = _stat(current, value.stat, "SHEET-1", value.unit, value.sign + left)
        return format_html('<span data-caption="{}">{}</span>', CAPTIONS[value.stat], button)

    groups = grouped((value, shown(value, current)) for value, current in values.line())
    parts = (format_html("<span>{}/{}</span>", *group) if group[1:] else group[0] for group in groups)
    return format_html('<div class="statline">{}</div>', join(parts))


@register.simple_tag
def stat_tiles(values: Values) -> SafeString:
    """The stat line with a label under each value."""
    tiles = (
        (STATS[value.stat], _stat(current, value.stat, "SHEET-1", value.unit, value.sign))
        for value, current in values.line()
    )
    return format_html(
        '<dl class="stat-tiles">{}</dl>', format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", tiles)
    )


@register.simple_tag
def shift(one: Shift) -> SafeString:
    """A value that an award changes, as in 🎯3+ → 4+."""
    unit = _UNITS.get(one.stat, "")
    before, after = (
        written(int(text) if text.isdecimal() else text, unit) for text in (one.before, one.after)
    )
    return format_html(
        '<span class="shift"><small>{}</small><span>{}<s>{}</s> → <b>{}</b></span></span>',
        *(STATS[one.stat], signs(_SIGNS.get(one.stat, "")), before, after),
    )


@register.simple_tag
def rank(held: Rank) -> SafeString:
    medals = join(format_html('<i class="icon i-medal{}"></i>', " on" * on) for on in held.pips)
    words = format_html("<b>{}</b> <span>{}</span>", held.name, held.place) if held.level else held
    return format_html('<p class="rank"><span>{}</span>{}</p>', medals, words)


@register.simple_tag
def chip(tag: Tag) -> SafeString:
    if not (name := names.tag_name(tag)):
        return _NOTHING
    css = f"chip {_TONES.get(family_of(tag), '')}"
    ref = "ABIL-5" if tag.ability and not tag.ability.passive else RULES[tag.rule].ref
    return explained(name, css, ref, name, *names.tag_lines(tag))


@register.simple_tag
def tags(held: Iterable[Tag]) -> SafeString:
    return join(map(chip, held))


@register.simple_tag
def rule_chip(rule: str) -> SafeString:
    return tags([Tag(rule, RULES[rule].family)]) if rule else _NOTHING


@register.simple_tag
def extras(shown: Iterable[Shown]) -> SafeString:
    chips = join(explained(one.name, "chip", one.ref, one.name, one.text) for one in shown)
    return format_html('<div class="row">{}</div>', chips) if chips else _NOTHING


@register.simple_tag
def ammunition(weapon: WeaponView) -> SafeString:
    if weapon.magazine is None or weapon.shots_left is None:
        return _NOTHING
    left, full = weapon.shots_left, weapon.magazine.value
    label = _("Ammunition: %(left)s of %(full)s") % {"left": left, "full": full}
    pips = format_html_join("", '<i class="{}"></i>', (("on" if n < left else "",) for n in range(full)))
    track = format_html('<span class="track" role="img" aria-label="{}">{}</span>', label, pips)
    return explained(
        track, "sign-button", "ACT-3", label, names.weapon_name(weapon.name), terms=Stat.MAGAZINE
    )


def _weapon(weapon: WeaponView) -> SafeString:
    skill, sign = (Stat.BALLISTIC_SKILL, "🎯") if weapon.range else (Stat.MELEE_SKILL, "🗡️")
    always_hits = any(tag.rule == TORRENT and not tag.against for tag in weapon.tags)
    values = [
        _stat(weapon.range, Stat.RANGE, "SHEET-2", '"') if weapon.range else "",
        _stat(weapon.attacks, Stat.ATTACKS, "SHEET-3", sign=_small(_("Att"))),
        "" if always_hits else _stat(weapon.skill, skill, "SHEET-3", "+", sign),
        _stat(weapon.strength, Stat.STRENGTH, "SHEET-3", sign=_small(_("Str"))),
        _stat(weapon.damage, Stat.DAMAGE, "SHEET-2", sign="💥"),
        _stat(weapon.ap, Stat.AP, "SHEET-2", " AP", "+"),
    ]
    count, mode = count_mark(weapon), mode_note(weapon)
    chips = join([format_html('<span class="chip">{}</span>', mode) if mode else "", tags(weapon.tags)])
    return format_html(
        '<li class="weapon"><div class="split"><strong>{}{}</strong>{}</div>'
        '<div class="weapon-values">{}</div>{}</li>',
        format_html('<span class="weapon-count">{}</span> ', count) if count else "",
        names.weapon_name(weapon.name),
        ammunition(weapon),
        join(values),
        format_html('<div class="row">{}</div>', chips) if chips else "",
    )


@register.simple_tag
def weapons(values: Values) -> SafeString:
    return format_html('<ul class="weapons">{}</ul>', join(map(_weapon, values.weapons)))


@register.simple_tag
def health(values: Values, *, shocked: bool = False) -> SafeString:
    left, full = values.wounds_left, values.wounds.value
    cells = ".8 .2" if full <= _MOST_CELLS else "none"
    return format_html(
        '<span class="health {}">{}<svg viewBox="0 0 {} 1" preserveAspectRatio="none" stroke-dasharray="{}" '
        'aria-hidden="true"><path d="M0 .5h{}"/><path d="M0 .5h{}"/></svg><span><b>{}</b>/{}</span></span>',
        "low" if left * 2 < full else "hurt" if left < full else "",
        icon("zap", _("In shock")) if shocked else "",
        *(full, cells, full, left, left, full),
    )


@register.simple_tag
def die(face: int, css: str = "", sides: int = 6) -> SafeString:
    return format_html(
        '<svg class="die {}" viewBox="0 0 26 26" role="img" aria-label="{}">'
        '<rect x="1" y="1" width="24" height="24" rx="5"/>{}</svg>',
        *(css, face, _FACES[int(face)] if sides <= 6 else format_html('<text x="13" y="18">{}</text>', face)),
    )
