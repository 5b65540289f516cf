"""A mission's scenes as the API reads and writes them."""

from typing import Annotated, Any, TypeVar

from django.db.models import Model
from django.utils.translation import gettext as _
from msgspec import Meta
from msgspec.structs import asdict

from accounts.api.inputs import Body, Id, invalid
from common.owned import Reusable
from common.refusals import Refused
from engine.data.goals import LAST_ROUND
from engine.data.scenes import MOST_DEEDS, Audience, When
from missions.models import EnemyProfile, Mission, Secondary
from missions.scenes.models import Deed, Scene
from missions.scenes.script import Written, script_of
from missions.scenes.validation import clean_script
from stratagems.models import Card

B = TypeVar("B", bound=Body)
_Small = Annotated[int, Meta(ge=0, le=LAST_ROUND)]
_LIBRARY: dict[str, type[Reusable]] = {
    **dict.fromkeys(("enemy", "profile", "into"), EnemyProfile),
    "secondary": Secondary,
    "card": Card,
}


class SceneDeed(Body):
    """Each `kind` reads only its own fields. The others come back at their defaults."""

    kind: Deed.Kind
    to: Audience = Audience.EVERYONE
    title: str = ""
    text: str = ""
    picture: str = ""
    card: Id | None = None
    profile: Id | None = None
    count: int = 1
    into: Id | None = None
    afresh: bool = True
    secondary: Id | None = None
    mark: str = ""
    on: bool = True
    won: bool = False


class MissionScene(Body):
    """`key` is yours to choose, in lower case. `after` is the key of another scene."""

    key: str
    name: str
    when: When
    deeds: Annotated[tuple[SceneDeed, ...], Meta(max_length=MOST_DEEDS)]
    round: _Small = 1
    every: _Small = 0
    number: _Small = 0
    enemy: Id | None = None
    secondary: Id | None = None
    any_secondary: bool = False
    after: str = ""
    mark: str = ""
    unmarked: bool = False


def _body(shape: type[B], row: Model, **others: object) -> B:
    return shape(
        **{name: row.serializable_value(name) for name in shape.__struct_fields__ if name not in others},
        **others,
    )


def scenes_of(mission: Mission) -> tuple[MissionScene, ...]:
    return tuple(
        _body(MissionScene, scene, deeds=tuple(_body(SceneDeed, deed) for deed in deeds))
        for scene, deeds in script_of(mission)
    )


def _columns(mission: Mission, body: Body) -> dict[str, Any]:
    columns = {name: value for name, value in asdict(body).items() if name != "deeds"}
    for name, model in _LIBRARY.items():
        if (pk := columns.get(name)) is not None:
            columns[name] = model._default_manager.filter(owner=mission.owner_id, pk=pk).first()
            if columns[name] is None:
                raise invalid(
                    "scenes", _("Your library has no such thing: %(name)s") % {"name": f"{name} {pk}"}
                )
    return columns


def script_from(mission: Mission, scenes: tuple[MissionScene, ...]) -> list[Written]:
    script = [
        Written(Scene(**_columns(mission, one)), [Deed(**_columns(mission, deed)) for deed in one.deeds])
        for one in scenes
    ]
    try:
        return clean_script(mission, script)
    except Refused as refusal:
        raise invalid("scenes", refusal) from refusal
