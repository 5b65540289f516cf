"""The console window that Drappello runs in on Windows. Elsewhere these do nothing."""

import ctypes
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

STANDARD_INPUT = -10
QUICK_EDIT, EXTENDED_FLAGS = 0x40, 0x80
CTRL_C = 0
# Longer than Windows waits.
CLOSING_SECONDS = 30

if sys.platform == "win32":
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.GetStdHandle.restype = wintypes.HANDLE

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
    def _on_event(event: int) -> bool:
        if event == CTRL_C:
            return False
        signal.raise_signal(signal.SIGTERM)
        # Windows ends the process as soon as this returns.
        time.sleep(CLOSING_SECONDS)
        return True


def terminate_on_close() -> None:
    """Makes closing the window a SIGTERM, after which Windows allows five seconds."""
    if sys.platform == "win32":
        _kernel.SetConsoleCtrlHandler(_on_event, True)


def set_title(title: str) -> None:
    if sys.platform == "win32":
        _kernel.SetConsoleTitleW(title)


@contextmanager
def clicks_ignored() -> Iterator[None]:
    """A click in the window starts a selection, and whoever prints next would wait until it ends."""
    if sys.platform == "win32":
        keyboard, mode = wintypes.HANDLE(_kernel.GetStdHandle(STANDARD_INPUT)), wintypes.DWORD()
        if _kernel.GetConsoleMode(keyboard, ctypes.byref(mode)):
            _kernel.SetConsoleMode(keyboard, mode.value & ~QUICK_EDIT | EXTENDED_FLAGS)
            try:
                yield
            finally:
                _kernel.SetConsoleMode(keyboard, mode)
            return
    yield
