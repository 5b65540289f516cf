"""Looking into SQLite files, and spoiling them."""

import sqlite3
from contextlib import closing


def ask(path, query):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(query).fetchall()


def spoil_a_table(path, table):
    """Overwrites its first page. Nothing may have the file open."""
    [(page,)] = ask(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(size,)] = ask(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def mark_as_newer(path):
    ask(path, "INSERT INTO django_migrations (app, name, applied) VALUES ('drappello', '9999_later', '')")
