"""On the path of every Python that a test starts, so that a real server's dice are seeded too."""

import os
from contextlib import suppress
from pathlib import Path
from random import Random


class Loaded(Random):
    """While a face is written beside the data folder, every die shows it."""

    def randint(self, lowest, highest):
        face = Path(os.environ.get("DRAPPELLO_DATA", ".")).absolute().parent / "face"
        return min(highest, int(face.read_text())) if face.exists() else super().randint(lowest, highest)


# Such as pip, in an environment that has no Drappello yet.
with suppress(ImportError):
    from battles import dice

    dice.chance = Loaded(0)
