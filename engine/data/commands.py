"""Everything that a seat can ask of a battle. In JSON the tag is in `do`."""

from enum import StrEnum

from engine.data.base import Data
from engine.data.sheet import Sheet


class Seat(Data, frozen=True):
    """Who is asking. A seat that runs no unit only watches.

    A `referee` stands in where there is no master: it answers for any unit, but sees no secret.
    """

    master: bool = False
    units: tuple[str, ...] = ()
    referee: bool = False

    @property
    def in_charge(self) -> bool:
        return self.master or self.referee

    def runs(self, *units: str) -> bool:
        return self.master or self.referee or any(unit in self.units for unit in units)


MASTER = Seat(master=True)
SPECTATOR = Seat()


class _Command(Data, frozen=True, tag_field="do", forbid_unknown_fields=True):
    pass


class Move(_Command, frozen=True, tag="move"):
    """`crossing` names the enemies whose engagement range the path enters, in order."""

    unit: str
    crossing: tuple[str, ...] = ()


class Evade(_Command, frozen=True, tag="evade"):
    unit: str


class Attack(_Command, frozen=True, tag="attack"):
    """`holds_back` names weapons that would have gone along with this one."""

    unit: str
    weapon: str
    target: str
    facts: dict[str, int] = {}
    holds_back: tuple[str, ...] = ()


class Charge(_Command, frozen=True, tag="charge"):
    unit: str
    target: str
    facts: dict[str, int] = {}


class Consolidate(_Command, frozen=True, tag="consolidate"):
    """Ends the turn within 1" of a unit or an objective."""

    unit: str
    target: str


class EndTurn(_Command, frozen=True, tag="end_turn"):
    unit: str


class EndAfterwards(_Command, frozen=True, tag="end_afterwards"):
    """Has the turn end by itself once the unit's open attack is over, whatever that still asks."""

    unit: str


class GoFirst(_Command, frozen=True, tag="go_first"):
    unit: str


class Use(_Command, frozen=True, tag="use"):
    """Takes what a rule offers: an action, a tactic, a personal card, an ability, or a module's `choice`."""

    rule: str
    unit: str
    target: str = ""
    weapon: str = ""
    throw: int = 0
    dice: tuple[int, ...] = ()
    choice: str = ""


class Measure(_Command, frozen=True, tag="measure"):
    """Changes the facts, or the weapon, of a declared attack or charge."""

    facts: dict[str, int] = {}
    weapon: str = ""


class Split(_Command, frozen=True, tag="split"):
    """Aims a weapon that attacks along with the declared one. With no `target` it holds back.

    Naming another mode of that weapon changes to it.
    """

    weapon: str
    target: str = ""
    facts: dict[str, int] = {}


class CallOff(_Command, frozen=True, tag="call_off"):
    pass


class Faces(_Command, frozen=True, tag="faces"):
    """Real dice. `unit` says whose initiative it is."""

    faces: tuple[int, ...]
    unit: str = ""


class ServerFaces(Faces, frozen=True, tag="server_faces"):
    """Made by the driver alone, and left out of `Command` so that nobody can send it."""


class ServerRoll(_Command, frozen=True, tag="roll"):
    """Asks the driver for dice: for the rest of what is being resolved or, with `once`, for one throw."""

    unit: str = ""
    once: bool = False


class Result(_Command, frozen=True, tag="result"):
    """The outcome alone. In an attack `slain` models die, then the next loses `damage` PF.

    A hit with no `damage` only reveals the target, and the attack stays open. `apart` pairs the number of a
    model that is hurt out of turn, such as a leader, with the PF that it loses.
    """

    success: bool
    damage: int | None = None
    slain: int = 0
    apart: tuple[tuple[int, int], ...] = ()


class Counted(StrEnum):
    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    IGNORE = "ignore"


class Count(_Command, frozen=True, tag="count"):
    """How many real dice succeeded. Wounds may be counted at once, with the throws before them untold."""

    of: Counted
    successes: int


class Answer(_Command, frozen=True, tag="answer"):
    value: int


class Choose(_Command, frozen=True, tag="choose"):
    units: tuple[str, ...] = ()


class Behave(_Command, frozen=True, tag="behave"):
    """Has an enemy play the rest of its turn by its behaviour and, with `row`, those that follow it too."""

    unit: str
    row: bool = False


class Order(Data, frozen=True, forbid_unknown_fields=True):
    """To take cover or else to engage, `toward` an objective or an enemy: the nearest, if none is named."""

    unit: str
    cover: bool = False
    toward: str = ""


class GiveOrders(_Command, frozen=True, tag="give_orders"):
    """A follower who is left out keeps its last order."""

    orders: tuple[Order, ...] = ()


class Mark(_Command, frozen=True, tag="mark"):
    unit: str
    rule: str
    on: bool


class Within(_Command, frozen=True, tag="within"):
    """Says whether a unit is within an aura, which is named by its key in the view."""

    unit: str
    aura: str
    on: bool


class Near(_Command, frozen=True, tag="near"):
    """Says whether a unit is within 1" of an enemy or an objective."""

    unit: str
    target: str
    on: bool


class Score(_Command, frozen=True, tag="score"):
    """The master's word stands until `done` is None, which hands the goal back to the engine."""

    goal: str
    done: bool | None


class Volley(_Command, frozen=True, tag="volley"):
    """Declares what enemies that act in a row do, and ends each one's turn after that.

    One that is not named passes if a later one is named, and otherwise keeps its turn.
    """

    attacks: tuple[Attack, ...] = ()
    charges: tuple[Charge, ...] = ()
    passes: tuple[str, ...] = ()


class DrawCard(_Command, frozen=True, tag="draw_card"):
    pass


class PlayCard(_Command, frozen=True, tag="play_card"):
    card: int
    target: str = ""
    weapon: str = ""
    profile: str = ""


class EndCard(_Command, frozen=True, tag="end_card"):
    key: str


class Role(StrEnum):
    CHARACTER = "character"
    ALLY = "ally"
    ENEMY = "enemy"


class Arrive(_Command, frozen=True, tag="arrive"):
    """Brings in units of one of the battle's profiles, or of a new `sheet`."""

    profile: str = ""
    sheet: Sheet | None = None
    role: Role = Role.ENEMY
    count: int = 1


# What `Correct` can set, besides a `Stat` and the uses of a rule.
WOUNDS_LEFT = "wounds_left"
MODELS = "models"
INITIATIVE = "initiative"
REVEALED = "revealed"
NERVE = "nerve"
SHOTS_LEFT = "shots_left"
RELOADED = "reloaded"
SKILL = "skill"
ROUND = "round"
TAKEN = "taken"
CARRIED = "carried"
USES = "uses"


class Correct(_Command, frozen=True, tag="correct"):
    """Sets a value of the battle, a unit, or one of its weapons. Attacks and damage may be dice, as text.

    With the number of a `model`, it is that model's value alone. An `ability` is counted from 1.
    """

    field: str
    value: int | str
    unit: str = ""
    weapon: str = ""
    model: int = 0
    ability: int = 0


class Lift(_Command, frozen=True, tag="lift"):
    """Takes a condition off a unit."""

    unit: str
    rule: str


class Reveal(_Command, frozen=True, tag="reveal"):
    """Puts a secret objective or crate in play, or makes a lurking `unit` known."""

    marker: str = ""
    unit: str = ""


class FireScene(_Command, frozen=True, tag="fire_scene"):
    scene: str


class StrikeScene(_Command, frozen=True, tag="strike_scene"):
    """Strikes out a scene that is to come or, without `on`, puts it back."""

    scene: str
    on: bool = True


class Lend(_Command, frozen=True, tag="lend"):
    """Has the player of a dead character run an ally or an enemy. With no `unit`, that ends."""

    character: str
    unit: str = ""


class EndBattle(_Command, frozen=True, tag="end_battle"):
    pass


Reply = Faces | Result | Answer | Choose | GiveOrders
Plain = (
    Move
    | Evade
    | Attack
    | Charge
    | Consolidate
    | EndTurn
    | EndAfterwards
    | GoFirst
    | Behave
    | Use
    | Measure
    | Split
    | CallOff
    | ServerRoll
    | Reply
    | Count
    | Mark
    | Within
    | Near
    | Score
    | Volley
    | DrawCard
    | PlayCard
    | EndCard
    | Arrive
    | Correct
    | Lift
    | Reveal
    | FireScene
    | StrikeScene
    | Lend
    | EndBattle
)


class Overrule(_Command, frozen=True, tag="overrule"):
    """The master's way past a rule of the game."""

    command: Plain


Command = Plain | Overrule
