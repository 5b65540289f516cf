"""A skirmish as its players may know it. Pages and exports get this, and never the plan."""

from typing import NamedTuple

from characters.modules.showing import Shown, on_sheet, played_with
from characters.modules.traits import CHARACTER, Modules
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
    shown: list[Shown]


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
    modules: tuple[str, ...]

    @property
    def members(self) -> list[Member]:
        return [member_of(sheet, self.modules) for sheet in self.lineup.sheets]

    @property
    def played_with(self) -> str:
        return played_with(self.modules)

    @property
    def level(self) -> str:
        return str(DIFFICULTIES[self.difficulty])

    @property
    def table(self) -> str:
        return f"{SIZES[self.size]} · {DEPLOYMENTS[self.deployment]}"


def member_of(sheet: Sheet, modules: Modules = ()) -> Member:
    values = view_sheet(sheet, Role.CHARACTER if sheet.class_ else Role.ALLY)
    return Member(sheet.name, sheet.class_, values, on_sheet(CHARACTER, sheet, modules))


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
        modules=setup.house_rules.modules,
    )
