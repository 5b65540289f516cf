"""A skirmish as its players may know it. Pages and exports get this, and never the plan."""

from typing import NamedTuple

from engine.data.commands import Role
from engine.data.setup import Goal
from engine.data.sheet import Sheet
from engine.views.units import Values, view_sheet
from missions.boards.data import Board
from skirmish.data import Deployment, Difficulty, Lineup, Plan, Size
from skirmish.words import DEPLOYMENTS, DIFFICULTIES, SIZES, kind_of


class Member(NamedTuple):
    name: str
    class_: str
    values: Values


class Foes(NamedTuple):
    """`start` is the number of their start place on the map."""

    name: str
    kind: str
    number: int
    start: int


class Briefing(NamedTuple):
    lineup: Lineup
    difficulty: Difficulty
    size: Size
    deployment: Deployment
    round_limit: int
    band: str
    blurb: str
    foes: list[Foes]
    cards: tuple[Goal, ...]
    board: Board

    @property
    def members(self) -> list[Member]:
        return [member_of(sheet) for sheet in self.lineup.sheets]

    @property
    def level(self) -> str:
        return str(DIFFICULTIES[self.difficulty])

    @property
    def table(self) -> str:
        return f"{SIZES[self.size]} · {DEPLOYMENTS[self.deployment]}"


def member_of(sheet: Sheet) -> Member:
    return Member(sheet.name, sheet.class_, view_sheet(sheet, Role.CHARACTER if sheet.class_ else Role.ALLY))


def briefing_of(plan: Plan) -> Briefing:
    choices, setup = plan.choices, plan.setup
    counts = {wave.profile: wave.count for wave in setup.waves}
    return Briefing(
        lineup=choices.lineup,
        difficulty=choices.difficulty,
        size=choices.size,
        deployment=plan.deployment,
        round_limit=setup.house_rules.round_limit,
        band=plan.band,
        blurb=plan.blurb,
        foes=[Foes(one.name, kind_of(one), counts[one.key], n) for n, one in enumerate(setup.profiles, 1)],
        cards=setup.goals,
        board=plan.board,
    )
