"""A character is in one unfinished campaign at most, so a recovered campaign may have to take a copy."""

from collections.abc import Iterable

from django.db.models import Q

from campaign.models import Campaign, Place, Stage
from characters.archive import character_record
from characters.models import Award, Character, HistoryLine
from characters.restore import restore_character
from characters.services.awards import take_back


def _sources(stages: Iterable[Stage]) -> set[str]:
    return {stage.source for stage in stages}


def _double(place: Place, elsewhere: set[str]) -> None:
    """The copy lacks what the character has earned `elsewhere`."""
    unearned = f"unearned:{place.pk}"
    record = character_record(place.character, lambda source: unearned if source in elsewhere else source)
    place.character = restore_character(place.campaign.owner, record, lambda source: source)
    place.save(update_fields=["character"])
    take_back(unearned)
    weapons = {weapon.number: weapon for weapon in place.character.weapons.all()}
    for reward in place.rewards.select_related("weapon"):
        if reward.weapon:
            reward.weapon = weapons.get(reward.weapon.number)
            reward.save(update_fields=["weapon"])


def replace_the_departed(campaign: Campaign) -> list[Place]:
    departed = []
    for place in campaign.places.all():
        # On PostgreSQL this makes a campaign that wants the character right now wait its turn.
        character = Character.objects.select_for_update().get(pk=place.character_id)
        later = character.places.filter(Q(pk__gt=place.pk) | Q(current=True)).exclude(pk=place.pk)
        if later.exists():
            _double(place, _sources(Stage.objects.filter(campaign__in=later.values("campaign"))))
            departed.append(place)
    # Taking a stage back here must not reach into another campaign's party.
    own, party = _sources(campaign.stages.all()), campaign.places.values("character")
    for rows in (Award.objects, HistoryLine.objects):
        rows.filter(source__in=own).exclude(character__in=party).update(source="")
    return departed
