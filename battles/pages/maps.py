"""The set-up map on a battle's pages."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language, override

from engine.views.battle import BattleView
from missions.boards.data import decode
from missions.boards.drawing import draw


class Maps(NamedTuple):
    """The set-up map as safe SVG. Only a master gets the `secret` one."""

    public: str
    secret: str

    @property
    def id(self) -> str:
        """It changes with the drawing, so a page that holds this one need not be sent it again."""
        return f"map-{zlib.crc32((self.public + self.secret).encode()):x}"


@lru_cache(maxsize=32)
def _drawn(board: str, language: str, markers: tuple[str, ...], *, secrets: bool) -> str:
    """Every screen asks for it again after every tap."""
    with override(language):
        return draw(decode(board), secrets=secrets, revealed=markers)


def maps(board: str, view: BattleView) -> Maps | None:
    if not board:
        return None
    drawing = board, get_language(), tuple(marker.who.key for marker in view.markers)
    return Maps(_drawn(*drawing, secrets=False), _drawn(*drawing, secrets=True) if view.master else "")
