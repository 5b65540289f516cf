from accounts.models import User
from stratagems.models import Card, Deck


def adopt(user: User, **_signal: object) -> None:
    for model in (Card, Deck):
        model.objects.filter(owner=None).update(owner=user)
