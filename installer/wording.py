"""What the installer says besides NSIS's own words. The Italian comes from the project's catalogue."""

import gettext
from pathlib import Path

LOCALE_DIR = Path(__file__).resolve().parent.parent / "drappello/locale"
NSIS_LANGUAGES = {"it": "ITALIAN", "en": "ENGLISH"}


def _words(language: str) -> dict[str, str]:
    _ = gettext.translation("django", LOCALE_DIR, [language], fallback=language == "en").gettext
    return {
        "LanguageCode": language,
        "Welcome": _(
            "This installs Drappello for you alone. It needs no administrator and no internet. "
            "If Drappello is already here, it is updated, and your campaigns stay."
        ),
        "Finished": _(
            "Start Drappello from its icon on the desktop. To stop it, close its black window. "
            "If Windows asks about the firewall, allow Python on private networks, so that phones can join."
        ),
        "StillRunning": _("Drappello is running. Close its black window, then try again."),
        "DataStays": _("This removes the program. Your campaigns and their backups stay on this computer."),
        "OldWindows": _("Drappello needs Windows 10 or later."),
        "Commands": _("Drappello commands"),
    }


def language_strings() -> str:
    """The words as lines of an NSIS script."""
    return "".join(
        f'LangString {name} ${{LANG_{nsis_name}}} "{_escaped(text)}"\n'
        for language, nsis_name in NSIS_LANGUAGES.items()
        for name, text in _words(language).items()
    )


def _escaped(text: str) -> str:
    return text.replace("$", "$$").replace('"', '$\\"')
