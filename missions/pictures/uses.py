"""What uses a picture: who may therefore see it, and when it can go."""

from collections.abc import Callable, Iterable, Iterator

from django.db.models import Q
from django.utils import timezone

from accounts.access import may_edit
from accounts.models import User
from jobs.steps import Steps
from missions.models import EnemyProfile, Mission
from missions.pictures.models import Picture
from missions.pictures.services import KEPT_UNUSED, was_sent_by
from missions.scenes.models import Deed


def _in_libraries() -> Iterator[str]:
    for model in (EnemyProfile, Deed):
        yield from model.objects.exclude(picture="").values_list("picture", flat=True)
    for mission in Mission.objects.only("story_data").iterator():
        yield from mission.story.pictures


_finders: list[Callable[[], Iterable[str]]] = [_in_libraries]


def register(finder: Callable[[], Iterable[str]]) -> None:
    """A higher app lists the tags that it holds."""
    _finders.append(finder)


def in_library_of(user: User, tag: str) -> bool:
    """Whether the user sent the picture, or may edit something that has it."""
    if was_sent_by(user, tag):
        return True
    in_a_scene = Q(pk__in=Deed.objects.filter(picture=tag).values("scene__mission"))
    missions = Mission.objects.filter(in_a_scene | Q(story_data__icontains=f'"picture": "{tag}"'))
    return any(may_edit(user, thing) for thing in (*EnemyProfile.objects.filter(picture=tag), *missions))


def sweep() -> None:
    """Deletes the pictures that nothing has used for a while."""
    old = Picture.objects.filter(sent_at__lt=timezone.now() - KEPT_UNUSED)
    unused = set(old.values_list("tag", flat=True))
    if unused:
        unused.difference_update(tag for finder in _finders for tag in finder())
    with Steps() as steps:
        for tag in unused:
            steps.take()
            old.filter(tag=tag).only("pk").delete()
