"""Signed-in browsers, as a release left them: its secret key, and a session for each user."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import User


def gather():
    sessions = []
    for user in User.objects.all():
        (client := Client()).force_login(user)
        key = client.session.session_key
        data = Session.objects.get(pk=key).session_data
        sessions.append({"user": user.pk, "name": user.name, "key": key, "data": data})
    return {"secret_key": settings.SECRET_KEY, "cookie": settings.SESSION_COOKIE_NAME, "sessions": sessions}


def lay_out(stored, database):
    """Beside that release's database, before any later release has seen it."""
    (database.parent / "secret-key").write_text(stored["secret_key"])
    with closing(sqlite3.connect(database)) as connection, connection:
        rows = [(one["key"], one["data"]) for one in stored["sessions"]]
        connection.executemany("INSERT INTO django_session VALUES (?, ?, datetime('now', '+1 day'))", rows)
