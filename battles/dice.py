"""The one source of chance in play: dice, draws and new seeds. Tests put a seeded one in its place."""

from random import Random, SystemRandom

chance: Random = SystemRandom()


def system_die(sides: int) -> int:
    return chance.randint(1, sides)


def new_seed(most: int) -> int:
    return chance.randint(0, most)
