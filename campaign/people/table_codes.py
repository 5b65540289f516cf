"""The short code is short enough to guess, so wrong tries are counted."""

from accounts.throttles import Throttle, count
from campaign.models import Campaign

GUESSES = Throttle("table code", most=5, minutes=5)


def campaign_by_code(typed: str, source: str) -> Campaign | None:
    """The campaign with this table code, if any. Raises `Throttled` after too many wrong guesses."""
    tried = count((GUESSES, source))
    campaign = Campaign.objects.filter(code="".join(filter(str.isalnum, typed)).upper()).first()
    if campaign:
        tried.delete()
    return campaign
