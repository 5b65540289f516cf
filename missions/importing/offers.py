"""What a preview offers: a sheet for each kind of model in each unit, with repeats left out."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from characters.models.bases import BaseWeapon, comma_separated
from common.refusals import Refused
from engine.data.abilities import Ability
from engine.data.commands import Role
from engine.data.effects import Forbid
from engine.data.sheet import Sheet, Stats
from engine.data.stats import SHEET_VALUES, Activity, SheetValue
from engine.names import NAME_LENGTH, folded, free_name
from engine.views.units import Values, view_sheet
from missions.importing.fitting import Fitter
from missions.importing.gaps import Gap
from missions.importing.squads import kinds_in
from missions.importing.units import COUNT, Loss, Model, Reading
from missions.models import EnemyWeapon
from rulebook.stat_line import grouped, written

MOST_OFFERS = 450
# Within what a form may post: two for an offer, and one for each cell to fill in.
MOST_FIELDS = 2900

Fit = Callable[[Fitter, Model], Model]


def immobility() -> Ability:
    """What stands for a Movement of 0, which no sheet holds."""
    return Ability(_("Immobile"), effects=(Forbid(Activity.MOVE),))


class Offer(Struct):
    """It cannot be saved while it has `gaps`."""

    number: int
    model: Model
    losses: list[Loss]
    gaps: list[Gap] = []
    immobile: bool = False
    is_character: bool = False
    # The unit that it is a part of, to tell it from a namesake.
    unit: str = ""

    @property
    def _numbers(self) -> list[tuple[SheetValue, int]]:
        return [(value, self.model[value.stat] or value.usual) for value in SHEET_VALUES]

    @property
    def _abilities(self) -> tuple[Ability, ...]:
        abilities = [Ability(each.name, each.text) for each in self.model.abilities]
        if self.immobile:
            abilities.append(immobility())
        return tuple(abilities)

    @property
    def name_with_unit(self) -> str:
        room = NAME_LENGTH - len(f"{self.model.name} ()")
        unit = self.unit[:room].rstrip() if room > 0 else ""
        return f"{self.model.name} ({unit})" if unit else self.model.name

    def columns(self) -> dict[str, Any]:
        """What enemy profiles and characters both store."""
        numbers = {value.column: number for value, number in self._numbers}
        return {**numbers, "keywords": ", ".join(self.model.keywords), "abilities": self._abilities}

    @property
    def models(self) -> int:
        """0 while it is to be filled in."""
        return 0 if any(gap.key == COUNT and gap.weapon is None for gap in self.gaps) else self.model.count

    @property
    def stat_line(self) -> str:
        parts = (
            (value, value.sign + (written(number, value.unit) if (number := self.model[value.stat]) else "?"))
            for value in SHEET_VALUES
            if not value.is_absent(self.model[value.stat] or 0)
        )
        return " ".join(map("/".join, grouped(parts)))

    @property
    def weapon_names(self) -> list[str]:
        totals = ((weapon.name, self.model.total_of(weapon)) for weapon in self.model.weapons)
        return [name if total == self.model.count else f"{total}× {name}" for name, total in totals]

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
                count=0 if (total := self.model.total_of(weapon)) == self.model.count else total,
                mode_of=weapon.mode_of,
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
            models=self.models or 1,
            abilities=self._abilities,
            fires_everything=model.fires_everything and not self.is_character,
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

    def narrowed_to(self, numbers: set[int]) -> "Preview":
        groups = [
            replace(group, offers=offers, kinds=len(offers))
            for group in self.groups
            if (offers := [offer for offer in group.offers if offer.number in numbers])
        ]
        return Preview(groups, [])


def _content(model: Model, gaps: list[Gap]) -> bytes:
    """The same for two sheets that differ only in the order of what they list."""
    weapons = sorted(map(msgspec.json.encode, model.weapons))
    abilities = sorted(map(msgspec.json.encode, model.abilities))
    rest = replace(model, weapons=[], abilities=[], keywords=sorted(model.keywords))
    return msgspec.json.encode((rest, weapons, abilities, sorted(gap.written for gap in gaps)))


def _check_size(offers: int, gaps: int) -> None:
    if offers > MOST_OFFERS:
        raise Refused(
            _("The file has more than %(most)s different sheets. Split it.") % {"most": MOST_OFFERS}
        )
    if 2 * offers + gaps > MOST_FIELDS:
        raise Refused(
            _("Too many values are missing to ask for them all. Add them to the file, or split it.")
        )


def _tell_apart(offers: list[Offer]) -> None:
    """Namesakes by their units or, failing that, by a number."""
    units, names = defaultdict(set), set[str]()
    for offer in offers:
        units[folded(offer.model.name)].add(offer.unit)
    for offer in offers:
        if len(units[folded(offer.model.name)]) > 1:
            offer.model.name, offer.unit = offer.name_with_unit, ""
        offer.model.name = free_name(offer.model.name, names)
        names.add(offer.model.name)


def preview(reading: Reading, fit: Fit) -> Preview:
    groups, fitted, offered = [], set[bytes](), set[bytes]()
    told, gaps, as_characters = set[Loss](), 0, fit is Fitter.character
    for unit in reading.units:
        kinds = kinds_in(unit, as_squads=not as_characters)
        group = Group(unit.name, len(kinds), [], unit.losses)
        for kind in kinds:
            if (as_read := msgspec.json.encode(kind)) in fitted:
                continue
            fitted.add(as_read)
            fitter = Fitter()
            model = fit(fitter, kind)
            if (content := _content(model, fitter.gaps)) not in offered:
                losses = list(dict.fromkeys(fitter.losses))
                offer = Offer(len(offered), model, losses, fitter.gaps, fitter.immobile, as_characters)
                offer.unit = "" if kind.named or kind.name == unit.name else unit.name
                group.offers.append(offer)
                offered.add(content)
                _check_size(len(offered), gaps := gaps + len(fitter.gaps))
        if not group.offers:
            group.losses = [loss for loss in unit.losses if loss not in told]
        told.update(unit.losses)
        groups.append(group)
    shown = Preview(groups, reading.losses)
    _tell_apart(shown.offers)
    return shown
