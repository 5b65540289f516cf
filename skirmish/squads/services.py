"""People's own squads. A skirmish copies its squad, so no change here reaches one that is drawn."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from characters.services.sheets import save_weapons
from common.refusals import Refused, Stale, require_free_name
from engine.names import free_name
from skirmish.content import ReadyMade, Recruit
from skirmish.models import MOST_FOLLOWERS, Fighter, FighterWeapon, Squad


@transaction.atomic
def save_fighter(fighter: Fighter, weapons: Sequence[FighterWeapon], revision: int = 0) -> Fighter:
    """Saves a fighter. `weapons` is all that it is to have."""
    squad = fighter.squad
    # It locks the squad, so that two followers added together cannot both be the last.
    if not Squad.objects.filter(pk=squad.pk).update(revision=F("revision")):
        raise Stale
    if fighter.pk is None and squad.fighters.count() > MOST_FOLLOWERS:
        raise Refused(_("A squad has %(most)s followers at most.") % {"most": MOST_FOLLOWERS})
    if not squad.fighters.filter(pk=fighter.pk, name=fighter.name).exists():
        require_free_name(fighter.name, squad.fighters.exclude(pk=fighter.pk).values_list("name", flat=True))
    fighter.owner_id = squad.owner_id
    fighter.save_over(revision)
    for weapon in weapons:
        weapon.fighter = fighter
    save_weapons(FighterWeapon.objects.filter(fighter=fighter), weapons)
    return fighter


@transaction.atomic
def create_squad(owner: User, name: str, leader: Fighter, weapons: Sequence[FighterWeapon]) -> Squad:
    leader.squad = Squad.objects.create(owner=owner, name=name)
    return save_fighter(leader, weapons).squad


@transaction.atomic
def create_whole_squad(owner: User, name: str, recruits: Sequence[Recruit]) -> Squad:
    """The first of the `recruits` is the leader."""
    leader, *followers = recruits
    squad = create_squad(owner, name, leader.fighter, leader.weapons)
    for follower in followers:
        follower.fighter.squad = squad
        save_fighter(follower.fighter, follower.weapons)
    return squad


@transaction.atomic
def copy_ready_made(owner: User, original: ReadyMade) -> Squad:
    name = free_name(original.name, [original.name, *Squad(owner=owner).names_in_library()])
    return create_whole_squad(owner, name, original.recruits)


@transaction.atomic
def rename(squad: Squad, name: str, revision: int) -> Squad:
    squad.name = name
    squad.save_over(revision)
    return squad


def delete_follower(fighter: Fighter) -> None:
    if fighter.class_id:
        raise Refused(_("A squad needs its leader."))
    fighter.delete()


def delete_squad(squad: Squad) -> None:
    squad.delete()
