"""The rules on one printed page, from one TOML file for each language."""

import tomllib
from functools import cache
from pathlib import Path

from django.utils.translation import override

from common.paper import Pdf, typeset

HERE = Path(__file__).parent


@cache
def print_summary(language: str) -> Pdf:
    words = tomllib.loads((HERE / f"summary.{language}.toml").read_text(encoding="utf-8"))
    with override(language):
        return typeset(HERE / "summary.typ", words)
