"""On the path of every Python that a test starts, so that a real server's dice are seeded too."""

from contextlib import suppress
from random import Random

# Such as pip, in an environment that has no Drappello yet.
with suppress(ImportError):
    from battles import dice

    dice.chance = Random(0)
