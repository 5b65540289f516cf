"""Heavy work that somebody waits for, done in a process of its own.

In the web process it would keep the interpreter from every tap, and leave its memory behind. It is no job,
since the caller wants its result, and a caller that dies wants it stopped.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import django
from django.conf import settings
from django.db import connection
from django.utils import translation

T = TypeVar("T")

AT_ONCE = 3

_room = threading.BoundedSemaphore(AT_ONCE)


def run(function: Callable[..., T], /, *arguments: object, apart: bool) -> T:
    """Returns or raises what the function does, in the active language. All of that must pickle.

    A process takes a second to start, so only large work is worth doing `apart`. Work in a transaction never
    is: another process would not see its rows.
    """
    if not apart or connection.in_atomic_block:
        return function(*arguments)
    connection.close()
    with _room, _start() as child:
        assert child.stdin
        assert child.stdout
        try:
            pickle.dump((translation.get_language(), function, arguments), child.stdin)
            child.stdin.flush()
            result: T
            result, errors = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            child.kill()
            with suppress(OSError):
                child.stdin.close()
            raise ChildProcessError(f"{function} ended with status {child.wait()}") from None
    for error, cause in pairwise(errors):
        error.__cause__ = cause
    if errors:
        raise errors[0]
    return result


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # `-m` imports from the working folder, which must hold this code and not the user's files.
        cwd=Path(__file__).resolve().parent.parent,
        env=os.environ | {"DRAPPELLO_DATA": str(settings.DATA_DIR)},
    )


def _with_causes(error: BaseException | None) -> list[BaseException]:
    """Pickling drops an error's cause, by which a full disk is told from other failures."""
    if error is None:
        return []
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note("".join(traceback.format_tb(error.__traceback__)))
    return [copy, *_with_causes(error.__cause__ or error.__context__)]


def _end_with_the_caller(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def _serve() -> None:
    # The pipes move aside, so that nothing the work prints can touch them.
    from_caller, to_caller = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    django.setup()
    language, function, arguments = pickle.load(from_caller)
    threading.Thread(target=_end_with_the_caller, args=[from_caller.fileno()], daemon=True).start()
    translation.activate(language)
    # A full collection may fall inside a transaction, and need not walk all that has been loaded.
    gc.freeze()
    result, errors = None, []
    try:
        result = function(*arguments)
    except Exception as error:
        errors = _with_causes(error)
    connection.close()
    pickle.dump((result, errors), to_caller)
    to_caller.flush()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, EOFError, BrokenPipeError):
        _serve()
