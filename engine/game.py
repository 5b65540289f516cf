"""Starting a battle, changing it, and asking what may be done."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine import modules, procedures, rules  # noqa: F401 (importing them registers them)
from engine.behaviours import automatic, orders, stand_in
from engine.core.dispatch import LISTERS, check, perform
from engine.core.hooks import Family, of_family
from engine.core.modules import Bearer, are_valid_traits, check_modules
from engine.core.play import Play
from engine.data.attached import Attached
from engine.data.base import Data, Side
from engine.data.battle import Battle, Cards
from engine.data.commands import Command, Overrule, Plain, Role, Seat, ServerRoll, Use
from engine.data.events import Event, Kind
from engine.data.refusals import Code, Objection, Refusal, insist
from engine.data.scenes import MOST_SCENES, Script
from engine.data.setup import Marker, MarkerKind, Setup
from engine.data.stats import MOST_CHARACTERS, MOST_UNITS
from engine.planning import loose_ends
from engine.procedures.arrivals import check_sheet, enlist
from engine.procedures.cards import Draw, room_in_hand
from engine.procedures.offers import offered
from engine.procedures.rounds import settle
from engine.procedures.scenes import SCENES
from engine.rules.injury import INJURED


class Transition(NamedTuple):
    battle: Battle
    events: list[Event]


class Option(Data, frozen=True):
    """A command that would be accepted. With an `objection` it is an `Overrule`, for the master alone."""

    command: Command
    objection: Objection | None = None
    adds_nothing: bool = False


def _markers(
    kind: MarkerKind, count: int, secret: int, labels: dict[str, str]
) -> tuple[list[Marker], list[Marker]]:
    """Those in the open, and the secret ones."""
    insist(0 <= secret <= count, Code.BAD_VALUE)
    keys = {n: f"{kind.value}{n}" for n in range(1, count + 1)}
    markers = [Marker(key, kind, n, label=labels.get(key, "")) for n, key in keys.items()]
    return markers[: count - secret], markers[count - secret :]


def start(setup: Setup) -> Transition:
    sheets = (*setup.party, *setup.allies, *setup.followers, *setup.profiles)
    keys = {sheet.key for sheet in sheets}
    insist(1 <= len(setup.party) <= MOST_CHARACTERS, Code.PARTY_SIZE)
    insist(len(keys) == len(sheets), Code.BAD_VALUE)
    insist({wave.profile for wave in setup.waves} <= {sheet.key for sheet in setup.profiles}, Code.UNKNOWN)
    squad = len(setup.party + setup.allies + setup.followers)
    insist(squad + sum(wave.count for wave in setup.waves) <= MOST_UNITS, Code.TOO_MANY_UNITS)
    for sheet in sheets:
        check_sheet(sheet)
    insist(len(setup.scenes) <= MOST_SCENES and not any(loose_ends(setup)), Code.UNKNOWN)
    check_modules(setup.house_rules)
    insist(are_valid_traits(setup.traits, Bearer.MISSION), Code.BAD_VALUE)
    families = (Family.ACTION, Family.MODULE)
    shared = [Attached(id_) for family in families for id_ in of_family(family, setup.house_rules.modules)]
    if setup.house_rules.tactic_uses == "squad":
        shared += [Attached(tactic, uses=1, side=Side.SQUAD) for tactic in of_family(Family.TACTIC)]
    if setup.scenes:
        shared.append(Attached(SCENES))
    if setup.skirmish or setup.automatic:
        shared.append(Attached(automatic.AUTOMATIC, side=Side.ENEMY))
    if setup.skirmish:
        shared.append(Attached(INJURED, side=Side.ENEMY))
    if setup.stand_in:
        # The last to hear that a turn begins is the first to act in it.
        shared.append(Attached(stand_in.STAND_IN))
    objectives = _markers(MarkerKind.OBJECTIVE, setup.objectives, setup.secret_objectives, dict(setup.labels))
    crates = _markers(MarkerKind.CRATE, setup.crates, setup.secret_crates, dict(setup.labels))
    play = Play(
        Battle(
            setup.house_rules,
            profiles=setup.profiles,
            waves=setup.waves,
            rules=tuple(shared),
            goals=setup.goals,
            markers=(*objectives[0], *crates[0]),
            secret_markers=(*objectives[1], *crates[1]),
            cards=Cards(setup.deck, tuple(range(len(setup.deck)))),
            skirmish=setup.skirmish,
            automatic=setup.automatic,
            stand_in=setup.stand_in,
            traits=setup.traits,
            script=Script(setup.scenes, marks=setup.marks) if setup.scenes else None,
        )
    )
    for sheet in setup.party:
        enlist(play.battle, sheet, Role.CHARACTER)
    for sheet in setup.allies:
        enlist(play.battle, sheet, Role.ALLY)
    for sheet in setup.followers:
        enlist(play.battle, orders.as_follower(sheet), Role.ALLY)
    play.push(*[Draw()] * room_in_hand(play.battle))
    settle(play)
    return Transition(play.battle, play.events)


def _checked(command: Plain, battle: Battle, seat: Seat) -> Objection | None:
    if battle.lurkers:
        named = (getattr(command, field, "") for field in ("unit", "target"))
        insist(
            all(battle.knows(seat, key) for key in (*named, *getattr(command, "crossing", ()))), Code.UNKNOWN
        )
    return check(command, battle, battle.with_loans(seat) if battle.lent else seat)


def apply(battle: Battle, seat: Seat, command: Command) -> Transition:
    """The next state and its events.

    Raises `Refusal`. The engine has no dice, so `ServerRoll` is for `engine.driver` to carry out.
    """
    plain = command.command if isinstance(command, Overrule) else command
    insist(seat.master or plain is command, Code.WRONG_SEAT)
    objection = _checked(plain, battle, seat)
    insist(not isinstance(plain, ServerRoll), Code.NOT_NOW)
    if objection and plain is command:
        raise Refusal(objection.code, objection)
    return carry_out(battle, plain, objection)


def carry_out(battle: Battle, command: Plain, objection: Objection | None = None) -> Transition:
    """`apply` with no check, for a command that is known to be sound, such as the driver's own dice."""
    play = Play(battle, overruled=objection is not None)
    if objection:
        play.tell(Kind.OVERRULED, rule=objection.code.value)
    perform(command, play)
    settle(play)
    return Transition(play.battle, play.events)


def allowed(battle: Battle, seat: Seat, commands: Iterable[Plain]) -> Iterator[Option]:
    for command in commands:
        try:
            objection = _checked(command, battle, seat)
        except Refusal:
            continue
        if objection is None:
            pointless = False
            if isinstance(command, Use):
                offer, unit, _held = offered(battle, command)
                pointless = offer.adds_nothing(battle, unit, command)
            yield Option(command, adds_nothing=pointless)
        elif seat.master:
            yield Option(Overrule(command), objection)


def options(battle: Battle, seat: Seat) -> list[Option]:
    """Every choice of play. Toggles, corrections and commands that carry free values are not listed."""
    return list(allowed(battle, seat, (command for lister in LISTERS for command in lister(battle))))
