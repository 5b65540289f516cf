"""The texts that modules come from. One that is in no family is listed after them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from engine.core.modules import MODULES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Family(NamedTuple):
    key: str
    name: StrOrPromise
    modules: tuple[str, ...]


_FAMILIES = (
    Family("allocation", _("Wound allocation"), ("nearest_first", "spread")),
    Family("open", "Open 40k", ("height_sight", "open_movement", "open_assault", "open_missions")),
    Family("dropzone", "Dropzone", ("terrain_classes", "buildings", "reserves", "battlegroups")),
)


def families() -> list[Family]:
    others = tuple(id_ for id_ in MODULES if all(id_ not in family.modules for family in _FAMILIES))
    return [family for family in (*_FAMILIES, Family("others", _("Other modules"), others)) if family.modules]
