"""What deleting an account does to the skirmishes that it drew."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.deletion import Outcome
from accounts.models import User
from skirmish import services
from skirmish.models import Skirmish


def outcomes(user: User, _keeper: User | None) -> Iterator[Outcome]:
    if Skirmish.objects.filter(owner=user).exists():
        yield Outcome(_("The skirmishes that this account drew are deleted, for everybody who played them."))


def hand_over(user: User, _keeper: User | None) -> None:
    for skirmish in Skirmish.objects.filter(owner=user):
        services.delete(skirmish)
