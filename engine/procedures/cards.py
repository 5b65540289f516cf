"""The master's deck and hand, and playing a card."""

from collections.abc import Callable, Iterable, Iterator

from engine.card_meaning import as_played
from engine.core.dispatch import check, lists_candidates, master_only, perform
from engine.core.modules import Replaceable
from engine.core.play import Play
from engine.core.steps import Asking, Declared, interruptible, top
from engine.data.attached import Moment, Until
from engine.data.base import Side
from engine.data.battle import Battle, Running
from engine.data.cards import Card, Timing
from engine.data.commands import DrawCard, EndCard, Faces, PlayCard, Reply, Seat
from engine.data.events import Kind
from engine.data.powers import Duration, Power, Scope
from engine.data.prompts import Purpose, Throw
from engine.data.refusals import Code, Objection, insist
from engine.procedures.powers import CardStrikes, meets, next_turn_ends

HAND_SIZE = Replaceable[Callable[[Battle], int]]()
# Cards that stay in the deck, but never come up in a draw.
NOT_DRAWN = Replaceable[Callable[[Card], bool]]()


def drawable(battle: Battle, pile: Iterable[int]) -> list[int]:
    kept_out = NOT_DRAWN.in_use(battle)
    return [index for index in pile if not (kept_out and kept_out(battle.cards.all[index]))]


def room_in_hand(battle: Battle) -> int:
    size = HAND_SIZE.in_use(battle)
    most = size(battle) if size else battle.house_rules.master_cards
    return max(0, most - len(drawable(battle, battle.cards.hand)))


class Draw(Asking, frozen=True, tag="draw"):
    def waits(self, battle: Battle) -> bool:
        return bool(drawable(battle, battle.cards.deck))

    def run(self, play: Play) -> None:
        cards = play.battle.cards
        if drawable(play.battle, cards.discards):
            play.change_cards(deck=tuple(sorted(cards.deck + cards.discards)), discards=())
            play.tell(Kind.RESHUFFLED)
            play.push(self)

    def prompt(self, battle: Battle) -> Throw:
        return Throw(Purpose.DRAW, "", 1, (), sides=len(drawable(battle, battle.cards.deck)))

    def answer(self, play: Play, reply: Reply) -> None:
        assert isinstance(reply, Faces)
        cards = play.battle.cards
        drawn = drawable(play.battle, cards.deck)[reply.faces[0] - 1]
        play.change_cards(deck=tuple(i for i in cards.deck if i != drawn), hand=(*cards.hand, drawn))
        if not play.battle.stand_in:
            play.tell(Kind.DREW, label=cards.all[drawn].name)


def targets(battle: Battle, power: Power, *, seeing_all: bool) -> Iterator[tuple[str, str]]:
    """Each unit and weapon that the power can be used on. One that needs none gives a single blank pair."""
    card = as_played(Card.of(power))
    if card.scope not in (Scope.UNIT, Scope.WEAPON):
        yield "", ""
        return
    for unit in battle.on_table:
        if card.side not in (None, unit.side):
            continue
        if card.scope == Scope.UNIT:
            yield unit.key, ""
        elif seeing_all or not battle.is_hidden(unit.key):
            yield from ((unit.key, weapon.key) for weapon in unit.weapons)


def _in_time(battle: Battle, timing: Timing) -> bool:
    match timing:
        case Timing.ANY:
            return True
        case Timing.ROUND_START:
            return not battle.done and not (battle.turn and battle.turn.begun)
        case Timing.ENEMY_TURN | Timing.SQUAD_TURN:
            side = Side.ENEMY if timing == Timing.ENEMY_TURN else Side.SQUAD
            return battle.acting is not None and battle.acting.side == side
        case Timing.ATTACK:
            return isinstance(step := top(battle), Declared) and step.prompt(battle).strike is not None


def against_timing(battle: Battle, card: Card) -> Objection | None:
    in_time = battle.round >= card.from_round and _in_time(battle, card.timing)
    return None if in_time else Objection(Code.WRONG_TIMING)


def _until(battle: Battle, card: Card, starts: int, target: str) -> Until | None:
    match card.duration:
        case Duration.ATTACK:
            return Until(Moment.ATTACK_END, round=starts)
        case Duration.TURN:
            return Until(Moment.TURN_END, round=starts)
        case Duration.NEXT_TURN:
            return next_turn_ends(battle, target, starts)
        case Duration.ROUNDS:
            return Until(Moment.ROUND_END, round=starts + card.rounds - 1)
        case _:
            return None


def put_in_play(
    play: Play, power: Power, target: str, weapon: str, *, profile: str = "", owner: str = ""
) -> None:
    play.close_rerolls()
    set_running(play, running_for(play.battle, power, target, weapon, profile=profile, owner=owner))


def running_for(
    battle: Battle, power: Power, target: str, weapon: str = "", *, profile: str = "", owner: str = ""
) -> Running:
    card = as_played(Card.of(power))
    key, starts = f"card{battle.cards.played + 1}", battle.round + card.delay
    return Running(key, card, starts, owner, target, weapon, profile, _until(battle, card, starts, target))


def set_running(play: Play, running: Running) -> None:
    cards, card = play.battle.cards, running.card
    play.change_cards(running=(*cards.running, running), played=cards.played + 1)
    play.tell(
        Kind.CARD_PLAYED,
        running.owner,
        running.target,
        weapon=running.weapon,
        rule=running.rule,
        label=card.name,
        success=(play.battle.stand_in and not running.owner) or None,
    )
    if not card.delay:
        play.push(CardStrikes(running))


@check.register
def _check_play(command: PlayCard, battle: Battle, seat: Seat) -> Objection | None:
    master_only(battle, seat)
    insist(command.card in battle.cards.hand, Code.UNKNOWN)
    insist(interruptible(battle), Code.WAITING)
    card = as_played(battle.cards.all[command.card])
    insist((command.target, command.weapon) in targets(battle, card, seeing_all=True), Code.BAD_TARGET)
    insist(battle.profile(command.profile) if card.reinforces else not command.profile, Code.BAD_TARGET)
    unmet = command.target and not meets(battle, battle.units[command.target], card.condition, card.keyword)
    return against_timing(battle, card) or (Objection(Code.CONDITION_UNMET) if unmet else None)


@perform.register
def _play(command: PlayCard, play: Play) -> None:
    cards = play.battle.cards
    hand = tuple(i for i in cards.hand if i != command.card)
    play.change_cards(hand=hand, discards=(*cards.discards, command.card))
    put_in_play(play, cards.all[command.card], command.target, command.weapon, profile=command.profile)


@check.register
def _check_draw(_command: DrawCard, battle: Battle, seat: Seat) -> Objection | None:
    master_only(battle, seat)
    cards = battle.cards
    insist(drawable(battle, cards.deck + cards.discards), Code.NO_CARDS)
    insist(interruptible(battle), Code.WAITING)
    if not room_in_hand(battle):
        return Objection(Code.HAND_FULL)
    return Objection(Code.DREW_ALREADY) if cards.drawn_in_round == battle.round else None


@perform.register
def _draw(_command: DrawCard, play: Play) -> None:
    play.change_cards(drawn_in_round=play.battle.round)
    play.push(Draw())


@check.register
def _check_end(command: EndCard, battle: Battle, seat: Seat) -> None:
    master_only(battle, seat)
    insist(interruptible(battle), Code.WAITING)
    insist(any(running.key == command.key for running in battle.cards.running), Code.UNKNOWN)


@perform.register
def _end(command: EndCard, play: Play) -> None:
    play.close_rerolls()
    play.end_card(next(running for running in play.battle.cards.running if running.key == command.key))


@lists_candidates
def _candidates(battle: Battle) -> Iterator[PlayCard | DrawCard | EndCard]:
    for index in battle.cards.hand:
        card = battle.cards.all[index]
        for profile in [sheet.key for sheet in battle.profiles] if card.reinforces else [""]:
            yield from (PlayCard(index, *at, profile) for at in targets(battle, card, seeing_all=True))
    yield DrawCard()
    yield from (EndCard(running.key) for running in battle.cards.running)
