import random

from battles.dice import system_die
from engine.driver import Die


def die_from(seed: int | None) -> Die:
    """The system's dice or, for a demo that must come out the same again, seeded ones."""
    if seed is None:
        return system_die
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)
