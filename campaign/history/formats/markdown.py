"""The history in Markdown. Of what people wrote, only the long texts are markup."""

from base64 import b64encode
from collections.abc import Iterable, Iterator

from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from campaign.history.careers import Standing
from campaign.history.chronicle import Chronicle, Progress, StageStory
from campaign.history.formats import wording
from campaign.party.roster import entry
from campaign.story.journal import Entry
from common import prose
from common.escaping import fragment, text
from engine.views.units import WeaponView
from rulebook.abilities import ability_in_full
from rulebook.armament import counted_name
from rulebook.names import tag_name
from rulebook.stat_line import stat_line


def _heading(level: int, title: object) -> str:
    return f"{'#' * level} {text(title)}"


def _list(items: Iterable[object]) -> str:
    return "\n".join(f"- {text(item)}" for item in items)


def _section(title: str, items: list[str]) -> list[str]:
    return [_heading(4, title), _list(items)] if items else []


def _weapon(weapon: WeaponView) -> str:
    reach = f'{weapon.range.value}"' if weapon.range else _("melee")
    blow = f"{'🎯' if weapon.range else '🗡️'}{weapon.skill.value}+ {_('Str')} {weapon.strength.value}"
    values = f"{reach} · {weapon.attacks.value}× {blow} 💥{weapon.damage.value} +{weapon.ap.value} AP"
    return " · ".join([f"{counted_name(weapon)}: {values}", *map(tag_name, weapon.tags)])


def _character(career: Standing) -> Iterator[str]:
    values = entry(career.slot).values
    yield _heading(3, f"{career.slot} ({wording.notes(career.slot)})")
    yield text(stat_line((value, number.value) for value, number in values.line()))
    spare = (f"{award} ({award.chosen})" for award in career.slot.character.awards.all() if award.spare)
    abilities = (f"{one.name}: {ability_in_full(one)}" for one in career.slot.character.abilities)
    yield text(", ".join(values.keywords))
    yield _list([*map(_weapon, values.weapons), *abilities, *map(tag_name, values.tags), *spare])
    yield text(" · ".join(f"{title}: {figure}" for title, figure in career.figures))
    yield text(career.rank) if career.rank.level else ""
    yield from map(_account, prose.blocks(career.slot.character.biography))
    for title, items in wording.career(career):
        yield from _section(title, items)


def _inline(block: prose.Block) -> Iterator[str]:
    address = ""
    for token in block.inline:
        if token.type == "link_open":
            address = str(token.attrs["href"])
            yield "["
        elif token.type == "link_close":
            yield f"](<{address}>)"
        elif token.type in ("softbreak", "hardbreak"):
            yield " " if block.kind == "heading" else "  \n"
        else:
            yield token.markup if token.nesting else fragment(token.content)


def _account(block: prose.Block) -> str:
    """Written out afresh, since another reader would obey the HTML and pictures that were typed."""
    slot = "    " * (block.depth - 1) + block.marker.ljust(3) + " " if block.depth else ""
    opening = {"heading": "#### ", "rule": "***"}.get(block.kind, "")
    return f"{'> ' * block.quoted}{slot}{opening}{''.join(_inline(block))}"


def _entry(entry: Entry, level: int) -> Iterator[str]:
    yield _heading(level, wording.entry_title(entry))
    yield f"![][{entry.picture}]" if entry.picture else ""
    yield from map(_account, prose.blocks(entry.text))


def _stage(told: StageStory) -> Iterator[str]:
    stage = told.stage
    yield _heading(3, stage)
    yield f"**{text(told.result)}** · {localdate(stage.started_at):%Y-%m-%d} {text(told.ending)}".strip()
    yield text(told.played_with)
    yield text(wording.points(told))
    yield from map(_account, prose.blocks(stage.briefing))
    for one in told.entries:
        yield from _entry(one, 4)
    if stage.account:
        yield _heading(4, _("The master’s account"))
        yield from map(_account, prose.blocks(stage.account))
    for title, items in wording.outcomes(told):
        yield from _section(title, items)
    turns = [
        _("Round %(round)s: %(event)s") % {"round": number, "event": moment.text}
        for number, moments in told.turning_points
        for moment in moments
    ]
    yield from _section(_("Turning points"), turns)
    yield from _section(_("The whole log"), [line.text for line in told.lines()])


def _blocks(book: Chronicle, progress: Progress) -> Iterator[str]:
    yield _heading(1, book.campaign.name)
    yield text(wording.score(book))
    for one in book.opening:
        yield from _entry(one, 2)
    yield _heading(2, _("The party"))
    for career in book.careers:
        yield from _character(career)
    chapter = 0
    for told in book.paced(progress):
        if told.before.chapter != chapter:
            chapter = told.before.chapter
            yield from _entry(book.chapter(chapter), 2)
        yield from _stage(told)
    if book.dice:
        yield _heading(2, _("The dice"))
        yield _list(f"{plot.title}: {plot.summary}" for plot in book.dice)
    # At the very end, where they do not get in the way of whoever edits the text.
    yield from (
        f"[{tag}]: data:image/jpeg;base64,{b64encode(jpeg).decode()}" for tag, jpeg in book.pictures.items()
    )


def write(book: Chronicle, progress: Progress) -> bytes:
    return ("\n\n".join(filter(None, _blocks(book, progress))) + "\n").encode()
