"""The units that need miniatures, named and numbered as the battle's screens will have them."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import count, islice

from msgspec import Struct

from engine.data.cards import Card
from engine.data.effects import Reinforce
from engine.data.scenes import ABOUT_AN_ENEMY, Bring, Cue, PlayNamed, Transform
from engine.data.setup import Setup
from engine.data.sheet import Sheet
from engine.data.stats import MOST_UNITS
from engine.names import free_name

# What repeats could go on all battle. By its third time, some of the first have fallen.
REPEATS_COUNTED = 2


class Part(StrEnum):
    """Why a unit is in the battle. Players know beforehand only of the first three."""

    CHARACTER = "character"
    ALLY = "ally"
    ENEMY = "enemy"
    LATER = "later"
    LURKER = "lurker"
    BROUGHT = "brought"
    TRANSFORMED = "transformed"
    SPARE = "spare"


class Miniatures(Struct, frozen=True):
    """One unit's. `emblem` is its emblem's key. A `number` of 0 is none, or one that only play will tell."""

    part: Part
    name: str
    emblem: str
    models: int = 1
    number: int = 0
    round: int = 1

    @property
    def hostile(self) -> bool:
        return self.part not in (Part.CHARACTER, Part.ALLY)


def squad_of(setup: Setup, size: int) -> list[Miniatures]:
    """With no party yet, there are `size` characters with no name."""
    units = [Miniatures(Part.CHARACTER, "", f"pg{n}") for n in range(1, size + 1) if not setup.party]
    for sheet in (*setup.party, *setup.allies, *setup.followers):
        name = free_name(sheet.name, (unit.name for unit in units))
        character = sheet in setup.party
        part, models = (Part.CHARACTER, 1) if character else (Part.ALLY, sheet.models)
        units.append(Miniatures(part, name, sheet.key, models))
    return units


def _enemy(part: Part, sheet: Sheet, number: int = 0, round_: int = 1) -> Miniatures:
    return Miniatures(part, sheet.name, sheet.name, sheet.models, number, round_)


def _reinforcements(card: Card) -> int:
    units = sum(effect.count for effect in card.effects if isinstance(effect, Reinforce))
    return units * (REPEATS_COUNTED if card.repeats else 1)


def _brought(setup: Setup) -> Iterator[str]:
    """The profile of each unit that a scene brings."""
    for scene in setup.scenes:
        for deed in scene.deeds * (REPEATS_COUNTED if scene.cue.every else 1):
            if isinstance(deed, Bring):
                yield from [deed.profile] * deed.count
            elif isinstance(deed, PlayNamed) and deed.profile:
                yield from [deed.profile] * _reinforcements(deed.card)


def _of_the_waves(setup: Setup, sheets: dict[str, Sheet]) -> Iterator[tuple[str, Miniatures]]:
    """A battle numbers enemies as players come to know them, so a surprise shifts every later wave."""
    waves = [wave for wave in setup.waves if wave.round <= setup.house_rules.round_limit]
    at_any_time = any(_brought(setup)) or any(map(_reinforcements, setup.deck))
    first_surprise = min((w.round for w in waves if w.lurking), default=setup.house_rules.round_limit)
    numbers = count(1)
    for wave in sorted(waves, key=lambda wave: wave.round):
        part = Part.LURKER if wave.lurking else Part.LATER if wave.round > 1 else Part.ENEMY
        sure = not wave.lurking and wave.round <= (1 if at_any_time else first_surprise)
        for _unit in range(wave.count):
            yield wave.profile, _enemy(part, sheets[wave.profile], next(numbers) if sure else 0, wave.round)


def _transformed(
    setup: Setup, sheets: dict[str, Sheet], units: list[tuple[str, Miniatures]]
) -> list[Miniatures]:
    """Each keeps the number of the unit that it was."""
    waiting: list[tuple[Cue, Transform]] = [
        (scene.cue, deed) for scene in setup.scenes for deed in scene.deeds if isinstance(deed, Transform)
    ]
    forms = list(units)
    while waiting:
        # A third form comes after the second, in whatever order their scenes are written.
        to_come = {deed.into for _cue, deed in waiting}
        cue, deed = next((one for one in waiting if one[1].profile not in to_come), waiting[0])
        waiting.remove((cue, deed))
        numbers = [unit.number for profile, unit in forms if profile == deed.profile][: len(units)]
        if cue.when in ABOUT_AN_ENEMY and cue.subject == deed.profile and len(numbers) > 1:
            # Only the one that sets the scene off, whichever that is.
            numbers = [0]
        had = {unit.number for profile, unit in forms if profile == deed.into and unit.number}
        forms += [
            (deed.into, _enemy(Part.TRANSFORMED, sheets[deed.into], n)) for n in numbers if n not in had
        ]
    return [unit for _profile, unit in forms[len(units) :]]


def _spares(setup: Setup, sheets: dict[str, Sheet]) -> list[Miniatures]:
    """Blank ones for a card's reinforcements, whose profile the master picks on playing it."""
    models = max((sheet.models for sheet in sheets.values()), default=0)
    units = max(map(_reinforcements, setup.deck), default=0) if models else 0
    return [Miniatures(Part.SPARE, "", "", models)] * units


def enemies_of(setup: Setup, *, secrets: bool) -> list[Miniatures]:
    sheets = {sheet.key: sheet for sheet in setup.profiles}
    units = list(_of_the_waves(setup, sheets))
    if not secrets:
        return [unit for _profile, unit in units if unit.part == Part.ENEMY]
    brought = islice(_brought(setup), max(0, MOST_UNITS - len(units)))
    units += [(profile, _enemy(Part.BROUGHT, sheets[profile])) for profile in brought]
    return [*(unit for _profile, unit in units), *_transformed(setup, sheets, units), *_spares(setup, sheets)]
