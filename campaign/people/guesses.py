"""The short code is short enough to guess, so tries are counted for each address."""

from datetime import timedelta

from django.utils import timezone

from campaign.models import Campaign, Guess

MOST_GUESSES = 5
PAUSE_MINUTES = 5


class TooManyGuesses(Exception):
    pass


def campaign_by_code(typed: str, address: str) -> Campaign | None:
    Guess.objects.filter(made_at__lt=timezone.now() - timedelta(minutes=PAUSE_MINUTES)).delete()
    # Written before it is counted, so that tries sent together cannot all be the fifth.
    guess = Guess.objects.create(address=address)
    if Guess.objects.filter(address=address).count() > MOST_GUESSES:
        guess.delete()
        raise TooManyGuesses
    campaign = Campaign.objects.filter(code="".join(filter(str.isalnum, typed)).upper()).first()
    if campaign:
        guess.delete()
    return campaign
