"""The `drappello` command.

A management command in one of the project's apps is a product command: it is listed in the help, its `help`
is translated, and the database is migrated before it runs unless it sets `migrate_first = False`.
"""

import io
import os
import sys
import traceback
from contextlib import ExitStack, suppress
from importlib.metadata import version
from typing import NoReturn

import django
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError, connections
from django.utils.translation import gettext as _

from drappello.database import migrate, ready_to_migrate
from drappello.environment import translate
from drappello.locks import running_a_command
from drappello.outages import outage_behind

DJANGO_OPTIONS = {
    "--force-color",
    "--no-color",
    "--pythonpath",
    "--settings",
    "--traceback",
    "--verbosity",
    "--version",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "drappello.settings")
    for stream in (sys.stdout, sys.stderr):
        # A Windows code page lacks some of our characters, and any name may hold others.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    try:
        django.setup()
        try:
            _dispatch(sys.argv[1:])
        finally:
            # The last connection to close folds SQLite's log into the database.
            connections.close_all()
    except CommandError as error:
        _fail(str(error), error.returncode)
    except (ImproperlyConfigured, OSError) as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:
        if not _has_own_window():
            raise
        traceback.print_exc()
        _exit(1)


def _dispatch(arguments: list[str]) -> None:
    if arguments in (["-h"], ["--help"], ["help"]):
        sys.stdout.write(_overview())
        return
    if arguments == ["--version"]:
        sys.stdout.write(version("drappello") + "\n")
        return
    if not arguments or arguments[0].startswith("-"):
        arguments = ["serve", *arguments]
    name, *rest = arguments
    app = get_commands().get(name)
    if app in settings.PROJECT_APPS:
        _run(str(app), name, rest)
    elif name == "migrate":
        with ready_to_migrate():
            execute_from_command_line(["drappello", *arguments])
    elif app or name == "help":
        execute_from_command_line(["drappello", *arguments])
    else:
        raise CommandError(_("There is no command “%(name)s”. Try: drappello --help") % {"name": name})


def _run(app: str, name: str, arguments: list[str]) -> None:
    command = load_command_class(app, name)
    command.help = _(command.help)
    command.suppressed_base_arguments = DJANGO_OPTIONS
    # Unlike run_from_argv's, this parser raises CommandError rather than printing its usage.
    options = vars(command.create_parser("drappello", name).parse_args(arguments))
    with ExitStack() as stack:
        if getattr(command, "migrate_first", True):
            stack.enter_context(running_a_command())
            migrate()
        try:
            command.execute(*options.pop("args", ()), **options)
        except (CommandError, DatabaseError, OSError) as error:
            if outage := outage_behind(error):
                raise CommandError(outage.message) from error
            raise


def _overview() -> str:
    lines = [_("Usage: drappello [COMMAND] [--help]. With no command, it runs serve."), ""]
    for name, app in sorted(get_commands().items()):
        if app in settings.PROJECT_APPS:
            lines.append(f"  {name:<16}{_(load_command_class(app, name).help)}")
    return "\n".join([*lines, ""])


def _fail(message: str, status: int = 1) -> NoReturn:
    sys.stderr.write(
        f"drappello: {' '.join(map(str.strip, message.removeprefix('Error: ').strip().splitlines()))}\n"
    )
    _exit(status)


def _has_own_window() -> bool:
    return sys.argv[1:2] == ["launch"] and sys.stdin is not None and sys.stdin.isatty()


def _exit(status: int) -> NoReturn:
    """A shortcut's window would close with the process, and take the reason with it."""
    if _has_own_window():
        # Django's own gettext cannot work when the failure is in the settings.
        gettext = _ if apps.ready else translate
        sys.stderr.write("\n" + gettext("Press Enter to close this window.") + "\n")
        with suppress(KeyboardInterrupt):
            sys.stdin.readline()
    sys.exit(status)
