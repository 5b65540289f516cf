"""Writing a sheet as lines that read back as the same sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec.structs import replace

from characters.models import Character
from characters.models.bases import BaseWeapon, comma_separated
from common.owned import TEXT_LENGTH
from engine.data.abilities import OWN_CLASS, Ability
from engine.data.attached import Attached
from engine.data.sheet import Sheet
from engine.data.stats import BOUNDS, SHEET_VALUES, Stat
from engine.views.units import tag
from missions.importing.offers import immobility
from missions.models import EnemyProfile
from missions.notation import ready_made
from missions.notation.blocks import MOST_SHEETS
from missions.notation.lines import MOST_LINES, TYPED_LENGTH
from missions.notation.quoting import quoted
from missions.notation.reading import read_sheets
from rulebook.extras.display import on_sheet
from rulebook.extras.traits import CHARACTER, ENEMY, Holder, Modules
from rulebook.names import rule_name, tag_lines, tag_name
from rulebook.stat_line import stat_line

# Gives a name or a text as it is to be written: plain, or in quotes.
Wrap = Callable[[str], str]


class Copy(NamedTuple):
    """Each of the `parts` fits in one paste. `in_words` names what has no notation, and is a reminder."""

    parts: list[str]
    in_words: list[str]


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _head(sheet: Sheet, wrap: Wrap) -> str:
    values = stat_line((value, getattr(sheet.stats, value.stat)) for value in SHEET_VALUES)
    phrases = list(map(wrap, sheet.keywords))
    if sheet.class_:
        name = wrap(sheet.class_name) if sheet.class_ == OWN_CLASS else rule_name(sheet.class_)
        phrases.insert(0, pgettext("notation", "class %(name)s") % {"name": name})
    if sheet.fires_everything:
        phrases.append(pgettext("notation", "fires everything"))
    models = f" x{sheet.models}" if sheet.models > 1 else ""
    return f"{wrap(sheet.name)}{models}   {values}   {', '.join(phrases)}".rstrip()


def weapon_line(weapon: BaseWeapon, count: int, wrap: Wrap) -> str:
    values = (
        count and f"{count}x",
        wrap(weapon.name),
        f'{weapon.range}"' if weapon.range else pgettext("notation", "melee"),
        weapon.attacks != "1" and f"A{' ' if 'D' in weapon.attacks else ''}{weapon.attacks}",
        weapon.skill and f"{'🎯' if weapon.range else '🗡️'}{weapon.skill}+",
        weapon.strength and pgettext("notation", "S%(strength)s") % {"strength": weapon.strength},
        f"💥{weapon.damage}",
        weapon.ap and f"+{weapon.ap} AP",
    )
    phrases = list(map(wrap, comma_separated(weapon.abilities)))
    if weapon.mode_of:
        phrases.append(pgettext("notation", "mode of %(name)s") % {"name": wrap(weapon.mode_of)})
    return ", ".join([" ".join(str(value) for value in values if value), *phrases])


def _ability(ability: Ability, wrap: Wrap) -> str:
    """It is a reminder or a ready-made one, whose words would be a reminder's if they were in quotes."""
    text = ready_made.what_it_does(ability) or (ability.text.strip() and wrap(ability.text))
    line = f"{wrap(ability.name)}: {text}" if text else wrap(ability.name)
    if ability.of_class:
        return pgettext("notation", "Class ability: %(ability)s") % {"ability": line}
    return line if text else pgettext("notation", "Ability: %(ability)s") % {"ability": line}


def _lines(sheet: Sheet, weapons: Sequence[BaseWeapon], abilities: Sequence[Ability], wrap: Wrap) -> str:
    # Where one mode has a count the others say theirs, or they would be read as sharing it.
    counted = {weapon.mode_of for weapon in weapons if weapon.mode_of and weapon.count}
    counts = (weapon.count or (sheet.models if weapon.mode_of in counted else 0) for weapon in weapons)
    return "\n".join(
        [
            _head(sheet, wrap),
            *(weapon_line(weapon, count, wrap) for weapon, count in zip(weapons, counts, strict=True)),
            *(_ability(ability, wrap) for ability in abilities),
        ]
    )


def _plainest(write: Callable[[Wrap], str], *, as_character: bool) -> str:
    """With quotes only around what the reader would otherwise take for something else."""
    texts: dict[str, None] = {}

    def written(is_plain: Callable[[str], bool]) -> str:
        def wrap(text: str) -> str:
            texts[text] = None
            return _one_line(text) if is_plain(text) else quoted(_one_line(text))

        return write(wrap)

    def meaning(text: str) -> object:
        typed = read_sheets(text, as_characters=as_character)
        return [sheet.content for sheet in typed.sheets], [problem.line for problem in typed.unread]

    meant = meaning(written(lambda _text: False))
    if meaning(unquoted := written(lambda _text: True)) == meant:
        return unquoted
    plain = set[str]()
    for text in list(texts):
        if meaning(written((plain | {text}).__contains__)) == meant:
            plain.add(text)
    return written(plain.__contains__)


def _in_words(name: str, parts: Iterable[str], *, of_class: bool = False) -> Ability:
    text = " · ".join(part for part in parts if part.strip())
    return Ability(name, Truncator(text).chars(2 * TEXT_LENGTH), of_class=of_class)


def _as_written(ability: Ability) -> Ability:
    """Itself, if the notation can say all of it."""
    does = ready_made.what_it_does(ability)
    if not does or (not ability.text.strip() and ready_made.described(ability.name, does)):
        return ability
    return _in_words(ability.name, [ability.text, does], of_class=ability.of_class)


def _earned(held: Attached, weapon: str = "") -> Ability:
    return _in_words(tag_name(tag(held)), [weapon, *tag_lines(tag(held))])


def _beyond_the_notation(
    sheet: Sheet, weapons: Sequence[BaseWeapon], holder: Holder, modules: Modules
) -> Iterator[Ability]:
    yield from map(_earned, sheet.rules)
    for weapon, with_modifications in zip(weapons, sheet.weapons, strict=True):
        for held in with_modifications.rules[len(weapon.to_engine().rules) :]:
            yield _earned(held, weapon.name)
    extras = on_sheet(holder, sheet, modules)
    if extras and (sheet.traits or any(weapon.traits for weapon in sheet.weapons)):
        yield _in_words(_("Values for modules"), (extra.name for extra in extras))


def _as_typed(sheet: Sheet) -> Sheet:
    """An immobile sheet is typed with a Movement of 0, and without the ability that stands for it."""
    if sheet.stats.move > BOUNDS[Stat.MOVE][0] or (immobile := immobility()) not in sheet.abilities:
        return sheet
    others = tuple(ability for ability in sheet.abilities if ability != immobile)
    return replace(sheet, stats=replace(sheet.stats, move=0), abilities=others)


def _copy(sheet: Sheet, weapons: Sequence[BaseWeapon], holder: Holder, modules: Modules) -> Copy:
    sheet = _as_typed(sheet)
    abilities = list(map(_as_written, sheet.abilities))
    others = list(_beyond_the_notation(sheet, weapons, holder, modules))
    text = _plainest(
        lambda wrap: _lines(sheet, weapons, abilities + others, wrap), as_character=bool(sheet.class_)
    )
    return Copy([text], [each.name for each in abilities + others if each not in sheet.abilities])


def _pastes(sheets: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    for sheet in sheets:
        longer = "\n\n".join([*held, sheet])
        if held and (
            len(held) == MOST_SHEETS or len(longer) > TYPED_LENGTH or longer.count("\n") >= MOST_LINES
        ):
            yield "\n\n".join(held)
            held = []
        held.append(sheet)
    if held:
        yield "\n\n".join(held)


def _joined(copies: Sequence[Copy]) -> Copy:
    in_words = dict.fromkeys(name for copy in copies for name in copy.in_words)
    return Copy(list(_pastes(text for copy in copies for text in copy.parts)), list(in_words))


def copy_of(sheets: Iterable[Character | EnemyProfile], modules: Modules = ()) -> Copy:
    """Their base values, in the reader's language."""
    holders = ((stored, CHARACTER if isinstance(stored, Character) else ENEMY) for stored in sheets)
    return _joined(
        [
            _copy(stored.to_engine("copy"), list(stored.weapons.all()), holder, modules)
            for stored, holder in holders
        ]
    )


def copy_of_squad(name: str, members: Iterable[tuple[Sheet, Sequence[BaseWeapon]]], modules: Modules) -> Copy:
    """Each of the `members`, the leader first, comes with its stored weapons."""
    line = pgettext("notation", "Squad: %(name)s")
    is_plain = read_sheets(line % {"name": name}, as_squad=True).title == name
    title = Copy([line % {"name": name if is_plain else quoted(name)}], [])
    return _joined([title, *(_copy(sheet, weapons, CHARACTER, modules) for sheet, weapons in members)])
