from accounts.models import User
from characters.models import Character, Table


def adopt(user: User, **_signal: object) -> None:
    Character.objects.filter(owner=None).update(owner=user)
    Table.objects.filter(owner=None, standard=False).update(owner=user)
