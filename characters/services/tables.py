from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from characters.models import Kind, Table, TableRow
from common.deletion import delete_unused
from common.refusals import Refused
from engine.names import free_name
from engine.rules import modifications, prestige, scars

STANDARD_RULES: dict[str, tuple[str, ...]] = {
    Kind.MODIFICATION: (
        modifications.BALANCED,
        modifications.BRUTAL,
        modifications.PIERCING,
        modifications.MASTERY,
        modifications.HEIRLOOM,
        modifications.PRECISE,
    ),
    Kind.SCAR: (
        scars.CRIPPLED,
        scars.BATTLE_WEARY,
        scars.FATIGUED,
        scars.DISGRACED,
        scars.SHAMED,
        scars.DEEP_SCARS,
    ),
    Kind.PRESTIGE: (prestige.BLOODED, prestige.HARDENED, prestige.HEROIC, prestige.LEGENDARY),
}


def standard_table(kind: str) -> Table:
    if table := Table.objects.filter(kind=kind, standard=True).first():
        return table
    with transaction.atomic():
        table, created = Table.objects.get_or_create(kind=kind, standard=True)
        if created:
            rules = enumerate(STANDARD_RULES[kind], start=1)
            TableRow.objects.bulk_create(TableRow(table=table, face=face, rule=rule) for face, rule in rules)
    return table


def tables_of(owner: User | None, kind: str) -> QuerySet[Table]:
    """The standard table, then the owner's own."""
    return Table.objects.filter(Q(pk=standard_table(kind).pk) | Q(owner=owner, kind=kind))


@transaction.atomic
def copy_table(table: Table, owner: User) -> Table:
    name = free_name(str(table), [str(table), *Table(owner=owner).names_in_library()])
    copy = Table.objects.create(owner=owner, kind=table.kind, name=name)
    rows: Sequence[TableRow] = list(table.rows.all())
    for row in rows:
        row.pk, row.table = None, copy
    TableRow.objects.bulk_create(rows)
    return copy


@transaction.atomic
def rename_table(table: Table, name: str, revision: int) -> None:
    table.name = name
    table.save_over(revision)


@transaction.atomic
def save_row(row: TableRow, revision: int) -> None:
    """Saves a row. `revision` is the table's."""
    table = row.table
    table.save_over(revision)
    others = table.rows.exclude(pk=row.pk)
    # A die may give one result on several faces, but prestige is earned once each, in order.
    if table.kind == Kind.PRESTIGE and any(other.identity == row.identity for other in others):
        raise Refused(_("This table already has %(award)s.") % {"award": row.name})
    row.save()


def delete_table(table: Table) -> None:
    delete_unused(table, _("“%(name)s” cannot be deleted while a campaign uses it.") % {"name": table})
