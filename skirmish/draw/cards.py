"""Mission cards that can all be solved in one battle (SKIRM-9)."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import ceil, dist

from msgspec.structs import replace

from engine.data.goals import Goal, GoalKind
from engine.data.setup import Setup
from engine.planning import lack
from missions.boards.data import Point
from skirmish.data import Card, Site
from skirmish.draw.ground import Ground

# How much longer than a straight line a walk round terrain is taken to be.
DETOUR = 1.2


def sites_of(cards: Sequence[Card], *, crates: bool) -> list[Site]:
    return [site for site in Site if site.is_crate == crates and any(site in card.sites for card in cards)]


def _goal(card: Card, objectives: list[Site]) -> Goal:
    number = (
        objectives.index(card.sites[0]) + 1 if len(card.sites) == 1 and card.sites[0] in objectives else 0
    )
    task = replace(card.task, objective=number)
    return Goal(card.key, card.name, points=1, text=card.text.format(n=number), task=task)


def with_cards(setup: Setup, cards: Sequence[Card], objectives: list[Site]) -> Setup:
    goals = tuple(_goal(card, objectives) for card in cards)
    return replace(setup, goals=goals, objectives=len(objectives), crates=len(sites_of(cards, crates=True)))


def _in_time(order: Sequence[Card], setup: Setup, ground: Ground, sites: Mapping[Site, Point]) -> bool:
    """Whether a leader whom nobody hinders can run these errands one after another."""
    if any(card.task.kind == GoalKind.CARRY for card in order[1:]):
        return False
    move, limit = setup.party[0].stats.move, setup.house_rules.round_limit
    here, rounds = None, 0
    for card in order:
        for there in (sites[site] for site in card.sites):
            way = dist(here, there) if here else ground.from_party(there)
            here, rounds = there, rounds + ceil(way * DETOUR / move) + max(1, card.task.rounds)
        if rounds > (card.task.deadline or limit):
            return False
    return True


def _solvable(cards: Sequence[Card], setup: Setup, ground: Ground, sites: Mapping[Site, Point]) -> bool:
    setup = with_cards(setup, cards, sites_of(cards, crates=False))
    tasks = [goal.task for goal in setup.goals]
    return (
        len({task.kind for task in tasks}) == len(tasks)
        and all(task.deadline <= setup.house_rules.round_limit for task in tasks)
        and not any(lack(task, setup) for task in tasks)
        and any(_in_time(order, setup, ground, sites) for order in permutations(c for c in cards if c.sites))
    )


def draw_cards(
    deck: Sequence[Card], count: int, setup: Setup, ground: Ground, sites: Mapping[Site, Point]
) -> list[Card]:
    """Draws the mission cards.

    One of a kind at most. A slow leader or a short battle may get fewer than `count`.
    """
    hand: list[Card] = []
    for card in ground.random.sample(deck, len(deck)):
        if len(hand) < count and _solvable([*hand, card], setup, ground, sites):
            hand.append(card)
    return hand
