import pytest
from django.urls import reverse

from characters.archive import table_record
from characters.models import Kind, Table
from characters.services.awards import already_has, grant
from characters.services.tables import copy_table, standard_table
from engine.data.effects import Change, FightFirst, Reroll, Rerolled
from engine.data.stats import Stat
from engine.views.units import view_sheet
from tests.stratagems.library import fields_of, rows, submit


def row_url(table, face=1):
    return reverse("characters:edit_row", args=[table.pk, face])


def own(stat="move", amount="2", label="Limp"):
    effect = {"type": "change", "stat": stat, "how": "worse", "amount": amount}
    return {"rule": "effects", "label": label} | rows("effects", effect)


def test_a_standard_table_is_made_once_and_cannot_be_changed(master):
    table = standard_table(Kind.SCAR)

    assert standard_table(Kind.SCAR) == table
    assert master.post(row_url(table), own()).status_code == 404
    assert master.post(reverse("characters:delete_table", args=[table.pk])).status_code == 404


def test_a_copy_is_the_masters_and_has_the_same_rows(master, owner):
    standard = standard_table(Kind.PRESTIGE)

    master.post(reverse("characters:copy_table", args=[standard.pk]))

    assert table_record(Table.objects.get(owner=owner)).rows == table_record(standard).rows


def test_changing_a_row_never_rewrites_what_was_earned(master, things, party):
    submit(master, row_url(things.table), own())
    grant(party[0], things.table.rows.first(), source="a")

    submit(master, row_url(things.table), own(amount="4"))
    assert things.table.rows.first().engine_effects == (Change(Stat.MOVE, -4),)
    assert already_has(party[0], things.table.rows.first())
    master.post(reverse("characters:delete_table", args=[things.table.pk]))

    move = view_sheet(party[0].to_engine("pg")).move
    assert (move.value, move.modifiers[0].label) == (3, "Limp")


@pytest.mark.parametrize(
    ("kind", "effect", "stored"),
    [
        (
            Kind.MODIFICATION,
            {"type": "reroll", "roll": "hit", "which": "ones"},
            Reroll(Rerolled.HIT, ones_only=True),
        ),
        (Kind.PRESTIGE, {"type": "fight_first"}, FightFirst()),
    ],
)
def test_a_row_may_do_what_an_ability_does(master, owner, kind, effect, stored):
    table = copy_table(standard_table(kind), owner)
    submit(master, row_url(table), own() | rows("effects", effect))
    assert table.rows.first().engine_effects == (stored,)


def test_going_back_to_a_built_in_rule_drops_the_masters_words(master, things):
    submit(master, row_url(things.table), own())

    submit(master, row_url(things.table), {"rule": "crippled"})

    assert table_record(things.table).rows == table_record(standard_table(Kind.SCAR)).rows


@pytest.mark.parametrize(
    ("kind", "answers"),
    [
        (Kind.SCAR, own(label="")),
        (Kind.SCAR, {"rule": "mastery"}),
        (Kind.SCAR, own() | rows("effects", {"type": "reinforce", "count": "1"})),
        (Kind.MODIFICATION, own("toughness")),
        (Kind.MODIFICATION, own() | rows("effects", {"type": "reroll", "roll": "save", "which": "ones"})),
        (Kind.MODIFICATION, own() | rows("effects", {"type": "fight_first"})),
        (Kind.PRESTIGE, {"rule": "heroic"}),
    ],
)
def test_a_row_that_would_not_work_is_refused(master, owner, kind, answers):
    table = copy_table(standard_table(kind), owner)

    assert "errorlist" in submit(master, row_url(table), answers).text
    assert table_record(table).rows == table_record(standard_table(kind)).rows


def test_a_stale_row_is_refused(master, things):
    old = fields_of(master.get(row_url(things.table)).text)
    submit(master, row_url(things.table), own())

    assert "changed somewhere else" in master.post(row_url(things.table), old).text
    assert things.table.rows.first().label == "Limp"
