"""The game loop: each prompt goes to the dice, to geometry or to a bot."""

from collections.abc import Iterator
from itertools import chain

from battles.simulation import facts, toggles
from battles.simulation.bots import reactions
from battles.simulation.bots.aims import wounds_left
from battles.simulation.bots.cards import centre, personal_cards
from battles.simulation.bots.characters import CharacterTurn, ally_turn
from battles.simulation.bots.enemies import enemy_turn
from battles.simulation.bots.errands import Errands
from battles.simulation.bots.groups import next_group
from battles.simulation.bots.orders import orders
from battles.simulation.deployment import bring_on, deploy
from battles.simulation.ending import Referee
from battles.simulation.frames import FrameRecorder
from battles.simulation.indoors import rehouse
from battles.simulation.manoeuvres import follow
from battles.simulation.records import Game, Scenario
from battles.simulation.table import Table
from engine.core.steps import interruptible, top
from engine.data.base import Side
from engine.data.battle import Battle, Running
from engine.data.commands import Answer, Choose, EndBattle, EndTurn, Measure, Plain, Use
from engine.data.events import Event, Kind, standing
from engine.data.powers import Scope
from engine.data.prompts import Instruction, Orders, Pick, Prompt, Question, Throw, Topic
from engine.data.unit import Unit
from engine.modules.battlegroups import activation
from engine.modules.buildings.moves import ENTERED, LEFT, MANNED
from engine.modules.buildings.search import Found
from engine.modules.off_table.arrival import FROM_RESERVE
from engine.modules.open_movement.jumping import JUMPED
from engine.modules.open_movement.running import HAS_RUN
from engine.procedures.powers import CardStrikes
from engine.procedures.scoring import VICTORY
from engine.rules.actions import CARRY
from engine.rules.escort import ESCORTING

# With the notes below, the events that can move a miniature, or an object that is carried.
_MOVES = {Kind.MOVED, Kind.CHARGED, Kind.CONSOLIDATED, Kind.STOPPED, Kind.ARRIVED, Kind.USED, Kind.DELIVERED}
_THROUGH_WALLS = {ENTERED, MANNED, LEFT}
_NOTED_MOVES = {HAS_RUN, JUMPED, *_THROUGH_WALLS}


def _won(battle: Battle) -> bool:
    """On points, the engine makes the primary stand for the win. With none, the points say it."""
    primaries = [goal for goal in battle.goals if goal.primary]
    if not primaries and (victory := VICTORY.in_use(battle)):
        squad, enemy = victory.points(battle)
        return squad > enemy
    decisive = primaries or battle.goals
    return bool(decisive) and all(goal.done for goal in decisive)


class Match:
    def __init__(self, scenario: Scenario, seed: str, *, record: bool = False) -> None:
        self.table = table = Table(scenario, seed)
        self.errands, self.referee = Errands(table), Referee(table)
        self.film = FrameRecorder(table) if record else None
        self._read = 0
        self._turn = (0, "")
        self._commands: Iterator[Plain] = iter(())
        self._attempts: set[tuple[tuple[int, str], Use]] = set()

    def play(self) -> Game:
        table = self.table
        while True:
            self._catch_up()
            if table.battle.ending:
                break
            self._step()
        battle = table.battle
        done = [goal for goal in battle.goals if goal.done]
        return Game(
            won=_won(battle),
            points=sum(goal.points for goal in done),
            rounds=battle.round,
            dead=tuple(unit.key for unit in battle.party if not unit.alive),
            done=tuple(goal.key for goal in done),
            frames=tuple(self.film.frames) if self.film else (),
        )

    def _catch_up(self) -> None:
        """Moves the miniatures as the events say, and then sets the toggles."""
        table = self.table
        while self._read < len(table.driver.events):
            events = standing(table.driver.events[self._read :])
            self._read = len(table.driver.events)
            moved = deploy(table)
            for event in events:
                noted = event.rule in _NOTED_MOVES
                if noted or event.kind in _MOVES:
                    moved += self._moved_by(event)
                self.referee.notice(event, moved=noted or event.kind == Kind.MOVED)
            self.errands.drop_what_is_lost()
            if self.film:
                self.film.add(events)
            for running in table.battle.cards.running:
                if running.card.scope == Scope.AREA:
                    self._place(running)
            if not table.battle.ending and (moved or Kind.DIED in [event.kind for event in events]):
                toggles.after_moves(table, moved, [e.unit for e in events if e.kind == Kind.CHARGED])

    def _moved_by(self, event: Event) -> list[str]:
        table, key = self.table, event.unit
        match event.kind:
            case Kind.NOTED if event.rule in _THROUGH_WALLS:
                rehouse(table, key)
            case Kind.MOVED | Kind.CHARGED | Kind.CONSOLIDATED | Kind.NOTED:
                table.at[key] = table.heading.pop(key, table.at[key])
            case Kind.STOPPED:
                table.at[key] = table.stops.get(event.target, table.at[key])
            case Kind.ARRIVED if event.rule == FROM_RESERVE:
                return bring_on(table, event.units)
            case Kind.USED if event.rule == CARRY:
                self.errands.picked_up(key)
                return []
            case Kind.DELIVERED:
                self.errands.delivered(key)
                return []
            case _:
                return []
        unit = table.battle.units[key]
        escorted = [held.arg for held in unit.rules if held.rule == ESCORTING and unit.character]
        for friend in escorted:
            table.put_near(friend, table.at[key])
        return [key, *escorted]

    def _place(self, running: Running) -> None:
        table = self.table
        if running.key in table.areas or running.around:
            return
        if running.centre:
            table.areas[running.key] = table.at[running.centre]
        elif running.rule:
            user = table.battle.units[running.owner]
            ranges = (
                h.ability.range + h.ability.radius
                for h in user.abilities
                if h.ability and h.label == running.card.name
            )
            table.areas[running.key] = centre(table, running.card, user.side, user.key, max(ranges))
        else:
            table.areas[running.key] = centre(
                table, running.card, Side.SQUAD if running.owner else Side.ENEMY
            )

    def _step(self) -> None:
        table, battle = self.table, self.table.battle
        if battle.acting and interruptible(battle):
            fresh = self._turn != (battle.round, battle.acting.key)
            if command := self._interruption(fresh=fresh):
                table.send(command)
                return
            if fresh:
                self._turn, self._commands = (battle.round, battle.acting.key), self._turn_of(battle.acting)
        if prompt := table.prompt:
            self._answer(prompt)
        else:
            table.send(next(self._commands, EndTurn(self._turn[1])))

    def _interruption(self, *, fresh: bool) -> Plain | None:
        table = self.table
        if table.battle.openings and (use := reactions.counterattack(table)):
            return use
        return EndBattle() if fresh and self.referee.calls_it() else None

    def _turn_of(self, unit: Unit) -> Iterator[Plain]:
        table = self.table
        if unit.side == Side.ENEMY:
            return enemy_turn(table, unit.key)
        if not unit.character:
            return ally_turn(table, unit)
        cards = filter(table.allows, personal_cards(table, unit))
        return chain(cards, CharacterTurn(table, self.errands, unit).commands())

    def _answer(self, prompt: Prompt) -> None:
        table = self.table
        match prompt:
            case Instruction():
                table.send(Choose(follow(table, prompt)))
            case Orders():
                table.send(orders(table, prompt))
            case Question():
                table.send(Answer(facts.answer(table, prompt)))
            case Pick(topic=Topic.AREA):
                step = top(table.battle)
                assert isinstance(step, CardStrikes)
                table.send(Choose(facts.in_area(table, prompt, step.running.key)))
            case Pick(topic=Topic.AROUND):
                table.send(Choose(facts.around(table, prompt)))
            case Pick(rule=activation.ACTIVATES):
                table.send(Choose((next_group(table, prompt),)))
            case Pick() if isinstance(top(table.battle), Found):
                table.send(Choose((facts.found(table, prompt),)))
            case Pick(many=True):
                table.send(Choose())
            case Pick():
                table.send(Choose((max(prompt.among, key=lambda key: wounds_left(table.battle.units[key])),)))
            case Throw(opening=True):
                self._open(prompt)
            case _:
                self._roll()

    def _open(self, throw: Throw) -> None:
        table, strike = self.table, throw.strike
        shot = strike if strike and table.battle.units[throw.unit].weapon(strike.weapon).ranged else None
        declared = top(table.battle)
        if shot:
            toggles.mark_shot(table, shot)
        # A card may forbid the attack once a toggle has changed.
        if top(table.battle) is not declared:
            return
        if measured := facts.measure(table, throw):
            table.send(Measure(measured))
        for split in facts.splits(table):
            table.send(split)
        use = reactions.before_the_dice(table, throw)
        # A shot that was called off leaves its reaction on offer.
        if use and (attempt := (self._turn, use)) not in self._attempts:
            self._attempts.add(attempt)
            table.send(use)
            return
        self._roll()
        if shot:
            toggles.mark_height(table, shot.attacker)
            toggles.mark_height(table, shot.target)

    def _roll(self) -> None:
        since = self.table.battle.events_told
        self.table.roll()
        if use := reactions.reroll(self.table, since):
            self.table.send(use)
