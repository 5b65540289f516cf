"""What a preview offers: a sheet for each kind of model in each unit, with repeats left out."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from characters.models.bases import BaseWeapon, comma_separated
from common.refusals import Refused
from engine.data.commands import Role
from engine.data.sheet import Sheet, Stats
from engine.data.stats import SHEET_VALUES, SheetValue
from engine.names import free_name
from engine.views.units import Values, view_sheet
from missions.importing.fitting import Fitter
from missions.importing.units import Loss, Model, Reading, Unit
from missions.models import EnemyWeapon
from rulebook.stat_line import stat_line

# A form posts a thousand fields at most, and an offer may have two.
MOST_OFFERS = 450

Fit = Callable[[Fitter, Model], Model]


class Offer(Struct):
    number: int
    model: Model
    losses: list[Loss]

    @property
    def _numbers(self) -> list[tuple[SheetValue, int]]:
        return [(value, self.model[value.stat] or value.usual) for value in SHEET_VALUES]

    def columns(self) -> dict[str, int]:
        return {value.column: number for value, number in self._numbers}

    @property
    def stat_line(self) -> str:
        return stat_line(self._numbers)

    def weapons(self, kind: type[BaseWeapon]) -> list[Any]:
        return [
            kind(
                number=number,
                name=weapon.name,
                range=weapon.range or 0,
                attacks=weapon.attacks or "1",
                damage=weapon.damage or "1",
                ap=weapon.ap or 0,
                strength=weapon.strength,
                skill=weapon.skill,
                abilities=", ".join(weapon.abilities),
            )
            for number, weapon in enumerate(self.model.weapons, start=1)
        ]

    @property
    def sheet(self) -> Sheet:
        model = self.model
        return Sheet(
            key="offer",
            name=model.name,
            stats=Stats(**{value.stat.value: number for value, number in self._numbers}),
            weapons=tuple(weapon.to_engine() for weapon in self.weapons(EnemyWeapon)),
            class_=model.class_id or "",
            keywords=comma_separated(", ".join(model.keywords)),
            models=model.count,
        )

    @property
    def values(self) -> Values:
        return view_sheet(replace(self.sheet, class_=""), Role.ENEMY)


class Group(Struct):
    """The offers of one unit. `kinds` also counts those that an earlier unit has offered."""

    name: str
    kinds: int
    offers: list[Offer]
    losses: list[Loss]


class Preview(Struct):
    groups: list[Group]
    losses: list[Loss]

    @property
    def offers(self) -> list[Offer]:
        return [offer for group in self.groups for offer in group.offers]


def _kinds(unit: Unit) -> list[Model]:
    kinds: dict[bytes, Model] = {}
    for model in unit.models:
        name = unit.name if len(unit.models) == 1 else model.name
        kind = replace(model, name=name, count=0)
        kinds.setdefault(msgspec.json.encode(kind), kind).count += model.count
    return list(kinds.values())


def preview(reading: Reading, fit: Fit) -> Preview:
    groups, offered = [], set[bytes]()
    names = set[str]()
    for unit in reading.units:
        kinds = _kinds(unit)
        group = Group(unit.name, len(kinds), [], unit.losses)
        for kind in kinds:
            fitter = Fitter()
            model = fit(fitter, kind)
            if (content := msgspec.json.encode(model)) not in offered:
                model.name = free_name(model.name, names)
                group.offers.append(Offer(len(offered), model, list(dict.fromkeys(fitter.losses))))
                offered.add(content)
                names.add(model.name)
            if len(offered) > MOST_OFFERS:
                why = _("The file has more than %(most)s different sheets. Split it.")
                raise Refused(why % {"most": MOST_OFFERS})
        groups.append(group)
    return Preview(groups, reading.losses)
