"""A skirmish as its players may know it. Pages and exports get this, and never the plan."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.data.commands import Role
from engine.data.goals import Goal
from engine.data.setup import Setup
from engine.data.sheet import Sheet
from engine.modules.open_missions import OPEN_MISSIONS
from engine.modules.open_missions.contest import Primary
from engine.modules.open_missions.primaries import PRIMARY
from engine.views.units import Values, view_sheet
from missions.boards.data import Board
from missions.boards.words import start_letter
from rulebook.extras.display import Shown, on_sheet, played_with
from rulebook.extras.traits import CHARACTER, Modules
from rulebook.modules import phrase
from skirmish.data import Deployment, Difficulty, Lineup, Plan, Size
from skirmish.words import DEPLOYMENTS, DIFFICULTIES, PRIMARIES, SIZES, kind_of


class Member(NamedTuple):
    key: str
    name: str
    class_: str
    values: Values
    shown: list[Shown]
    class_name: str


class Foes(NamedTuple):
    """The enemies of one profile.

    `start` is the letter of their start on the map, and `first` the number of their first miniature.
    """

    name: str
    kind: str
    number: int
    start: str
    first: int

    @property
    def numbers(self) -> str:
        return ", ".join(str(self.first + n) for n in range(self.number))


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
    primary: str

    @property
    def members(self) -> list[Member]:
        return [member_of(sheet, self.modules) for sheet in self.lineup.sheets]

    @property
    def played_with(self) -> str:
        return played_with(self.modules)

    @property
    def on_game_points(self) -> bool:
        return OPEN_MISSIONS in self.modules

    @property
    def level(self) -> str:
        return str(DIFFICULTIES[self.difficulty])

    @property
    def table(self) -> str:
        return f"{SIZES[self.size]} · {DEPLOYMENTS[self.deployment]}"


def member_of(sheet: Sheet, modules: Modules = ()) -> Member:
    values = view_sheet(sheet, Role.CHARACTER if sheet.class_ else Role.ALLY)
    return Member(
        sheet.key, sheet.name, sheet.class_, values, on_sheet(CHARACTER, sheet, modules), sheet.class_name
    )


def _foes(setup: Setup) -> Iterator[Foes]:
    """The battle numbers the enemies straight through, in the order of the waves."""
    places = {profile.key: (start, profile) for start, profile in enumerate(setup.profiles, 1)}
    first = 1
    for wave in setup.waves:
        start, profile = places[wave.profile]
        yield Foes(profile.name, kind_of(profile), wave.count, start_letter(start), first)
        first += wave.count


def _primary(setup: Setup) -> str:
    """How the primary that was drawn is laid out and won."""
    drawn = PRIMARY.read(setup.traits)
    if drawn == Primary.OWN:
        return ""
    return f"{phrase(f'open_missions.{drawn}') % {'amount': setup.objectives}}. {PRIMARIES[Primary(drawn)]}"


def briefing_of(plan: Plan) -> Briefing:
    choices, setup = plan.choices, plan.setup
    return Briefing(
        lineup=choices.lineup,
        difficulty=choices.difficulty,
        size=choices.size,
        deployment=plan.deployment,
        round_limit=setup.house_rules.round_limit,
        band=plan.band,
        blurb=plan.blurb,
        foes=list(_foes(setup)),
        cards=setup.goals,
        board=plan.board,
        modules=setup.house_rules.modules,
        primary=_primary(setup),
    )
