import pytest

from characters.models import Kind
from characters.services.tables import standard_table
from characters.starter import create_party
from tests.stratagems.library import _in_english, master, owner, things  # noqa: F401


@pytest.fixture
def party(owner):  # noqa: F811
    return create_party(owner)


@pytest.fixture
def row(db):
    def find(rule):
        return next(row for kind in Kind for row in standard_table(kind).rows.all() if row.rule == rule)

    return find
