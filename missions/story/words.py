"""A prize in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import asdict

from characters.models import Kind, Table, TableRow, Weapon
from engine import formats
from missions.notation.writing import weapon_line
from missions.story.data import EarnedBy, Prize, PrizeKind
from rulebook.abilities import ability_in_full

KINDS = {
    PrizeKind.WEAPON: gettext_lazy("A weapon"),
    PrizeKind.MODIFICATION: gettext_lazy("A modification"),
    PrizeKind.ABILITY: gettext_lazy("An ability"),
    PrizeKind.HANDOUT: gettext_lazy("A handout"),
    PrizeKind.HEALING: gettext_lazy("A scar healed"),
}
EARNED_BY = {
    EarnedBy.WINNING: gettext_lazy("If we win"),
    EarnedBy.LOSING: gettext_lazy("If we lose"),
    EarnedBy.PLAYING: gettext_lazy("Win or lose"),
    EarnedBy.CRATE: gettext_lazy("In a crate, in place of the die"),
}


def row_of(prize: Prize) -> TableRow:
    """A modification's row, under the prize's own name if it has one."""
    assert prize.row is not None
    return TableRow(
        table=Table(kind=Kind.MODIFICATION),
        rule=prize.row.rule,
        label=prize.name or prize.row.label,
        text=prize.row.text,
        effects=formats.stored(prize.row.effects) if prize.row.effects else [],
    )


def name_of(prize: Prize) -> str:
    return row_of(prize).name if prize.row else prize.name


def what_it_does(prize: Prize) -> str:
    if prize.weapon:
        return weapon_line(Weapon(**asdict(prize.weapon)), prize.weapon.count, str)
    if prize.row:
        return row_of(prize).description
    if prize.ability:
        return ability_in_full(prize.ability)
    return _("It heals one scar of one character.") if prize.kind == PrizeKind.HEALING else ""


def how_it_is_earned(prize: Prize) -> str:
    if not prize.crate:
        return str(EARNED_BY[prize.earned_by])
    crate = _("In crate %(number)s") % {"number": prize.crate}
    return f"{crate}, {prize.place}" if prize.place else crate
