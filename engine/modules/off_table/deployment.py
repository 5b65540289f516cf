"""Before the first initiative, each side says which of its groups start off the table."""

from collections.abc import Iterator

from engine.core.hooks import OFFERS, ROUND_OPENED, Family, Offer, rule
from engine.core.modules import Bearer, Trait, traits_of
from engine.core.play import Play
from engine.core.steps import Asking, top
from engine.data.attached import Attached
from engine.data.battle import Battle
from engine.data.commands import Reply, Use
from engine.data.events import Open, event
from engine.data.prompts import Question, Topic
from engine.data.refusals import Code, Objection
from engine.data.unit import Reserve, Unit
from engine.modules.groups import grouped, keys_of
from engine.modules.off_table.arrival import RESERVE_ROLL, companions, groups_in, keeps_reserves
from engine.procedures.engagement import take_off_the_table

DEPLOYED = "deployed"
STARTS: dict[str, Reserve | None] = {DEPLOYED: None, **{reserve.value: reserve for reserve in Reserve}}

STARTS_AS = Trait("starts_as", Bearer.UNIT, STARTS, DEPLOYED, enemies_only=True, open=True)
AIRBORNE = Trait("airborne", Bearer.UNIT, (0, 1), 0, open=True)
DEPTH = Trait("deployment_depth", Bearer.MISSION, range(1, 25), 12)

# The battle holds it until the groups are placed.
DEPLOYMENT = rule("deployment", "RES-1", Family.OTHER, module="reserves")
DEPLOYS = "reserves.deploys"
_STARTED = {start: event(f"reserves.start_{start}", Open("units")) for start in STARTS if start}


def allow_reserves(play: Play) -> None:
    if not keeps_reserves(play.battle):
        play.battle.rules += (Attached(RESERVE_ROLL), Attached(DEPLOYMENT))


def _flies_in(battle: Battle, group: list[Unit]) -> bool:
    asked = AIRBORNE in traits_of(battle.house_rules.modules, Bearer.UNIT)
    return asked and all(AIRBORNE.read(unit.traits) for unit in group)


def _place(play: Play, group: list[Unit], reserve: Reserve | None) -> None:
    for unit in group:
        play.change(unit.key, reserve=reserve)
        if reserve:
            take_off_the_table(play, unit.key)


class Deploying(Asking, frozen=True, tag="reserve_deploying"):
    """The question of where groups start. It stays open until whoever is in charge starts the battle."""

    calm = True

    def prompt(self, battle: Battle) -> Question:
        return Question(Topic.RULE, "", (), high=0, likely=0, rule=DEPLOYS, choices=("reserves.begin",))

    def answer(self, play: Play, reply: Reply) -> None:
        play.sweep(lambda held: held.rule == DEPLOYMENT)


@ROUND_OPENED.on(DEPLOYMENT)
def _deploy(play: Play) -> None:
    for group in grouped(play.battle.on_table):
        written = STARTS[STARTS_AS.read(group[0].traits)]
        _place(play, group, written or (Reserve.READIED if _flies_in(play.battle, group) else None))
    for reserve in Reserve:
        if keys := keys_of(unit for group in groups_in(play.battle, reserve) for unit in group):
            play.tell(_STARTED[reserve], units=keys)
    play.push(Deploying())


class Placing(Offer):
    for_anybody = True

    def candidates(self, battle: Battle, unit: Unit, held: Attached) -> Iterator[Use]:
        if isinstance(top(battle), Deploying) and unit.in_battle and not battle.decides_for_itself(unit.side):
            others = (start for start, reserve in STARTS.items() if reserve != unit.reserve)
            yield from (Use(DEPLOYMENT, unit.key, choice=start) for start in others)

    def check(self, battle: Battle, unit: Unit, held: Attached, use: Use) -> Objection | None:
        grounded = use.choice == DEPLOYED and _flies_in(battle, companions(battle, unit))
        return Objection(Code.BARRED, AIRBORNE.name) if grounded else None

    def perform(self, play: Play, unit: Unit, held: Attached, use: Use) -> None:
        group = companions(play.battle, unit)
        _place(play, group, STARTS[use.choice])
        play.tell(_STARTED[use.choice], units=keys_of(group))


OFFERS[DEPLOYMENT] = Placing()
