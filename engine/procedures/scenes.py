"""Firing a scene, and carrying out its deeds in their written order (SCENE-1 to SCENE-5)."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.card_meaning import as_played
from engine.core.dispatch import check, lists_candidates, master_only, perform
from engine.core.hooks import AT_REST, Family, rule
from engine.core.play import Play
from engine.core.steps import Asking, Declared, interruptible, pause_in, top
from engine.data.base import Side
from engine.data.battle import Battle, Ending
from engine.data.cards import Card
from engine.data.commands import Choose, FireScene, Reply, Seat, StrikeScene
from engine.data.events import Kind
from engine.data.powers import Scope
from engine.data.prompts import Pick, Topic
from engine.data.refusals import Code, Refusal, insist
from engine.data.scenes import (
    AddGoal,
    Ambush,
    Audience,
    Bring,
    Deed,
    Finish,
    PlayNamed,
    Scene,
    Script,
    SetMark,
    Show,
    Shown,
    Transform,
)
from engine.names import folded
from engine.procedures.arrivals import bring, bring_waves
from engine.procedures.cards import running_for, set_running
from engine.procedures.cues import a_scene_is_under_way, first_due
from engine.procedures.engagement import stop_lurking
from engine.procedures.powers import meets
from engine.procedures.progress import grounds
from engine.procedures.rounds import end_battle
from engine.procedures.scoring import change_goal, judge_open_goals
from engine.procedures.transformation import transform

SCENES = rule("scenes", "SCENE-3", Family.OTHER)


def _script(battle: Battle) -> Script:
    assert battle.script
    return battle.script


def _transform(play: Play, deed: Transform, subject: str) -> None:
    """The unit that set the scene off, even dead, or else every living one of that profile."""
    battle = play.battle
    kind = [
        unit for unit in battle.units.values() if unit.side == Side.ENEMY and unit.is_or_was(deed.profile)
    ]
    if sheet := battle.profile(deed.into):
        for unit in [unit for unit in kind if unit.key == subject] or [u for u in kind if u.in_battle]:
            transform(play, unit.key, sheet, afresh=deed.afresh)


def spring(play: Play, profile: str) -> None:
    """Ends the ambush of a profile's lurkers, or of all. Those yet to arrive will do so in plain sight."""
    battle = play.battle
    stop_lurking(play, *(unit.key for unit in battle.on_table if not profile or unit.is_or_was(profile)))
    battle.waves = tuple(replace(w, lurking=False) if profile in ("", w.profile) else w for w in battle.waves)
    if battle.stand_in:
        bring_waves(play, sudden=True)


def _show(play: Play, deed: Show, reader: str) -> None:
    script = _script(play.battle)
    shown = Shown(deed.handout, deed.title, play.battle.round, reader, deed.to == Audience.MASTER)
    others = (one for one in script.shown if replace(one, round=shown.round) != shown)
    play.battle.script = replace(script, shown=(*others, shown))
    play.tell(Kind.SHOWN, target=reader, rule=deed.handout, label=deed.title, secret=shown.secret)


def _set_mark(play: Play, deed: SetMark) -> None:
    script = _script(play.battle)
    others = tuple(mark for mark in script.marks if folded(mark) != folded(deed.mark))
    play.battle.script = replace(script, marks=(*others, deed.mark) if deed.on else others)
    play.tell(Kind.STORY_MARKED, label=deed.mark, success=deed.on, secret=True)


def _finish(play: Play, deed: Finish) -> None:
    for goal in play.battle.goals:
        if deed.won and goal.primary and not goal.done:
            change_goal(play, replace(goal, done=True, failed=False))
            play.tell(Kind.SCORED, label=goal.name, amount=goal.points, success=True)
    end_battle(play, Ending.SCENE)


class DoDeed(Asking, frozen=True, tag="do_deed"):
    """`subject` is the unit that the scene's cue was about, and `cause` the character who set it off."""

    before_the_end = True
    scripted = True
    follows = True
    calm = True

    deed: Deed
    subject: str = ""
    cause: str = ""

    def _among(self, battle: Battle) -> list[str]:
        """The units that it could be for, if it is for one."""
        match self.deed:
            case Show(to=Audience.CAUSE) if self.cause:
                return [self.cause]
            case Show(to=Audience.CAUSE | Audience.CHOSEN):
                return [unit.key for unit in battle.party]
            case PlayNamed(card) if as_played(card).scope in (Scope.UNIT, Scope.WEAPON):
                units = (unit for unit in battle.on_table if card.side in (None, unit.side))
                able = [unit.key for unit in units if meets(battle, unit, card.condition, card.keyword)]
                return [key for key in (self.subject, self.cause) if key in able][:1] or able
        return []

    def waits(self, battle: Battle) -> bool:
        return len(self._among(battle)) > 1 and not battle.stand_in

    def prompt(self, battle: Battle) -> Pick:
        among = tuple(self._among(battle))
        if isinstance(self.deed, Show):
            return Pick(Topic.READER, "", (), among, label=self.deed.title, rule=SCENES)
        assert isinstance(self.deed, PlayNamed)
        return Pick(Topic.CARD_TARGET, "", (), among, label=self.deed.card.name, rule=SCENES)

    def answer(self, play: Play, reply: Reply) -> None:
        assert isinstance(reply, Choose)
        self._do(play, reply.units[0])

    def run(self, play: Play) -> None:
        """Where nobody can be asked to choose, it is for the next of them to act."""
        among, waiting = self._among(play.battle), [unit.key for unit in play.battle.to_act]
        self._do(play, next((key for key in (*waiting, *among) if key in among), ""))

    def _centre(self, battle: Battle, card: Card) -> str:
        """An area that nobody can place lies on whoever the scene is about, or on the next PG to act."""
        party = (unit.key for unit in (*battle.to_act, *battle.party) if unit.character and unit.in_play)
        return self.subject or next(party, "") if battle.stand_in and card.scope == Scope.AREA else ""

    def _do(self, play: Play, chosen: str) -> None:
        battle = play.battle
        match deed := self.deed:
            case Show():
                _show(play, deed, chosen)
            case PlayNamed(card, profile):
                if chosen or as_played(card).scope not in (Scope.UNIT, Scope.WEAPON):
                    running = running_for(battle, card, chosen, profile=profile)
                    set_running(play, replace(running, centre=self._centre(battle, running.card)))
            case Bring(profile, count):
                bring(play, profile, count, sudden=True)
            case Ambush(profile):
                spring(play, profile)
            case Transform():
                _transform(play, deed, self.subject)
            case AddGoal(goal) if all(goal.key != known.key for known in battle.goals):
                battle.goals += (goal,)
                play.tell(Kind.GOAL_ADDED, label=goal.name)
            case SetMark():
                _set_mark(play, deed)
            case Finish():
                _finish(play, deed)


def _fire(play: Play, scene: Scene, subject: str = "") -> None:
    battle, script = play.battle, _script(play.battle)
    battle.script = replace(script, fired=script.fired | {scene.key: battle.round})
    play.tell(Kind.SCENE_FIRED, rule=scene.key, label=scene.name, secret=True)
    # What befalls an enemy is the doing of the character whose turn it is.
    doer = battle.units[subject] if subject else None
    doer = battle.acting if doer and doer.side == Side.ENEMY else doer
    cause = doer.key if doer and doer.character else ""
    play.push(*(DoDeed(deed, subject, cause) for deed in scene.in_order))


def _already_judged(play: Play) -> bool:
    """The command found the battle at rest, and has changed nothing that goals are judged on."""
    before = play.before
    at_rest = pause_in(before) is not None and not a_scene_is_under_way(before)
    return at_rest and grounds(play.battle) == grounds(before)


@AT_REST.on(SCENES)
def _step_in(play: Play) -> None:
    if not play.battle.round or a_scene_is_under_way(play.battle):
        return
    if due := first_due(play.battle):
        _fire(play, *due)
    elif not _already_judged(play):
        judge_open_goals(play)


def _scene_to_come(battle: Battle, key: str) -> Scene:
    for scene in battle.script.to_come if battle.script else ():
        if scene.key == key:
            return scene
    raise Refusal(Code.UNKNOWN)


@check.register
def _check_fire(command: FireScene, battle: Battle, seat: Seat) -> None:
    master_only(battle, seat)
    _scene_to_come(battle, command.scene)
    at_ease = interruptible(battle) and not isinstance(top(battle), Declared)
    insist(battle.round and at_ease and not a_scene_is_under_way(battle), Code.WAITING)


@perform.register
def _fire_early(command: FireScene, play: Play) -> None:
    play.close_rerolls()
    _fire(play, _scene_to_come(play.battle, command.scene))


@check.register
def _check_strike(command: StrikeScene, battle: Battle, seat: Seat) -> None:
    master_only(battle, seat)
    if command.on:
        _scene_to_come(battle, command.scene)
    else:
        insist(battle.script and command.scene in battle.script.struck, Code.UNKNOWN)


@perform.register
def _strike(command: StrikeScene, play: Play) -> None:
    def strike(then: Play) -> None:
        script = _script(then.battle)
        others = tuple(key for key in script.struck if key != command.scene)
        then.battle.script = replace(script, struck=(*others, command.scene) if command.on else others)

    play.also_in_the_past(strike)
    scene = _script(play.battle).find(command.scene)
    assert scene
    play.tell(Kind.SCENE_STRUCK, rule=scene.key, label=scene.name, success=command.on, secret=True)


@lists_candidates
def _candidates(battle: Battle) -> Iterator[FireScene]:
    yield from (FireScene(scene.key) for scene in (battle.script.to_come if battle.script else ()))
