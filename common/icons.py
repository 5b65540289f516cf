"""Icons, and the format's five symbols. The build turns both into masks, so no device draws its own."""

import re
from pathlib import Path

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

# Each has its drawing in this folder.
SIGNS = {"🩸": "wounds", "🗡": "melee", "🎯": "aim", "🛡": "save", "💥": "damage"}
SIGNS_FOLDER = Path(__file__).with_name("signs")
_SIGN = re.compile(f"([{''.join(SIGNS)}])\ufe0f?")


def icon(name: str, label: object = "") -> SafeString:
    """One of the icons listed in pyproject.toml. Without a label it is only an ornament."""
    if label:
        return format_html('<i class="icon i-{0}" role="img" aria-label="{1}" title="{1}"></i>', name, label)
    return format_html('<i class="icon i-{}"></i>', name)


def signs(text: object) -> SafeString:
    """The text with its symbols drawn. Each keeps its character, to be copied or read aloud."""
    escaped = conditional_escape(str(text))
    return mark_safe(
        _SIGN.sub(lambda sign: f'<i class="icon sign i-{SIGNS[sign[1]]}">{sign[0]}</i>', escaped)
    )
