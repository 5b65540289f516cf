"""Building the starter campaign would be half of the tests' time, so each process does it once."""

import pickle
from functools import wraps

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils.translation import get_language

from battles import dice

USERS = "accounts_user"


def _models():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.app_label in settings.PROJECT_APPS}


def _rows(cursor):
    return {
        table: rows for table in _models() if (rows := cursor.execute(f"SELECT * FROM {table}").fetchall())
    }


def prebuilt(build):
    """On a database with only users in it, a repeated call inserts the rows that the first made."""
    made = {}

    @wraps(build)
    def build_once(*args, **options):
        with connection.cursor() as cursor:
            before = _rows(cursor)
            if before.keys() - {USERS}:
                return build(*args, **options)
            users = tuple(row[0] for row in before.get(USERS, ()))
            key = (repr((args, options)), users, get_language(), dice.chance.getstate())
            if key not in made:
                built = build(*args, **options)
                rows = _rows(cursor)
                rows[USERS] = [row for row in rows.get(USERS, []) if row[0] not in users]
                made[key] = rows, pickle.dumps(built), dice.chance.getstate()
                return built
            rows, built, chance = made[key]
            with transaction.atomic():
                for table, values in rows.items():
                    if values:
                        marks = ", ".join(["%s"] * len(values[0]))
                        cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", values)
                for statement in connection.ops.sequence_reset_sql(no_style(), map(_models().get, rows)):
                    cursor.execute(statement)
            dice.chance.setstate(chance)
            return pickle.loads(built)

    return build_once
