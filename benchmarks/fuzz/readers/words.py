"""Dice expressions, weapon abilities and files of attacks."""

import json
from typing import Any

from hypothesis import strategies as st

from benchmarks.fuzz.mutants import as_json, files, filled, spliced, utf8
from benchmarks.fuzz.trial import Bombs, Reader
from drappello.odds.cases import SITUATIONS, BadCase, Case, read_cases
from drappello.odds.duel import odds_of
from engine.core.hooks import RULES
from engine.data.attached import Attached
from engine.data.dice import BadDice, Dice
from engine.rules.weapon_abilities import read_ability
from engine.views.units import tag
from rulebook.names import tag_name

MEGABYTE = 2**20
ABILITIES = ["pistol", "Fuoco rapido 2", "anti-fanteria 4+", "twin-linked", "sustained hits 1", "a note"]
ATTACK = {
    "attacker": {"class": "sniper", "strength": 4, "skill": 3, "scars": ["battle_weary"]},
    "weapon": {"type": "ranged", "attacks": "D6", "ap": 1, "damage": "D3+1", "abilities": ABILITIES},
    "target": {"class": "tank", "toughness": 4, "save": 4, "invulnerable": 5, "wounds": 6, "keywords": ["x"]},
    "situation": ["half_range", "smoke"],
}


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


class DiceExpressions(Reader):
    runs, refusal = 20_000, BadDice

    def __init__(self) -> None:
        self.samples = [b"3D6+1", b"d3", b"7", b" 1000 d 100 - 1000"]
        near = st.from_regex(r"\A\d{0,5}\s?[dD]\d{0,4}(\s?[-+−]\d{0,5})?\Z")
        self.mutants = spliced(self.samples) | near.map(utf8) | st.binary()

    def read(self, data: bytes) -> Dice:
        return Dice.parse(_text(data))

    def use(self, result: Dice) -> None:
        assert Dice.parse(str(result)) == result
        assert result.totals(1, [result.sides] * result.count) == [max(1, result.highest)]

    def bombs(self) -> Bombs:
        return {"digits": lambda: b"9" * 3 * MEGABYTE, "spaces": lambda: filled(3 * MEGABYTE, b"", b"1 ")}


class Abilities(Reader):
    """It refuses nothing: what it does not know is a note."""

    runs, refusal = 20_000, ()

    def __init__(self) -> None:
        self.samples = list(map(utf8, ABILITIES))
        self.mutants = spliced(self.samples) | st.binary()

    def read(self, data: bytes) -> Attached:
        return read_ability(_text(data))

    def use(self, result: Attached) -> None:
        assert 0 <= result.amount <= 9
        assert isinstance(tag_name(tag(result)), str)

    def bombs(self) -> Bombs:
        return {"keyword": lambda: filled(MEGABYTE, b"anti ", b"2 ", b"x")}


class OddsFiles(Reader):
    runs, refusal = 6000, BadCase

    def __init__(self) -> None:
        self.samples = [as_json([ATTACK])]
        self.mutants = files([[ATTACK]], words=[*RULES, *SITUATIONS])

    def read(self, data: bytes) -> list[Case]:
        return read_cases(data)

    def use(self, result: list[Case]) -> None:
        json.dumps([odds_of(case) for case in result])

    def bombs(self) -> Bombs:
        def armed(**weapon: Any) -> bytes:
            target = {"toughness": 1, "save": 6, "wounds": 99}
            return as_json([ATTACK | {"weapon": {"type": "ranged", **weapon}, "target": target}])

        heaviest = ["sustained hits 9", "rapid fire 9", "melta 9", "devastating wounds", "twin-linked"]
        return {
            "nesting": lambda: b"[" * MEGABYTE,
            "attacks": lambda: as_json([ATTACK] * 10_001),
            "abilities": lambda: armed(damage=1, abilities=[f"anti {n} 2+" for n in range(100_000)]),
            "heaviest attack": lambda: armed(attacks="6D6+4", damage="D40", abilities=heaviest),
        }
