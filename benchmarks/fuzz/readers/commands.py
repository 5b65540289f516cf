"""Commands, as a page and as a program send them. An input's first byte picks the battle and the seat."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import msgspec
from django.core.cache import cache as throttles
from django.urls import reverse
from hypothesis import strategies as st

import engine
from accounts.api.policies import MOST_BYTES
from battles import services, validation
from battles.commands import MOST_COMMANDS
from battles.models import Battle, Entry
from battles.store import state_of
from benchmarks.fuzz.mutants import as_json, either, files, filled
from benchmarks.fuzz.readers import table
from benchmarks.fuzz.readers.library import FORM_BYTES, as_form
from benchmarks.fuzz.trial import Bombs, Reader
from campaign.dice import die_from
from engine.bots import next_command
from engine.core.hooks import RULES, Family, of_family
from engine.core.steps import open_prompt
from engine.data import commands as do
from engine.data.battle import Battle as State
from engine.data.events import Event
from engine.data.stats import Stat
from engine.driver import Driver
from engine.procedures.corrections import unit_fields, weapon_fields

Tree = dict[str, Any]


def _states() -> Iterator[State]:
    """A turn of each side and each kind of prompt, with the optional modules and without."""
    for modules in (False, True):
        seen = {}
        for driver in table.moments(table.opening(int(modules), modules=modules), 60):
            state = driver.battle
            side = state.turn and state.units[state.turn.unit].side
            seen[type(open_prompt(state)), side] = state
        yield from seen.values()


@cache
def _battles() -> list[Battle]:
    battles = []
    for state in _states():
        battles.append(battle := Battle.objects.create())
        services.record(battle, services.Actor(do.MASTER), Driver(state, die_from(1)), kind=Entry.Kind.START)
        player = do.Seat(units=tuple(unit.key for unit in state.party))
        services.set_seats(battle, {table.user("Marta"): do.MASTER, table.user("Anna"): player})
        battle.refresh_from_db()
    return battles


def _commands(state: State) -> list[Any]:
    """What a bot would do, one of each kind on offer, and those that carry free values."""
    options = (option.command for option in engine.options(state, do.MASTER))
    offered = {(type(one), getattr(one, "rule", "")): one for one in options}
    unit, foe, sheet = state.party[0], list(state.units)[-1], state.profiles[0]
    attack = do.Attack(unit.key, unit.weapons[0].key, foe, {"half_range": 1, "models": 1})
    free: list[do.Command] = [
        *(do.Faces((3,), unit.key), do.Faces((6, 1)), do.Result(True, 2, 0), do.Answer(1), do.Choose((foe,))),
        *(do.Measure({"gap": 3}), do.Mark(foe, "elevated", True), do.Near(unit.key, foe, True)),
        *(do.Correct("wounds", 2, foe), do.Correct("attacks", "D6", unit.key, unit.weapons[0].key)),
        *(do.Correct("round", 2), do.Lift(foe, "shocked"), do.Score("primary", True), do.Volley((attack,))),
        *(do.Arrive(sheet.key, count=2), do.Arrive(sheet=sheet), do.Move(unit.key, (foe,))),
        *(do.Overrule(attack), do.Overrule(do.Charge(unit.key, foe, {"gap": 2})), do.Behave(foe)),
        *(do.Count(do.Counted.WOUND, 1), do.EndAfterwards(unit.key), do.Volley(passes=(foe,))),
    ]
    arm, toggles = unit.weapons[0], of_family(Family.TOGGLE, state.house_rules.modules)
    free += [do.Mark(unit.key, toggle, True) for toggle in toggles]
    free += [do.Correct(field, 1, unit.key, arm.key) for field in weapon_fields(state, unit, arm)]
    for one in (unit, state.units[foe]):
        free += [do.Correct(field, low, one.key) for field, (low, _high) in unit_fields(state, one).items()]
    built: list[Any] = msgspec.json.decode(
        msgspec.json.encode([next_command(state, die_from(1)), *offered.values(), *free])
    )
    return built


class _Commands(Reader):
    runs, refusal = 3000, table.Rejected

    def __init__(self) -> None:
        self.battles = _battles()
        self.clients = [table.client_of(table.user(name)) for name in ("Marta", "Marta", "Marta", "Anna")]
        self.samples, weighted = [], list[st.SearchStrategy[bytes]]()
        for number, battle in enumerate(self.battles):
            state = state_of(battle)
            bodies, write = self.bodies(_commands(state)), partial(self.write, revision=battle.revision)
            words = [*RULES, *Stat, *state.units]
            heads = st.sampled_from([bytes([4 * number + seat]) for seat in range(4)])
            inputs = st.tuples(heads, files(bodies, write, words)).map(b"".join)
            # A prompt bars most commands.
            weighted += [inputs] * (1 if open_prompt(state) else 3)
            self.samples.append(bytes([4 * number]) + write(bodies[0]))
        self.mutants = either(*weighted)

    def bodies(self, commands: list[Any]) -> list[Tree]:
        return commands

    def write(self, body: Tree, revision: int) -> bytes:
        return as_json({"commands": [body], "revision": revision})

    def send(self, seat: int, battle: Battle, body: bytes) -> int:
        throttles.clear()
        url = f"/api/v1/battles/{battle.pk}/commands/"
        return self.clients[seat].generic("POST", url, body, "application/json").status_code

    def read(self, data: bytes) -> Battle:
        number, seat = divmod(data[0], 4)
        if (status := self.send(seat, battle := self.battles[number], data[1:])) != 200:
            assert status in (400, 403, 409, 413, 422), status
            raise table.Rejected(status)
        return Battle.objects.get(pk=battle.pk)

    def use(self, result: Battle) -> None:
        """Both seats can see it, an archive could carry it, and it plays on."""
        for client in self.clients[-2:]:
            table.visit(client, reverse("battles:battle", args=[result.pk]))
        state = state_of(result)
        assert validation.in_bounds(state)
        assert validation.in_bounds(
            msgspec.json.decode(result.entries.latest("number").events, type=list[Event])
        )
        validation.rehearse(state)


class ApiCommands(_Commands):
    def bombs(self) -> Bombs:
        def many(command: Tree) -> bytes:
            return b"\0" + as_json(
                {"commands": [command] * MOST_COMMANDS, "revision": self.battles[0].revision}
            )

        return {
            "nesting": lambda: b"\0" + b"[" * MOST_BYTES,
            "too large": lambda: bytes(MOST_BYTES + 2),
            "faces": lambda: many({"do": "faces", "faces": [1] * 15_000}),
            "commands": lambda: filled(MOST_BYTES, b'\0{"commands":[', b'{"do":"roll"},', b"0]}"),
        }


class PageCommands(_Commands):
    def bodies(self, commands: list[Any]) -> list[Tree]:
        typed: list[Tree] = [
            {"c": [{"do": "faces", "unit": "pg1"}], "faces": "3", "sides": "6"},
            {"c": [{"do": "answer"}], "value": "1"},
            {"c": [{"do": "correct", "field": "wounds", "unit": "pg1"}], "value": "3"},
            {"c": [{"do": "choose"}], "units": ["pg1"]},
            {"c": [{"do": "volley"}], "plan-e1": '{"do":"attack","weapon":"b","target":"c"}', "plan-e2": ""},
            {"usual_way": "count"},
            {"own_saves": "1"},
            {"c": [{"do": "give_orders"}], "orders": ['{"unit":"pg1"}']},
            {"tray": "1", "dice": "3D6", "against": "4+"},
            {"undo": "1"},
        ]
        return [*({"c": [one]} for one in commands), *typed]

    def write(self, body: Tree, revision: int) -> bytes:
        return as_form(body | {"c": as_json(body.get("c")), "revision": revision})

    def send(self, seat: int, battle: Battle, body: bytes) -> int:
        url = reverse("battles:battle", args=[battle.pk])
        return int(table.post_form(self.clients[seat], url, body).status_code)

    def bombs(self) -> Bombs:
        faces = b"\0" + self.write({"c": [{"do": "faces"}]}, self.battles[0].revision)
        return {
            "nesting": lambda: b'\0c=[{"a":' + b"[" * FORM_BYTES,
            "fields": lambda: filled(FORM_BYTES, faces, b"&units=a"),
            "faces": lambda: filled(3 * FORM_BYTES, faces + b"&faces=", b"1"),
        }
