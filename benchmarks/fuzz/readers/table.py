"""The master, the starter campaign and the battles that several readers try things on."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from django.test import Client

from accounts.models import User
from accounts.services import create_account
from battles import validation
from battles.store import state_of
from benchmarks.fuzz.trial import rolled_back
from campaign.dice import die_from
from campaign.home.services import create_starter
from campaign.models import Campaign
from campaign.stages import services as stages
from engine.bots import next_command
from engine.core.modules import MODULES, clash
from engine.data.battle import Battle as State
from engine.data.commands import MASTER
from engine.driver import Driver
from missions.models import Mission

_STEPS_PLAYED = 40


class Rejected(Exception):
    """A page or the API has answered with its refusal."""


@cache
def user(name: str) -> User:
    return create_account(name, "a long password")


@cache
def campaign() -> Campaign:
    return create_starter(user("Marta"))


def client_of(person: User) -> Client:
    client = Client(headers={"Host": "localhost"})
    client.force_login(person)
    return client


def visit(client: Client, *urls: str) -> None:
    for url in urls:
        status = client.get(url, follow=True).status_code
        assert status == 200, f"{url} gave {status}"


def post_form(client: Client, url: str, body: bytes) -> Any:
    return client.generic("POST", url, body, "application/x-www-form-urlencoded")


def some_modules(seed: int) -> list[str]:
    """As many as go together."""
    chosen: list[str] = []
    for module in Random(seed).sample(sorted(MODULES), len(MODULES)):
        if not clash([*chosen, module]):
            chosen.append(module)
    return chosen


@cache
def opening(mission: int = 0, *, modules: bool = False) -> State:
    starter = campaign()
    with rolled_back():
        Campaign.objects.update(rules={"modules": some_modules(mission) if modules else []})
        planned = Campaign.objects.get(pk=starter.pk).planned_missions.all()[mission]
        battle = stages.start(planned, 1, die=die_from(mission)).battle
        assert battle is not None
        return state_of(battle)


def moments(state: State, steps: int) -> Iterator[Driver]:
    """Bots play on, from wherever the caller has left the driver."""
    driver = Driver(state, die_from(steps))
    for _step in range(steps):
        yield driver
        if driver.battle.ending:
            return
        driver.send(MASTER, [next_command(driver.battle, driver.die)])


def play(mission: Mission) -> None:
    """The starter party begins it, and bots play on."""
    road = campaign().planned_missions
    planned = road.filter(mission=mission).first() or road.earliest("position")
    planned.mission, planned.unlocked = mission, True
    planned.save()
    battle = stages.start(planned, 1, die=die_from(1)).battle
    assert battle is not None
    *_earlier, driver = moments(state_of(battle), _STEPS_PLAYED)
    validation.check_events(driver.battle, driver.events)
    validation.rehearse(driver.battle)
