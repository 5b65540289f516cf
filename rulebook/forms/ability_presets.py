"""Common abilities, which the editor adds in one tap."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import pgettext

from engine.data.abilities import Ability, Activation, Per, Reach
from engine.data.dice import Dice
from engine.data.effects import Arms, Change, FightFirst, Harm, Heal, Reroll, Rerolled
from engine.data.powers import Duration
from engine.data.stats import Stat
from rulebook.forms.abilities import ability_answers
from rulebook.forms.effects import effect_answers


class Preset(NamedTuple):
    """`answers` is JSON: what goes in each field of a new row, with those of its `effects`."""

    name: str
    answers: str


def ready_made_abilities() -> Iterator[Ability]:
    yield Ability(
        pgettext("ability", "Psychic bolt"),
        activation=Activation.ACTION,
        reach=Reach.FOE,
        range=18,
        effects=(Harm(Dice(1, 3)),),
        test_dice=2,
        test_need=6,
    )
    yield Ability(
        pgettext("ability", "Aura of command"),
        reach=Reach.FRIENDS,
        radius=6,
        effects=(Reroll(Rerolled.HIT, ones_only=True),),
    )
    yield Ability(pgettext("ability", "Regeneration"), effects=(Heal(Dice(bonus=1)),))
    yield Ability(
        pgettext("ability", "Hard to hit"), effects=(Change(Stat.HIT, -1, arms=Arms.RANGED, incoming=True),)
    )
    yield Ability(pgettext("ability", "Fights first"), effects=(FightFirst(),))
    yield Ability(
        pgettext("ability", "Brace"),
        activation=Activation.REACTION,
        effects=(Change(Stat.DAMAGE, -1, incoming=True),),
        duration=Duration.ATTACK,
        per=Per.BATTLE,
    )


def presets() -> list[Preset]:
    return [
        Preset(
            one.name, json.dumps(ability_answers(one) | {"effects": list(map(effect_answers, one.effects))})
        )
        for one in ready_made_abilities()
    ]
