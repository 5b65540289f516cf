from accounts.models import User
from missions.models import EnemyProfile, Mission, Secondary


def adopt(user: User, **_signal: object) -> None:
    for model in (EnemyProfile, Secondary, Mission):
        model.objects.filter(owner=None).update(owner=user)
