"""Reading a text as sheets. What a line does not give is left for `offers` to ask about."""

import re
from functools import partial

from django.utils.translation import gettext as _
from msgspec import Struct

from characters.models.bases import MOST_WEAPONS, comma_separated
from engine.data.abilities import MOST_ABILITIES, Ability
from missions.importing.units import COUNT, Loss, Model, Reminder
from missions.importing.values import LONGEST_TEXT, brief
from missions.notation import ready_made, words
from missions.notation.blocks import Block, Problem, Statement, blocks_of
from missions.notation.heads import read_head
from missions.notation.kinds import Kind
from missions.notation.lines import Line, Unreadable, lines_of
from missions.notation.parts import first_reading, name_in, tokens_of, values_among
from missions.notation.quoting import cut_at, is_quoted, unquoted
from missions.notation.weapons import TypedWeapon, read_weapon, with_modes

_CLASS_AFTER_A_NAME = re.compile(
    r"(.+?) ?(?:[,:(\[]| [-–—]| (?=class))(?: ?classe?:?)? ?([^\W\d_]{4,12})[)\]]?", re.IGNORECASE
)


class TypedSheet(Struct):
    """With a `fault`, its first line could not be read.

    `class_ability` is a place among its abilities. So are the keys of `working`, which are no mere reminders.
    """

    model: Model
    block: Block
    losses: list[Loss] = []
    weapon_lines: list[Statement] = []
    fault: Problem | None = None
    class_name: str = ""
    class_ability: int | None = None
    fires_everything: bool = False
    working: dict[int, Ability] = {}

    @property
    def content(self) -> tuple[object, ...]:
        """All that it says, however it was written."""
        of_class = self.class_name, self.class_ability
        return self.model, bool(self.fault), of_class, self.fires_everything, self.working


class Typed(Struct):
    """`unread` names the lines that are left out. `title` is a squad's name."""

    sheets: list[TypedSheet]
    unread: list[Problem]
    has_values: bool
    title: str = ""


def _why_not_read(statement: Statement) -> str:
    if statement.lines[0].is_too_long:
        return _("It is longer than %(most)s characters.") % {"most": LONGEST_TEXT}
    if statement.kind != Kind.WORDS:
        return _("There is no sheet above it. Begin with a name and its values, as in the example.")
    if any(token.text.endswith("+") for token in values_among(statement.tokens)):
        return _("A save goes on the sheet’s first line, as in 🛡️3+/4++. An ability is written “Name: text”.")
    return _(
        "It has no values. A weapon has its damage, as in “Knife 💥1”, "
        "and an ability is written “Name: text”."
    )


def _ability(name: str, text: str) -> tuple[Reminder, Ability | None]:
    """Words in quotes match no ready-made ability, so they stay a reminder."""
    if working := ready_made.described(unquoted(name), text) if text else ready_made.named(name):
        return Reminder(working.name, ready_made.what_it_does(working)), working
    return Reminder(unquoted(name), unquoted(text)), None


def _abilities(text: str) -> dict[Reminder, Ability | None]:
    """`Name: text`, or names with commas between them."""
    name, *rest = cut_at(":", text, 1)
    names = [name] if rest else cut_at(",;", name)
    abilities = dict(_ability(each, "".join(rest)) for each in names if unquoted(each))
    if not abilities:
        raise Unreadable(_("An ability is written “Name: text”."))
    return abilities


def _add_abilities(sheet: TypedSheet, text: str) -> None:
    of_class, held = words.after(words.CLASS_ABILITY, text), sheet.model.abilities
    plain = words.after(words.ABILITY, text)
    abilities = _abilities(next(each for each in (of_class, plain, text) if each is not None))
    reminders = list(abilities)
    if of_class and (sheet.class_ability is not None or reminders[1:]):
        raise Unreadable(_("A class has one ability."))
    if len(both := list(dict.fromkeys(held + reminders))) > MOST_ABILITIES:
        raise Unreadable(_("A sheet has room for %(most)s abilities.") % {"most": MOST_ABILITIES})
    sheet.model.abilities = both
    sheet.working |= {both.index(reminder): working for reminder, working in abilities.items() if working}
    if of_class:
        sheet.class_ability = both.index(reminders[0])


def _add_phrases(sheet: TypedSheet, phrases: list[str], *, as_character: bool) -> None:
    keywords = []
    for phrase in phrases:
        if class_name := words.after(words.CLASS, phrase):
            sheet.class_name = unquoted(class_name)
        elif ready_made.named(phrase):
            try:
                _add_abilities(sheet, phrase)
            except Unreadable as refusal:
                sheet.losses.append(Loss(phrase, str(refusal)))
        elif words.FIRES_EVERYTHING.fullmatch(phrase):
            sheet.fires_everything = True
        elif (keyword := words.after(words.KEYWORDS, phrase)) != "":
            keywords.append(keyword or phrase)
    if as_character and not sheet.class_name:
        _find_class(sheet, keywords)
    for keyword in keywords:
        if not is_quoted(keyword) and re.search(r"\d", keyword):
            why = _("“%(text)s” is kept as a keyword, and changes no value.") % {"text": brief(keyword)}
            sheet.losses.append(Loss(_("Keywords"), why))
    sheet.model.keywords = list(dict.fromkeys(comma_separated(",".join(map(unquoted, keywords)))))


def _find_class(sheet: TypedSheet, keywords: list[str]) -> None:
    """A character's class needs no label, after its name or among its keywords."""
    if (named := _CLASS_AFTER_A_NAME.fullmatch(sheet.model.name)) and words.class_named(named[2]):
        sheet.model.name, sheet.class_name = named[1].rstrip(" ,"), named[2]
    elif found := next(filter(words.class_named, keywords), None):
        sheet.class_name = unquoted(found)
        keywords.remove(found)


def _add_head(sheet: TypedSheet, more: list[str], *, has_gun: bool) -> list[str]:
    """Returns its phrases."""
    head = sheet.block.head
    text = ", ".join([head.text, *more])
    try:
        read = first_reading(
            text, tokens_of(text) if more else head.tokens, partial(read_head, has_gun=has_gun)
        )
    except Unreadable as refusal:
        sheet.fault, sheet.model.name = head.problem(str(refusal)), name_in(head.text, head.tokens)
        return []
    read.model.abilities = sheet.model.abilities
    sheet.model, sheet.losses = read.model, read.losses
    if not unquoted(read.model.name):
        sheet.fault = head.problem(_("A sheet’s first line begins with its name."))
    return read.phrases


def _sheet(block: Block, unread: list[Problem], *, as_character: bool, as_squad: bool) -> TypedSheet:
    sheet, weapons, more = TypedSheet(Model(""), block), list[TypedWeapon](), list[str]()
    for statement in block.rest:
        try:
            if as_squad and words.after(words.SQUAD, statement.text) is not None:
                raise Unreadable(_("Another squad begins here. Save one at a time."))
            if statement.kind == Kind.ABILITY or ready_made.named(statement.text):
                _add_abilities(sheet, statement.text)
            elif statement.kind == Kind.MORE or (as_character and words.class_named(statement.text)):
                if sum(map(len, more)) + len(statement.text) > LONGEST_TEXT:
                    raise Unreadable(_("The sheet has no room for it."))
                more.append(statement.text)
            elif statement.kind != Kind.WEAPON:
                raise Unreadable(_why_not_read(statement))
            elif len(weapons) == MOST_WEAPONS:
                raise Unreadable(_("A sheet has room for %(num)d weapons at most.") % {"num": MOST_WEAPONS})
            else:
                weapons.append(first_reading(statement.text, statement.tokens, read_weapon))
                sheet.weapon_lines.append(statement)
        except Unreadable as refusal:
            unread.append(statement.problem(str(refusal)))
    phrases = _add_head(sheet, more, has_gun=any(each.weapon.type == "ranged" for each in weapons))
    _add_phrases(sheet, phrases, as_character=as_character)
    sheet.model.name, sheet.model.weapons = unquoted(sheet.model.name), with_modes(weapons)
    sheet.losses += (loss for each in weapons for loss in each.losses)
    return sheet


def _titled(lines: list[Line]) -> tuple[list[Line], str]:
    """The other lines, and the name that a first line of `Squad: Name` gives."""
    if not lines or (title := words.after(words.SQUAD, lines[0].text)) is None:
        return lines, ""
    return [*(line._replace(apart=True) for line in lines[1:2]), *lines[2:]], unquoted(title)


def read_sheets(text: str, *, as_characters: bool = False, as_squad: bool = False) -> Typed:
    """In a squad only the first is a character. Raises `Refused` only if the text is past a limit."""
    lines, title = _titled(lines_of(text)) if as_squad else (lines_of(text), "")
    blocks, above = blocks_of(lines)
    naming = [_("A squad’s name is written “Squad: Name”.")] * (as_squad and not title)
    unread = [statement.problem(" ".join([_why_not_read(statement), *naming])) for statement in above]
    sheets = [
        _sheet(block, unread, as_character=not place if as_squad else as_characters, as_squad=as_squad)
        for place, block in enumerate(blocks)
    ]
    statements = [*above, *(each for block in blocks for each in (block.head, *block.rest))]
    return Typed(sheets, unread, any(each.keys - {COUNT} for each in statements), title)
