"""The numbers of one attack. The dice, the turn's card and the odds all read them from here."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from engine.core.armament import wielded
from engine.core.hooks import FACTS, Query
from engine.core.values import modifiers, skill_of, value
from engine.data.base import Data
from engine.data.battle import Battle
from engine.data.dice import Dice
from engine.data.numbers import Amount, Modifier, Number, amount, number, total
from engine.data.prompts import MODELS, Fact, Strike
from engine.data.refusals import Code, insist
from engine.data.stats import NO_SAVE, Stat
from engine.procedures.allocation import Squad, allocation_for
from engine.procedures.harm import ignore_need, wounds_in_order

AP = "ap"
CAP = "cap"
ONE_COVER = "one_cover"
INVULNERABLE = "invulnerable"


class ToHit(Data, frozen=True):
    """Depends on nothing that the target hides. `need` is None when every attack hits.

    `models` counts the copies of the weapon. `rerolls` is a number of dice, beyond the `miss_rerolls`.
    """

    models: int
    attacks: Amount
    need: Number | None
    spare_dice: Number
    rerolls: Number
    miss_rerolls: tuple[Modifier, ...] = ()


class ToHarm(Data, frozen=True):
    """`wounds` has the PF of each model, in the order that they fall. `save` is the first one's, or 7."""

    strength: Number
    toughness: Number
    wound: Number
    critical_wound: int
    wound_rerolls: tuple[Modifier, ...]
    extra_hits: Number
    wounds_plainly: tuple[Modifier, ...]
    wounds_critically: tuple[Modifier, ...]
    allows_no_save: tuple[Modifier, ...]
    save: Number
    damage: Amount
    wounds: tuple[int, ...]
    extra_save: Number | None = None
    squad: Squad | None = None
    save_rerolls: tuple[Modifier, ...] = ()
    ignore_wounds: Number | None = None

    @property
    def extra_hit_dice(self) -> Dice:
        """The hits that each critical adds."""
        return extra_hit_dice(self.extra_hits.modifiers)


def extra_hit_dice(found: Sequence[Modifier]) -> Dice:
    return amount(Dice(), found).value if found else Dice()


def with_answers(facts: Iterable[Fact], answers: Mapping[str, int]) -> tuple[Fact, ...]:
    return tuple(
        replace(fact, value=min(answers[fact.key], fact.high)) if fact.key in answers else fact
        for fact in facts
    )


def check_answers(facts: Iterable[Fact], answers: Mapping[str, int]) -> None:
    known = {fact.key: fact for fact in facts}
    for key, answer in answers.items():
        insist(key in known and known[key].low <= answer <= known[key].high, Code.BAD_VALUE)


def _bare_query(battle: Battle, strike: Strike) -> Query:
    attacker = battle.units[strike.attacker]
    query = Query(battle, attacker, attacker.weapon(strike.weapon), battle.units[strike.target])
    query.reaction, query.crowd = strike.reaction, strike.crowd
    return query


def facts_for(query: Query, answers: Mapping[str, int]) -> tuple[Fact, ...]:
    facts: dict[str, Fact] = {}
    for held in query.rules:
        if held.rule in FACTS:
            facts |= {fact.key: fact for fact in FACTS[held.rule](query)}
    if query.weapon and (models := wielded(query.unit, query.weapon)) > 1:
        facts[MODELS] = Fact(MODELS, models, 1, models)
    return with_answers(facts.values(), answers) if answers else tuple(facts.values())


def facts_of(battle: Battle, strike: Strike) -> tuple[Fact, ...]:
    return facts_for(_bare_query(battle, strike), strike.facts)


def query_of(battle: Battle, strike: Strike) -> Query:
    query = _bare_query(battle, strike)
    if facts := facts_for(query, strike.facts):
        query.facts = {fact.key: fact.value for fact in facts}
    return query


def _bonuses(found: list[Modifier], *, low: int, high: int, cap: str) -> list[Modifier]:
    if not found:
        return found
    summed = total(found)
    if (held := min(max(summed, low), high)) != summed:
        found = [*found, Modifier(cap, held - summed)]
    return [replace(modifier, to_roll=True) for modifier in found]


def _roll_bonuses(query: Query, stat: Stat) -> list[Modifier]:
    return _bonuses(modifiers(query, stat), low=-1, high=1, cap=CAP)


def hit_need(query: Query) -> Number | None:
    if query.weapon is None or modifiers(query, Stat.AUTO_HIT):
        return None
    skill = value(query, skill_of(query.weapon))
    changes = [*skill.modifiers, *modifiers(query, Stat.HIT_NEEDED), *_roll_bonuses(query, Stat.HIT)]
    return number(skill.base, changes, low=2, high=6)


def wound_table(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if 2 * strength <= toughness:
        return 6
    return 3 if strength > toughness else 4 if strength == toughness else 5


def save_need(query: Query, defender: Query, *, cover: bool = True) -> Number:
    armour = value(defender, Stat.SAVE)
    changes = list(armour.modifiers)
    if ap := value(query, Stat.AP).value:
        changes.append(Modifier(AP, ap))
        changes += [replace(m, amount=-ap) for m in modifiers(defender, Stat.IGNORES_AP)[:1]]
    if cover:
        most = 99 if query.battle.house_rules.stack_save_bonuses else 1
        changes += _bonuses(modifiers(query, Stat.COVER), low=0, high=most, cap=ONE_COVER)
    save = number(armour.base, changes, low=2, high=NO_SAVE)
    ward = value(defender, Stat.INVULNERABLE)
    if ward.value < save.value:
        save = replace(ward, modifiers=(Modifier(INVULNERABLE, 0), *ward.modifiers))
    for given in modifiers(query, Stat.WARD) if cover else ():
        if (need := NO_SAVE - given.amount) < save.value:
            save = Number(need, need, (replace(given, amount=0),))
    return save


def extra_save(defender: Query) -> Number | None:
    if not (found := modifiers(defender, Stat.EXTRA_SAVE)):
        return None
    best = max(found, key=lambda given: given.amount)
    return Number(NO_SAVE - best.amount, NO_SAVE - best.amount, (replace(best, amount=0),))


def damage_of(query: Query) -> Amount:
    assert query.weapon is not None
    return amount(query.weapon.damage, modifiers(query, Stat.DAMAGE))


def attacks_of(query: Query) -> Amount:
    """The number of attacks of each copy of the weapon."""
    assert query.weapon is not None
    return amount(query.weapon.attacks, modifiers(query, Stat.ATTACKS))


def to_hit(query: Query) -> ToHit:
    need = hit_need(query)
    return ToHit(
        models=query.facts.get(MODELS, 1),
        attacks=attacks_of(query),
        need=need,
        spare_dice=number(0, modifiers(query, Stat.SPARE_HIT_DICE) if need else ()),
        rerolls=number(0, modifiers(query, Stat.HIT_REROLLS) if need else ()),
        miss_rerolls=tuple(modifiers(query, Stat.MISS_REROLLS)) if need else (),
    )


def _widest_critical(query: Query) -> Modifier | None:
    found = modifiers(query, Stat.CRITICAL_WOUND_RANGE)
    return max(found, key=lambda m: m.amount) if found else None


def critical_wound(query: Query) -> int:
    widest = _widest_critical(query)
    return 6 - widest.amount if widest else 6


def toughness_of(query: Query) -> Number:
    assert query.foe is not None
    return value(Query(query.battle, query.foe), Stat.TOUGHNESS)


def wound_need(query: Query, toughness: Number) -> Number:
    strength = value(query, Stat.STRENGTH)
    changes = [*modifiers(query, Stat.WOUND_NEEDED), *_roll_bonuses(query, Stat.WOUND)]
    wound = number(wound_table(strength.value, toughness.value), changes, low=2, high=6)
    if (widest := _widest_critical(query)) and (critical := critical_wound(query)) < wound.value:
        return number(wound.base, [*wound.modifiers, replace(widest, amount=critical - wound.value)])
    return wound


def harm_against(query: Query, toughness: Number, save: Number, wounds: tuple[int, ...]) -> ToHarm:
    """The numbers to wound and damage a target, which need not be a unit."""
    return ToHarm(
        strength=value(query, Stat.STRENGTH),
        toughness=toughness,
        wound=wound_need(query, toughness),
        critical_wound=critical_wound(query),
        wound_rerolls=tuple(modifiers(query, Stat.WOUND_REROLLS)),
        extra_hits=number(0, modifiers(query, Stat.EXTRA_HITS)),
        wounds_plainly=tuple(modifiers(query, Stat.CRITICAL_WOUNDS_PLAINLY)),
        wounds_critically=tuple(modifiers(query, Stat.CRITICAL_WOUNDS_CRITICALLY)),
        allows_no_save=tuple(modifiers(query, Stat.CRITICAL_ALLOWS_NO_SAVE)),
        save=save,
        damage=damage_of(query),
        wounds=wounds,
    )


def to_harm(query: Query) -> ToHarm:
    assert query.foe is not None
    defender = Query(query.battle, query.foe)
    if allocation := allocation_for(query.battle, query.foe):
        save = allocation.save(query, allocation.queue(query.battle, query.foe, query.weapon)[0])
    else:
        save = save_need(query, defender)
    wounds = wounds_in_order(query.battle, query.foe, query.weapon)
    return replace(
        harm_against(query, toughness_of(query), save, wounds),
        extra_save=extra_save(defender),
        save_rerolls=tuple(modifiers(defender, Stat.SAVE_REROLLS)),
        ignore_wounds=ignore_need(defender),
        squad=allocation.squad(query, save.value) if allocation else None,
    )


def all_modifiers(aim: ToHit, harm: ToHarm) -> list[Modifier]:
    numbers = (
        aim.attacks,
        aim.need,
        aim.spare_dice,
        harm.strength,
        harm.toughness,
        harm.wound,
        harm.save,
        harm.damage,
    )
    rerolls = (*aim.miss_rerolls, *harm.wound_rerolls, *harm.save_rerolls)
    return [*(modifier for one in numbers if one for modifier in one.modifiers), *rerolls]
