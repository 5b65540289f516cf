"""Dice and choices at the end of a stage. Nothing here touches a sheet."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.utils.translation import gettext as _

from campaign.aftermath.ceremony import END
from campaign.aftermath.previews import takers
from campaign.aftermath.results import changing_results
from campaign.aftermath.rewards_due import (
    Step,
    bearer_and_name,
    forget_die,
    is_free_for,
    row_of,
    rows_left,
    set_row,
    start_afresh,
    step_of,
)
from campaign.changes import changing
from campaign.models import Campaign, Member, Reward, Stage
from characters.models import Kind, Weapon
from characters.services.awards import asks
from common.refusals import Refused
from engine import formats
from engine.data import cards
from engine.driver import Die
from jobs.services import enqueue
from stratagems.models import Card
from stratagems.services import personal_cards

ROLL = "campaign.roll_reward"
OFFERED_WITH_NO_MASTER = 3
SIDES = 6


@contextmanager
def _at(reward: Reward, *steps: Step) -> Iterator[None]:
    with changing_results(reward.stage):
        fresh = Reward.objects.filter(pk=reward.pk)
        if not fresh.exists():
            raise Refused(_("The master has changed the results, and that is no longer due."))
        reward.refresh_from_db(from_queryset=fresh.select_related("job", "weapon", "slot__character"))
        if (step := step_of(reward)) not in steps:
            if Step.DIE in steps and (step == Step.ROLLING or (reward.rule and reward.faces)):
                raise Refused(_("Somebody has rolled already."))
            raise Refused(_("That has been settled already, or needs something else first."))
        yield
        reward.save()


def masters_cards(campaign: Campaign) -> dict[Card, cards.Card]:
    """The masters' cards that can be personal ones. They are secret until a master offers them."""
    masters = [member.user for member in campaign.members.masters()]
    return {card: taken for owner in masters or (None,) for card, taken in personal_cards(owner).items()}


def cards_for(reward: Reward, member: Member) -> dict[Card, cards.Card]:
    personal, offered = masters_cards(reward.stage.campaign), set(reward.offered.all())
    if member.campaign.masterless and not offered:
        in_order = sorted(personal, key=lambda card: card.pk)
        offered = set(Random(reward.pk).sample(in_order, min(len(in_order), OFFERED_WITH_NO_MASTER)))
    return {card: taken for card, taken in personal.items() if member.is_master or card in offered}


def offer_card(reward: Reward, card: Card, *, offered: bool) -> None:
    with _at(reward, Step.CARD, Step.READY):
        _as_taken(reward, card)
        (reward.offered.add if offered else reward.offered.remove)(card)


def _as_taken(reward: Reward, card: Card) -> cards.Card:
    taken = masters_cards(reward.stage.campaign).get(card)
    if not (taken and asks(row_of(reward)).card):
        raise Refused(_("That card cannot be a personal card."))
    return taken


def choose_weapon(reward: Reward, weapon: Weapon) -> None:
    """Sets a modification's weapon.

    It comes before the die, since it decides which results are rolled again (SCAR-8).
    """
    with _at(reward, Step.WEAPON, Step.DIE, Step.NOTHING):
        if reward.kind != Kind.MODIFICATION or weapon.character_id != reward.slot.character_id:
            raise Refused(_("A modification goes on a weapon of whoever opened the crate."))
        if reward.faces:
            raise Refused(_("The die has been thrown for %(weapon)s.") % {"weapon": reward.weapon_name})
        reward.weapon, reward.weapon_name = weapon, weapon.name


def _land(reward: Reward, face: int) -> None:
    reward.faces = [*reward.faces, face]
    if row := next((row for row in rows_left(reward) if row.face == face), None):
        set_row(reward, row)


def throw(reward: Reward, face: int) -> None:
    """Records a real die. After a duplicate the reward waits for another."""
    with _at(reward, Step.DIE):
        if not 1 <= face <= SIDES:
            raise Refused(_("A die shows 1 to 6."))
        reward.job, reward.by_server = None, False
        if reward.faces[-1:] != [face]:
            _land(reward, face)


def can_withdraw(reward: Reward) -> bool:
    """Whether it has a real die that its player may take back. What a master has removed stays so."""
    return bool(reward.faces) and not (reward.by_server or reward.job or reward.removed)


def withdraw(reward: Reward) -> None:
    """Takes back a real die that was tapped by mistake, with what was chosen after it."""
    with _at(reward, *Step):
        if can_withdraw(reward):
            forget_die(reward)
        elif reward.faces or reward.job:
            raise Refused(_("Only the master can take this die back."))


def ask_server(reward: Reward, *, seed: int | None = None) -> None:
    with _at(reward, Step.DIE, Step.ROLLING):
        if step_of(reward) == Step.DIE:
            reward.asked += 1
            reward.job = enqueue(ROLL, {"reward": reward.pk, "asked": reward.asked, "seed": seed})


def ask_server_for_all(stage: Stage) -> None:
    with changing_results(stage):
        Stage.objects.filter(pk=stage.pk).update(telling=END)
        for reward in stage.rewards.all():
            if step_of(reward) == Step.DIE:
                ask_server(reward)


def roll(reward_id: int, asked: int, die: Die) -> None:
    """Rolls a reward's die, as a job. It does nothing if the reward has changed since it was asked for."""
    campaign = Campaign.objects.filter(stages__rewards=reward_id).first()
    if campaign is None:
        return
    with changing(campaign):
        wanted = Reward.objects.filter(pk=reward_id, asked=asked, stage__status=Stage.Status.RECKONING)
        if reward := wanted.exclude(job=None).first():
            while not reward.rule and rows_left(reward):
                _land(reward, die(SIDES))
            reward.job, reward.by_server = None, True
            reward.save()


def choose(reward: Reward, choice: str) -> None:
    with _at(reward, Step.CHOICE, Step.READY):
        if choice not in asks(row_of(reward)).choices:
            raise Refused(_("Choose one of the options of %(award)s.") % {"award": reward.name})
        reward.choice = choice


def choose_card(reward: Reward, card: Card) -> None:
    with _at(reward, Step.CARD, Step.READY):
        reward.card = formats.stored(_as_taken(reward, card))


def give(reward: Reward, weapon: Weapon) -> None:
    """Has a modification go on a weapon where it works or, given its finder's own, stay there (MOD-7)."""
    with _at(reward, Step.READY):
        if reward.kind != Kind.MODIFICATION or reward.removed:
            raise Refused(_("Only a modification can be handed over."))
        stays = weapon == reward.weapon
        if not (is_free_for(weapon, reward) if stays else weapon in takers(reward.stage, reward)):
            raise Refused(
                _("%(award)s would add nothing to %(weapon)s.") % {"award": reward.name, "weapon": weapon}
            )
        reward.handed_to = None if stays else weapon
        reward.given_to = bearer_and_name(reward.handed_to)


def clear(reward: Reward) -> None:
    """Resets a reward, for a master who mends a wrong tap."""
    with _at(reward, *Step):
        start_afresh(reward)
