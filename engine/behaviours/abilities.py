"""When a unit that decides for itself uses an active ability: as soon as that would do something."""

from collections.abc import Iterator

from engine.behaviours.targets import by_distance
from engine.core.dispatch import permitted
from engine.core.hooks import OFFERS
from engine.data.abilities import MANY, Ability, Reach
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Use
from engine.data.effects import Heal
from engine.data.prompts import ANY_DISTANCE, Ask, Instruction, Manoeuvre
from engine.data.unit import Unit


def _would_help_many(battle: Battle, unit: Unit, ability: Ability) -> bool:
    if any(
        running.card.name == ability.name and running.owner == unit.key for running in battle.cards.running
    ):
        return False
    only_heals = all(isinstance(effect, Heal) for effect in ability.effects)
    return not only_heals or any(one.front.lost for one in (unit, *battle.friends(unit)))


def worthwhile(battle: Battle, unit: Unit, held: Attached) -> list[Use]:
    """The uses of an ability that are allowed now and would change something. A reminder has none."""
    ability, offer = held.ability, OFFERS[held.rule]
    if not (ability and ability.effects) or (
        ability.reach in MANY and not _would_help_many(battle, unit, ability)
    ):
        return []
    uses = offer.candidates(battle, unit, held)
    return [use for use in uses if permitted(battle, use) and not offer.adds_nothing(battle, unit, use)]


def _sought(battle: Battle, unit: Unit, ability: Ability, uses: list[Use]) -> list[Unit]:
    """The units of which one must be near enough. With none, there is nothing to measure."""
    if ability.reach in MANY:
        return battle.foes(unit) if ability.radius and ability.reach != Reach.FRIENDS else []
    return [battle.units[use.target] for use in uses if use.target]


def ability_steps(battle: Battle, unit: Unit) -> Iterator[Instruction]:
    for place, held in enumerate(unit.abilities):
        if held.ability and (uses := worthwhile(battle, unit, held)):
            ability, told = held.ability, (unit.key, (unit.key,), Manoeuvre.USE_ABILITY)
            if sought := _sought(battle, unit, ability, uses):
                within, ranks = ability.range + ability.radius, (by_distance(battle, sought),)
                yield Instruction(
                    *told, ask=Ask.SIGHT, within=within or ANY_DISTANCE, ranks=ranks, ability=place
                )
            else:
                yield Instruction(*told, ability=place)


def use_of(unit: Unit, instruction: Instruction, chosen: str) -> Use | None:
    assert instruction.ability is not None
    held = unit.abilities[instruction.ability]
    if instruction.ask == Ask.SIGHT and not chosen:
        return None
    aimed = held.ability and held.ability.reach not in MANY
    return Use(held.rule, unit.key, chosen if aimed else "", choice=held.key)
