"""Cards are built with the editor's form and played, and each is held to the words of its preview."""

import html
import json
import random
import re

import pytest
from django.urls import reverse

from engine.data.commands import Charge, Choose, Move, PlayCard
from engine.data.prompts import Pick
from stratagems.models import Card
from tests.engine.table import Table, enemy, pg
from tests.stratagems.library import fields_of, rows

NEW = "/cards/new/"
ORDER = ("ada", "bo", "e1")
ROUNDS = 5
EFFECTS = [
    {"type": "change", "stat": "move", "how": "worse", "amount": "2"},
    {"type": "change", "stat": "ap", "how": "better", "amount": "1"},
    {"type": "change", "stat": "magazine", "how": "better", "amount": "1"},
    {"type": "forbid", "activity": "move"},
    {"type": "harm", "dice": "1"},
    {"type": "reinforce", "count": "1"},
]
ANSWERS = {
    "scope": ["unit", "weapon", "side", "area", "everyone"],
    "side": ["", "squad", "enemy"],
    "radius": ["3"],
    "condition": ["always", "always", "wounded", "keyword"],
    "keyword": ["fanteria"],
    "duration": ["instant", "turn", "next_turn", "rounds", "battle", "each_round", "every_round"],
    "rounds": ["1", "2", "3"],
    "delay": ["0", "0", "1"],
    "text": ["", "Read this out."],
}


def written(master, blank, rng):
    """The first form that the editor takes, among those filled in at random."""
    while True:
        effects = rows("effects", *rng.sample(EFFECTS, rng.choice([1, 1, 2])))
        form = (
            blank | effects | {"name": "Trick"} | {name: rng.choice(among) for name, among in ANSWERS.items()}
        )
        preview = master.post(reverse("stratagems:preview"), form).text
        if "<dl>" in preview:
            Card.objects.all().delete()
            assert master.post(NEW, form).status_code == 302
            return form, preview


class Promise:
    """What the preview's words say, as a reader would take them."""

    def __init__(self, preview):
        self.effects = [html.unescape(line) for line in re.findall("<li>(.*?)</li>", preview)]
        said = dict(re.findall(r"<dt>(.*?)</dt>\s*<dd>(.*?)</dd>", html.unescape(preview)))
        self.who, self.lasts = said.get("Who", ""), said["Lasts"]
        self.starts = 2 if "after 1 round" in self.lasts else 1
        rounds = re.search(r"(\d) rounds$", self.lasts)
        self.ends = ROUNDS if "battle" in self.lasts else self.starts + (int(rounds[1]) - 1 if rounds else 0)

    def effect(self, words):
        return next((line for line in self.effects if words in line), "")

    def side(self):
        return ["e1"] if "nem" in self.who else ["ada", "bo"] if "squad" in self.who else list(ORDER)

    def meets(self, unit):
        """Bo and the enemy start wounded, and Ada and the enemy are infantry."""
        return unit != ("ada" if "wounded" in self.who else "bo" if "keyword" in self.who else "")

    def holds(self, unit, round_, acting):
        """The card is played in Ada's first turn."""
        now = (round_, ORDER.index(acting))
        if "this turn" in self.lasts:
            return now == (1, 0)
        if "next turn" in self.lasts:
            return (self.starts, 0) <= now <= (max(self.starts, 1 + (unit == "ada")), ORDER.index(unit))
        return self.starts <= round_ <= self.ends

    def strikes(self, round_):
        last = min(round_, self.ends if "Every round" in self.lasts else self.starts)
        return max(0, last - self.starts + 1)


def play(card, promise, rng):
    """Returns the table, and the units that the words say the card is on."""
    infantry = {"keywords": ("Infantry",), "wounds": 20}
    table = Table(pg(**infantry), pg("bo", wounds=20), enemies=[enemy(**infantry)], deck=[card])
    table.set_wounds("bo", 19).set_wounds("e1", 19)
    units = [unit for unit in promise.side() if promise.meets(unit)] if promise.who else []
    if promise.who.startswith("One"):
        units = [rng.choice(units)]
    target = units[0] if promise.who.startswith("One") else ""
    weapon = "gun" if "weapon" in promise.who else ""
    return table.do(PlayCard(0, target, weapon, "orc" if promise.effect("arrives") else "")), units


def seen(table, unit):
    values = table.values(unit)
    gun = values.weapons[0]
    return {
        "move": values.move.value,
        "ap": gun.ap.value,
        "shots": gun.shots_left,
        "left": values.wounds_left,
    }


def promised(promise, unit, *, affected, holds, strikes):
    lasting, character = affected and holds, unit != "e1"
    return {
        "move": 6 - 2 * bool(lasting and promise.effect("Movement")),
        "ap": int(bool(lasting and promise.effect("AP"))),
        "shots": 3 + bool(lasting and promise.effect("Magazine")) if character else None,
        "left": 19 + (unit == "ada") - (strikes if affected and promise.effect("mortal") else 0),
    }


@pytest.mark.rule("CAMP-5", "CAMP-11")
@pytest.mark.parametrize("seed", range(4))
def test_a_card_does_what_its_preview_says(master, seed):
    rng, blank = random.Random(seed), fields_of(master.get(NEW).text)
    for _ in range(15):
        _form, preview = written(master, blank, rng)
        promise = Promise(preview)
        table, units = play(Card.objects.latest("pk").to_engine(), promise, rng)
        while (round_ := table.battle.round) <= ROUNDS:
            while table.prompt:
                table.do(Choose(table.prompt.among)) if isinstance(table.prompt, Pick) else table.do(dice=[1])
            if (acting := table.acting) in ORDER:
                strikes = promise.strikes(round_)
                for unit in ORDER:
                    when = {"holds": promise.holds(unit, round_, acting), "strikes": strikes}
                    assert seen(table, unit) == promised(promise, unit, affected=unit in units, **when), (
                        preview
                    )
                rooted = (
                    promise.effect("Cannot") and acting in units and promise.holds(acting, round_, acting)
                )
                moves = {type(option.command) for option in table.options()} & {Move, Charge}
                assert moves == (set() if rooted else {Move, Charge}), preview
                assert len(table.battle.units) == 3 + strikes * bool(promise.effect("arrives")), preview
            table.end_turn()


@pytest.mark.parametrize("seed", range(2))
def test_no_two_answers_that_the_editor_offers_give_the_same_card(master, seed):
    rng, blank = random.Random(seed), fields_of(master.get(NEW).text)
    for _ in range(6):
        form, preview = written(master, blank, rng)
        form |= {"rounds": "2"}
        offered = json.loads(re.search(r'id="offered"[^>]*>(.*?)</script>', preview)[1])
        for field in ("duration", "condition"):
            previews = [
                master.post(reverse("stratagems:preview"), form | {field: answer}).text
                for answer in offered[field]
            ]
            cards = [text.partition("<script")[0] for text in previews if "<dl>" in text]
            assert len(set(cards)) == len(cards), (field, form)


def preview_of(master, *effects, **answers):
    form = fields_of(master.get(NEW).text) | rows("effects", *effects) | answers
    return html.unescape(master.post(reverse("stratagems:preview"), form).text)


def test_a_wound_that_strikes_once_is_not_said_to_last(master):
    preview = preview_of(master, EFFECTS[4])
    assert "Happens once" in preview
    assert "For 3 rounds" not in preview


def test_a_roll_is_changed_by_one_whatever_is_typed(master):
    assert "<li>Hit roll −1</li>" in preview_of(master, EFFECTS[0] | {"stat": "hit"})


@pytest.mark.parametrize(
    ("effects", "answers", "words"),
    [
        ([EFFECTS[2]], {"side": "enemy"}, "would do nothing"),
        ([{"type": "heal", "dice": "1"}], {"condition": "unhurt"}, "would do nothing"),
        ([EFFECTS[0], EFFECTS[0]], {}, "overlap"),
    ],
)
def test_what_would_have_no_effect_is_refused(master, effects, answers, words):
    form = fields_of(master.get(NEW).text) | rows("effects", *effects) | {"name": "Idle"} | answers
    assert words in master.post(NEW, form).text
    assert not Card.objects.exists()


@pytest.mark.rule("ABIL-8")
@pytest.mark.usefixtures("things")
def test_the_editor_says_when_a_keyword_matches_no_unit(master):
    warned = [
        "matches nobody" in preview_of(master, EFFECTS[0], condition="keyword", keyword=keyword)
        for keyword in ("Fanti", "fantria")
    ]
    assert warned == [False, True]
