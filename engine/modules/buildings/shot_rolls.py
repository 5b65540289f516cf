"""The numbers and the throws of a shot at a building: attacks, hit, wound, damage."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.core.hooks import Family, Query, rule
from engine.core.play import Play
from engine.core.rolling import Rolling, taken_up, tell_roll
from engine.core.steps import Asking
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.commands import Answer, Reply, Result
from engine.data.dice import Roll
from engine.data.events import Open, event
from engine.data.numbers import Modifier, Number
from engine.data.prompts import Fact, Purpose, Question, Throw, Topic
from engine.data.stats import NO_SAVE
from engine.modules.buildings import town
from engine.modules.buildings.damage import damage
from engine.modules.buildings.town import BUILDINGS, HIT_ON, TOUGHNESS
from engine.procedures.attack_rolls import misses_again
from engine.procedures.numbers import ToHarm, ToHit, facts_for, harm_against, to_hit

SHOOT = rule("shoot_building", "BUILD-1", Family.MODULE, module=BUILDINGS)
_UNHARMED = event("building_unharmed", Open("unit label"))


class Shot(Data, frozen=True):
    unit: str
    weapon: str
    number: int
    answers: dict[str, int] = {}

    def possible(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play and bool(town.building(battle, self.number).left)

    def query(self, battle: Battle) -> Query:
        unit = battle.units[self.unit]
        query = Query(battle, unit, unit.weapon(self.weapon))
        query.facts = {fact.key: fact.value for fact in facts_for(query, self.answers)}
        return query

    def facts(self, battle: Battle) -> tuple[Fact, ...]:
        return facts_for(self.query(battle), self.answers)

    def to_hit(self, battle: Battle) -> ToHit:
        aim = to_hit(self.query(battle))
        return replace(aim, need=Number(HIT_ON, HIT_ON) if aim.need else None)

    def to_harm(self, battle: Battle) -> ToHarm:
        left = town.building(battle, self.number).left
        toughness, save = Number(TOUGHNESS, TOUGHNESS), Number(NO_SAVE, NO_SAVE)
        return harm_against(self.query(battle), toughness, save, (left,))


class ShotRoll(Rolling, frozen=True):
    follows = True

    shot: Shot

    def waits(self, battle: Battle) -> bool:
        return self.shot.possible(battle)

    def throw(self, purpose: Purpose, count: int, **more: Any) -> Throw:
        return Throw(purpose, self.shot.unit, count, (self.shot.unit,), rule=SHOOT, **more)

    def take_result(self, play: Play, result: Result) -> None:
        if result.success:
            play.push(CountPoints(self.shot))
        else:
            play.tell(_UNHARMED, self.shot.unit, label=str(self.shot.number))


def first_roll(battle: Battle, shot: Shot) -> ShotRoll:
    aim = shot.to_hit(battle)
    if aim.attacks.value.count:
        return RollAttacks(shot)
    return (RollHits if aim.need else RollWounds)(shot, sum(aim.attacks.value.totals(aim.models)))


class RollAttacks(ShotRoll, frozen=True, tag="buildings_attacks"):
    def prompt(self, battle: Battle) -> Throw:
        aim = self.shot.to_hit(battle)
        dice = aim.attacks.value
        return self.throw(Purpose.ATTACKS, aim.models * dice.count, sides=dice.sides, group=dice.count)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        aim = self.shot.to_hit(play.battle)
        attacks = sum(aim.attacks.value.totals(aim.models, roll.faces))
        tell_roll(play, throw, roll, attacks)
        play.push((RollHits if aim.need else RollWounds)(self.shot, attacks))


class RollHits(ShotRoll, frozen=True, tag="buildings_hits"):
    attacks: int

    def prompt(self, battle: Battle) -> Throw:
        spare = self.shot.to_hit(battle).spare_dice.value
        return self.throw(Purpose.HIT, self.attacks + spare, need=Number(HIT_ON, HIT_ON), spare=spare)

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        return misses_again(play, self.shot.query(play.battle), roll, HIT_ON)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        hits, criticals = roll.successes(HIT_ON), roll.faces.count(6)
        tell_roll(play, throw, roll, hits)
        harm = self.shot.to_harm(play.battle)
        sure = criticals if harm.wounds_plainly or harm.wounds_critically else 0
        if criticals and harm.extra_hit_dice.count:
            play.push(RollExtraHits(self.shot, criticals, hits - sure, sure))
        else:
            play.push(RollWounds(self.shot, hits - sure + criticals * harm.extra_hits.value, sure))


class RollExtraHits(ShotRoll, frozen=True, tag="buildings_extra_hits"):
    criticals: int
    hits: int
    sure: int

    def prompt(self, battle: Battle) -> Throw:
        dice = self.shot.to_harm(battle).extra_hit_dice
        return self.throw(Purpose.EXTRA_HITS, self.criticals * dice.count, sides=dice.sides, group=dice.count)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        extra = sum(self.shot.to_harm(play.battle).extra_hit_dice.totals(self.criticals, roll.faces))
        tell_roll(play, throw, roll, extra)
        play.push(RollWounds(self.shot, self.hits + extra, self.sure))


class RollWounds(ShotRoll, frozen=True, tag="buildings_wounds"):
    """`sure` counts the wounds that need no roll."""

    hits: int
    sure: int = 0

    def waits(self, battle: Battle) -> bool:
        return self.hits > 0 and self.shot.possible(battle)

    def prompt(self, battle: Battle) -> Throw:
        return self.throw(Purpose.WOUND, self.hits, need=self.shot.to_harm(battle).wound)

    def free_reroll(self, play: Play, throw: Throw, roll: Roll) -> tuple[Modifier, Sequence[int]] | None:
        harm = self.shot.to_harm(play.battle)
        return taken_up(roll, harm.wound.value, harm.wound_rerolls)

    def run(self, play: Play) -> None:
        play.push(RollDamage(self.shot, self.sure))

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        wounds = roll.successes(self.shot.to_harm(play.battle).wound.value)
        tell_roll(play, throw, roll, wounds)
        play.push(RollDamage(self.shot, wounds + self.sure))


class RollDamage(ShotRoll, frozen=True, tag="buildings_damage"):
    wounds: int

    def waits(self, battle: Battle) -> bool:
        return self.shot.possible(battle) and self.wounds * self.shot.to_harm(battle).damage.value.count > 0

    def prompt(self, battle: Battle) -> Throw:
        dice = self.shot.to_harm(battle).damage.value
        return self.throw(Purpose.DAMAGE, self.wounds * dice.count, sides=dice.sides, group=dice.count)

    def run(self, play: Play) -> None:
        if self.wounds and self.shot.possible(play.battle):
            blows = self.shot.to_harm(play.battle).damage.value.totals(self.wounds)
            damage(play, self.shot.number, sum(blows), by=self.shot.unit)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        points = sum(self.shot.to_harm(play.battle).damage.value.totals(self.wounds, roll.faces))
        tell_roll(play, throw, roll, points)
        damage(play, self.shot.number, points, by=self.shot.unit)


class CountPoints(Asking, frozen=True, tag="buildings_count_points"):
    """Asks how many structure points real dice took off. The first answer is 1 point."""

    follows = True

    shot: Shot

    def waits(self, battle: Battle) -> bool:
        return self.shot.possible(battle)

    def prompt(self, battle: Battle) -> Question:
        aim, harm = self.shot.to_hit(battle), self.shot.to_harm(battle)
        hits = aim.models * aim.attacks.value.highest * (1 + harm.extra_hit_dice.highest)
        most = min(hits * harm.damage.value.highest, harm.wounds[0])
        points, unit = tuple(str(n) for n in range(1, most + 1)), self.shot.unit
        return Question(Topic.RULE, unit, (unit,), most - 1, 0, rule="building_points_lost", choices=points)

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Answer):
            damage(play, self.shot.number, reply.value + 1, by=self.shot.unit)
