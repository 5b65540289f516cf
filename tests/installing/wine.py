"""A Windows computer as far as Wine can be one, whose user has a space and an accent in their name."""

import os
import re
import subprocess
from pathlib import PureWindowsPath

from tests.support.server import OWN_VARIABLES
from tests.support.waiting import eventually

USER = "Niccolò Rossi"
OVERRIDES = [
    # Wine would offer to download these, and would add the shortcuts to this computer's own menus.
    "mscoree,mshtml,winemenubuilder.exe=",
    # Wine 8's C library lacks functions that numpy calls, and its WMI crashes Python's `platform`.
    "ucrtbase=n,b",
    "_wmi.pyd=",
    # Wine has these and a new Windows has not, so only the installer's copies may be used.
    "vcruntime140,vcruntime140_1,msvcp140=n",
]


class Program(subprocess.Popen):
    """Python under Wine cannot print to a file, and Wine's services keep a pipe from ever ending."""

    def __init__(self, command, **options):
        super().__init__(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
        )
        os.set_blocking(self.stdout.fileno(), False)
        self._read = b""

    @property
    def printed(self):
        self._read += self.stdout.read() or b""
        return self._read.decode("cp1252", "replace")

    def finish(self, timeout=300):
        def ended():
            self._read += self.stdout.read() or b""
            return self.poll() is not None

        eventually(ended, timeout)
        return self.returncode


class Wine:
    def __init__(self, folder):
        self.folder = folder
        self.drive = folder / "prefix/drive_c"
        self.home = self.drive / "users" / USER
        hidden = (*OWN_VARIABLES, "PYTHON", "DISPLAY", "WAYLAND", "BROWSER", "XDG_", "WINE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(hidden)} | {
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(OVERRIDES),
        }

    def boot(self):
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        self._add_bcryptprimitives()
        browser = self.folder / "xdg-open"
        browser.write_text('#!/bin/sh\necho "$1" >> "$(dirname "$0")/opened"\n')
        browser.chmod(0o755)
        (self.folder / "opened").touch()

    def _add_bcryptprimitives(self):
        """typst takes its random bytes from this library, which Wine 8 lacks."""
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            exports = self.folder / "exports.def"
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            subprocess.run(
                ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, exports], check=True
            )

    def shut_down(self):
        """Ends the programs of this prefix, and of no other."""
        subprocess.run(["wineserver", "--kill"], env=self.env, check=False)

    @property
    def opened(self):
        """The addresses that have been given to the browser."""
        return (self.folder / "opened").read_text().split()

    def path(self, file):
        return str(PureWindowsPath("C:/", file.relative_to(self.drive)))

    def start(self, *command):
        return Program(["wine", *map(str, command)], env=self.env, cwd=self.folder)

    def run(self, *command, status=0):
        program = self.start(*command)
        assert program.finish() == status, program.printed
        return program.printed

    def shortcut(self, file):
        """The command line in a shortcut."""
        content = file.read_bytes()
        [program] = re.findall(rb"C:\\[^\0]+\.exe(?=\0)", content)
        # Its other strings are in UTF-16, each after its length.
        start = content.index("-m ".encode("utf-16-le"))
        length = int.from_bytes(content[start - 2 : start], "little")
        arguments = content[start : start + 2 * length].decode("utf-16-le").rstrip("\0")
        return [program.decode("cp1252"), *arguments.split()]
