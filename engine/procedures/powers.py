"""A power taking effect: finding whom it touches, and doing what it says."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.hooks import Query
from engine.core.play import Play
from engine.core.rolling import Rolling, Test, tell_roll
from engine.core.shock import shock
from engine.core.steps import Asking, Step
from engine.core.values import barred, modifiers
from engine.data.attached import Attached, Moment, Until
from engine.data.battle import Battle, Running
from engine.data.commands import Choose, Reply
from engine.data.dice import Roll
from engine.data.effects import Condition, Harm, Heal, Reinforce
from engine.data.events import Kind
from engine.data.powers import Duration, Power, Scope
from engine.data.prompts import Pick, Purpose, Throw, Topic
from engine.data.stats import Activity, Stat
from engine.data.unit import Unit
from engine.procedures.arrivals import bring
from engine.procedures.harm import heal, mortal_wounds


def _covered(battle: Battle, unit: Unit) -> bool:
    return bool(modifiers(Query(battle, unit), Stat.IN_COVER) or barred(battle, unit, Activity.BE_SHOT))


def meets(battle: Battle, unit: Unit, condition: Condition, keyword: str = "") -> bool:
    match condition:
        case Condition.ALWAYS:
            return True
        case Condition.WOUNDED | Condition.UNHURT:
            return any(model.lost for model in unit.models) == (condition == Condition.WOUNDED)
        case Condition.SHOCKED:
            return bool(shock(battle, unit))
        case Condition.ENGAGED | Condition.UNENGAGED:
            return bool(battle.engaged_with(unit.key)) == (condition == Condition.ENGAGED)
        case Condition.COVERED | Condition.EXPOSED:
            return _covered(battle, unit) == (condition == Condition.COVERED)
        case Condition.ELEVATED:
            return bool(modifiers(Query(battle, unit), Stat.HEIGHT))
        case Condition.KEYWORD:
            return unit.has_keyword(keyword)


class HarmOrHeal(Rolling, frozen=True, tag="affects"):
    """The damage or healing of one effect on one unit."""

    before_the_end = True

    unit: str
    effect: Harm | Heal
    label: str
    by: str = ""

    def _possible(self, battle: Battle) -> bool:
        return battle.units[self.unit].in_play

    def waits(self, battle: Battle) -> bool:
        return self.effect.dice.count > 0 and self._possible(battle)

    def prompt(self, battle: Battle) -> Throw:
        dice, roller = self.effect.dice, self.by or self.unit
        purpose = Purpose.DAMAGE if isinstance(self.effect, Harm) else Purpose.HEALING
        seats = (roller, self.unit)
        return Throw(
            purpose,
            roller,
            dice.count,
            seats,
            dice.sides,
            None,
            self.unit,
            group=dice.count,
            label=self.label,
            bonus=dice.bonus,
        )

    def _apply(self, play: Play, amount: int) -> None:
        do = mortal_wounds if isinstance(self.effect, Harm) else heal
        do(play, self.unit, amount, by=self.by, label=self.label)

    def run(self, play: Play) -> None:
        if self._possible(play.battle):
            self._apply(play, self.effect.dice.bonus)

    def resolve(self, play: Play, throw: Throw, roll: Roll) -> None:
        [amount] = self.effect.dice.totals(1, roll.faces)
        tell_roll(play, throw, roll, amount)
        self._apply(play, amount)


class EffectTest(Test, frozen=True, tag="effect_test"):
    before_the_end = True

    then: HarmOrHeal

    def prompt(self, battle: Battle) -> Throw:
        return self.one_die(Purpose.TEST, self.then.effect.test, label=self.then.label)

    def conclude(self, play: Play, *, passed: bool) -> None:
        if passed == isinstance(self.then.effect, Heal):
            play.push(self.then)


def harm_and_heal(play: Play, power: Power, units: Iterable[Unit], by: str = "") -> None:
    """Starts the power's damage and healing, on those of the units that meet its condition."""
    steps: list[Step] = []
    for unit in (unit for unit in units if meets(play.battle, unit, power.condition, power.keyword)):
        for effect in power.effects:
            if isinstance(effect, Harm) or (isinstance(effect, Heal) and unit.front.lost):
                affects = HarmOrHeal(unit.key, effect, power.name, by)
                steps.append(EffectTest(unit.key, affects) if effect.test else affects)
    play.push(*steps)


def within_reach(battle: Battle, running: Running) -> list[Unit]:
    units = [unit for unit in battle.on_table if running.card.side in (None, unit.side)]
    return [unit for unit in units if running.target in ("", unit.key)]


def next_turn_ends(battle: Battle, unit: str, round_: int) -> Until:
    """The end of a unit's next turn, from that round on. For the acting unit that is in the next round."""
    acting = battle.turn is not None and battle.turn.unit == unit
    return Until(Moment.TURN_END, unit, max(round_, battle.round + acting))


def _attach(play: Play, running: Running, units: list[Unit]) -> None:
    card = running.card

    def held(unit: Unit | None) -> Attached:
        own_turn = unit and card.duration == Duration.NEXT_TURN
        until = next_turn_ends(play.battle, unit.key, running.starts) if unit and own_turn else running.until
        return replace(Attached.of(card), until=until, side=None if unit else card.side, source=running.key)

    # A repeat replaces what the card did before, and never stacks on it.
    play.sweep(lambda old: old.source == running.key)
    if card.scope in (Scope.SIDE, Scope.EVERYONE) and card.duration != Duration.NEXT_TURN:
        # The battle holds it, so that it also touches whoever arrives later.
        play.battle.rules += (held(None),)
        return
    for unit in units:
        if weapon := play.unit(unit.key).find_weapon(running.weapon):
            play.change_weapon(unit.key, weapon.key, rules=(*weapon.rules, held(unit)))
            play.change(unit.key, rules=(*play.unit(unit.key).rules, *held(unit).on_the_bearer()))
        else:
            play.attach(unit.key, held(unit))


class CardStrikes(Asking, frozen=True, tag="card_strikes"):
    """A running card taking effect. An area is measured each time, since units move."""

    running: Running

    def _to_measure(self, battle: Battle) -> list[Unit]:
        centre = self.running.owner if self.running.around else ""
        return [unit for unit in within_reach(battle, self.running) if unit.key != centre]

    def waits(self, battle: Battle) -> bool:
        card = self.running.card
        touches = any(not isinstance(effect, Reinforce) for effect in card.effects)
        return card.scope == Scope.AREA and touches and bool(self._to_measure(battle))

    def prompt(self, battle: Battle) -> Pick:
        card, owner = self.running.card, self.running.owner
        among = tuple(unit.key for unit in self._to_measure(battle))
        topic = Topic.AROUND if self.running.around else Topic.AREA
        area = Pick(topic, owner, (owner,), among, many=True, inches=card.radius, label=card.name)
        centre = self.running.centre
        still_there = centre in among and not (card.delay or self.running.struck)
        return replace(area, centre=centre, ticked=(centre,) * still_there)

    def answer(self, play: Play, reply: Reply) -> None:
        if isinstance(reply, Choose):
            left_out = {unit.key for unit in self._to_measure(play.battle)} - {*reply.units}
            units = within_reach(play.battle, self.running)
            chosen = [play.unit(key) for key in reply.units]
            self._strike(play, [*chosen, *(u for u in units if u.key not in left_out and u not in chosen)])

    def run(self, play: Play) -> None:
        self._strike(play, within_reach(play.battle, self.running))

    def _strike(self, play: Play, units: list[Unit]) -> None:
        battle, running, card = play.battle, self.running, self.running.card
        if card.scope == Scope.AREA or card.delay or battle.round > running.starts:
            named = tuple(unit.key for unit in units) if card.scope == Scope.AREA and card.effects else ()
            play.tell(
                Kind.CARD_STRUCK, target=running.target, weapon=running.weapon, label=card.name, units=named
            )
        # Even a reminder, so that the card runs until the last of them has had its turn.
        if card.lasting or card.duration == Duration.NEXT_TURN:
            _attach(play, running, units)
        for effect in card.effects:
            if isinstance(effect, Reinforce):
                bring(play, running.profile, effect.count, label=card.name)
        harm_and_heal(play, card, units, running.owner)
        struck = [replace(r, struck=True) if r.key == running.key else r for r in battle.cards.running]
        over = running.key if card.duration == Duration.INSTANT else ""
        play.change_cards(running=tuple(r for r in struck if r.key != over))
