"""What the engine does in a master's place: the deck, ambushes and secret markers (STORY-8)."""

from msgspec.structs import replace

from engine.behaviours.deck import Why, choice_for
from engine.core.hooks import FORESTALLS, ROUND_OPENED, TURN_BEGAN, Family, rule
from engine.core.play import Play
from engine.core.steps import Pause, Record, Step
from engine.data.attached import Attached
from engine.data.base import Side
from engine.data.battle import Battle
from engine.data.events import Kind
from engine.data.goals import GoalKind
from engine.data.prompts import Strike
from engine.data.scenes import Ambush, When
from engine.data.setup import Wave
from engine.data.unit import Unit
from engine.planning import is_quarry
from engine.procedures.cards import Draw, drawable, room_in_hand, running_for, set_running
from engine.procedures.markers import put_in_play
from engine.procedures.scenes import spring

STAND_IN = rule("stand_in", "STORY-8", Family.OTHER)
MARKERS_ALL_OUT_IN_ROUND = 3


class LastCard(Record, frozen=True, tag="last_card"):
    round: int = 0


class DeckDraws(Draw, frozen=True, tag="deck_draws"):
    # Nobody chose the moment, so it takes no chance of a re-roll from the players.
    follows = True


class DeckPlays(Step, frozen=True, tag="deck_plays"):
    card: int
    why: Why
    unit: str = ""
    weapon: str = ""
    profile: str = ""
    units: int | None = None

    def run(self, play: Play) -> None:
        battle, cards = play.battle, play.battle.cards
        play.keep(LastCard(battle.round))
        hand = tuple(index for index in cards.hand if index != self.card)
        play.change_cards(hand=hand, discards=(*cards.discards, self.card))
        card, area = cards.all[self.card], self.why == Why.IN_THE_AREA
        running = running_for(battle, card, "" if area else self.unit, self.weapon, profile=self.profile)
        set_running(play, replace(running, centre=self.unit if area else ""))
        play.tell(Kind.DECK_CHOSE, target=self.unit, rule=self.why.value, amount=self.units)


def _next_card(battle: Battle, strike: Strike | None = None) -> DeckPlays | None:
    """One in a round, and none once the table is clear of enemies."""
    if not (battle.stand_in and battle.cards.hand) or battle.record(LastCard()).round == battle.round:
        return None
    if not battle.forces(Side.ENEMY):
        return None
    for index in battle.cards.hand:
        if choice := choice_for(battle, battle.cards.all[index], strike):
            return DeckPlays(index, *choice)
    return None


class TurnOpens(Step, frozen=True, tag="turn_opens"):
    pause = Pause.BETWEEN_DEEDS

    def run(self, play: Play) -> None:
        _reveal_markers(play)
        if step := _next_card(play.battle):
            play.push(step)


@TURN_BEGAN.on(STAND_IN)
def _as_a_turn_opens(play: Play, _unit: Unit, _held: Attached, _round: int) -> None:
    play.push(TurnOpens())


FORESTALLS.append(_next_card)


def _reveal_markers(play: Play) -> None:
    """The next of a kind comes out once all the others are taken, and late enough they all do."""
    battle = play.battle
    for marker in battle.secret_markers:
        taken = all(one.taken_by for one in battle.markers if one.kind == marker.kind)
        if taken or battle.round >= MARKERS_ALL_OUT_IN_ROUND:
            put_in_play(play, [marker])
            play.tell(Kind.REVEALED, marker.key)


def _waits_for_a_scene(battle: Battle, wave: Wave) -> bool:
    scenes = battle.script.to_come if battle.script else []
    deeds = (deed for scene in scenes if scene.cue.when != When.MASTER for deed in scene.deeds)
    if not any(isinstance(deed, Ambush) and deed.profile in ("", wave.profile) for deed in deeds):
        return False
    # A scene that may never come must not keep a goal from being done.
    hunts = (goal.task for goal in battle.goals if goal.open and goal.task.kind == GoalKind.KILL)
    profile = battle.profile(wave.profile)
    return bool(battle.forces(Side.ENEMY)) or not any(profile and is_quarry(task, profile) for task in hunts)


def _refresh_the_hand(play: Play) -> None:
    """A full hand that had nothing to play in the last round gives up its oldest card."""
    battle, cards = play.battle, play.battle.cards
    idle = battle.record(LastCard()).round < battle.round - 1
    if idle and not room_in_hand(battle) and drawable(battle, cards.deck + cards.discards):
        oldest = drawable(battle, cards.hand)[:1]
        hand = tuple(index for index in cards.hand if index not in oldest)
        play.change_cards(hand=hand, discards=(*cards.discards, *oldest))
    if room_in_hand(battle):
        play.push(DeckDraws())


@ROUND_OPENED.on(STAND_IN)
def _as_a_round_opens(play: Play) -> None:
    battle = play.battle
    for wave in battle.waves:
        if wave.lurking and wave.round < battle.round and not _waits_for_a_scene(battle, wave):
            spring(play, wave.profile)
    if battle.round > 1:
        _refresh_the_hand(play)
