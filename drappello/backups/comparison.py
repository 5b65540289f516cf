"""What restoring a backup would change, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db import models
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.models import User
from battles.models import Entry
from campaign.models import Campaign, Export, Stage
from characters.models import Character, Table
from drappello.backups.stale_forms import COUNTERS
from missions.models import EnemyProfile, Mission, Secondary
from skirmish.models import Skirmish, Squad
from stratagems.models import Card, Deck

NAMES_SHOWN = 8

KINDS: dict[type[models.Model], str] = {
    Campaign: gettext_noop("Campaigns"),
    Skirmish: gettext_noop("Skirmishes"),
    Character: gettext_noop("Characters"),
    Mission: gettext_noop("Missions"),
    EnemyProfile: gettext_noop("Enemies"),
    Secondary: gettext_noop("Secondary missions"),
    Deck: gettext_noop("Decks"),
    Card: gettext_noop("Cards"),
    Table: gettext_noop("Tables"),
    Squad: gettext_noop("Squads"),
    User: gettext_noop("Accounts"),
}
# These change with nobody changing anything.
_IGNORED = {*COUNTERS, "last_login", "job"}

# An id, with a date or a name: another computer's database gives the same ids to other things.
Key = tuple[int, object]


class Thing(NamedTuple):
    name: str
    digest: int


class Played(NamedTuple):
    campaign: int
    number: int
    is_epilogue: bool
    done: bool
    battle: int | None


class Survey(NamedTuple):
    """What one database holds."""

    things: dict[type[models.Model], dict[Key, Thing]]
    stages: dict[Key, Played]
    # By battle.
    last_entries: dict[int, int]
    passwords: dict[int, str]
    owners: list[str]


class Line(NamedTuple):
    kind: str
    names: list[str]

    @property
    def shown(self) -> list[str]:
        more = len(self.names) - NAMES_SHOWN
        if more <= 1:
            return self.names
        return [*self.names[:NAMES_SHOWN], _("and %(count)s more") % {"count": more}]


@dataclass
class Changes:
    lost: list[Line] = field(default_factory=list)
    reverted: list[Line] = field(default_factory=list)
    regained: list[Line] = field(default_factory=list)

    @property
    def lose_work(self) -> bool:
        return bool(self.lost or self.reverted)

    @property
    def sections(self) -> list[tuple[str, list[Line]]]:
        titled = (
            (_("These are not in the backup, and will go"), self.lost),
            (_("These have changed since, and will go back to how they were"), self.reverted),
            (_("These are only in the backup, and will come back"), self.regained),
        )
        return [(title, lines) for title, lines in titled if lines]


def _parts(model: type[models.Model], path: str = "pk") -> Iterator[tuple[type[models.Model], str]]:
    """The tables whose rows make up a thing, such as a sheet's weapons, each with its lookup of the thing."""
    yield model, path
    for many in model._meta.local_many_to_many:
        through: Any = many.remote_field.through
        yield through, f"{many.m2m_field_name()}__{path}"
    for relation in model._meta.related_objects:
        part: Any = relation.related_model
        inside = part._meta.app_label == model._meta.app_label and part not in (*KINDS, model, Export)
        if inside and relation.on_delete is models.CASCADE and model is not User:
            yield from _parts(part, f"{relation.field.name}__{path}")


def _digests(model: type[models.Model]) -> dict[int, int]:
    digests: dict[int, int] = defaultdict(int)
    for part, path in _parts(model):
        columns = [
            column.attname
            for column in part._meta.concrete_fields
            if not (column.primary_key or column.name in _IGNORED or isinstance(column, models.BinaryField))
        ]
        for pk, *values in part._base_manager.values_list(path, *columns).iterator():
            digests[pk] += hash(repr(values))
    return digests


def _things(model: type[models.Model]) -> dict[Key, Thing]:
    digests = _digests(model)
    mark = "created_at" if hasattr(model, "created_at") else "name"
    rows = model._default_manager.order_by("pk").values_list("pk", mark, "name")
    if model is Character:
        # The copy that a veteran left is no character of anybody's.
        rows = rows.exclude(slots__veteran__isnull=False)
    if model is Table:
        rows = rows.exclude(standard=True)
    return {(pk, marked): Thing(name, digests[pk]) for pk, marked, name in rows}


def survey() -> Survey:
    """What the database that this thread is connected to holds."""
    stages = Stage.objects.order_by("number").values_list(
        "pk", "started_at", "campaign", "number", "form", "status", "battle"
    )
    steps = Entry.objects.exclude(kind=Entry.Kind.NOTE)
    return Survey(
        things={model: _things(model) for model in KINDS},
        stages={
            (pk, started_at): Played(
                campaign, number, form == Stage.Form.EPILOGUE, status == Stage.Status.DONE, battle
            )
            for pk, started_at, campaign, number, form, status, battle in stages
        },
        last_entries=dict(steps.order_by().values_list("battle").annotate(models.Max("pk"))),
        passwords=dict(User.objects.filter(is_active=True).values_list("pk", "password")),
        owners=[user.name for user in User.objects.filter(is_staff=True, is_active=True).order_by("pk")],
    )


def _steps_since(backup: Survey, now: Survey, battle: int | None) -> int:
    """Ids only rise, even across a restore."""
    last = backup.last_entries.get(battle or 0, 0)
    if now.last_entries.get(battle or 0, 0) <= last:
        return 0
    return Entry.objects.filter(battle=battle, pk__gt=last).exclude(kind=Entry.Kind.NOTE).count()


def _steps(count: int) -> str:
    return ngettext("%(count)s step of the battle", "%(count)s steps of the battle", count) % {"count": count}


def _stages(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return _("stage %(number)s") % {"number": numbers[0]}
    return _("stages %(first)s to %(last)s") % {"first": numbers[0], "last": numbers[-1]}


def _play_lost(model: type[models.Model], pk: int, backup: Survey, now: Survey) -> Iterator[str]:
    if model is Skirmish:
        battle = Skirmish.objects.filter(pk=pk).values_list("battle", flat=True).first()
        if count := _steps_since(backup, now, battle):
            yield _steps(count)
    if model is Campaign:
        stages = {key: stage for key, stage in now.stages.items() if stage.campaign == pk}
        fought = {key: stage for key, stage in stages.items() if not stage.is_epilogue}
        for key, stage in fought.items():
            if key not in backup.stages:
                continue
            if stage.done and not backup.stages[key].done:
                yield _("the end of stage %(number)s") % {"number": stage.number}
            if count := _steps_since(backup, now, stage.battle):
                yield _steps(count)
        if numbers := [stage.number for key, stage in fought.items() if key not in backup.stages]:
            yield _stages(numbers)
        if any(stage.is_epilogue and stage != backup.stages.get(key) for key, stage in stages.items()):
            yield _("the epilogue")


def _with_its_stages(model: type[models.Model], pk: int, thing: Thing, held: Survey) -> str:
    fought = (stage for stage in held.stages.values() if not stage.is_epilogue)
    count = sum(stage.campaign == pk for stage in fought) if model is Campaign else 0
    wording = ngettext("%(name)s, with %(count)s stage", "%(name)s, with %(count)s stages", count)
    return wording % {"name": thing.name, "count": count} if count else thing.name


def _told_apart(things: dict[Key, Thing], among: dict[Key, Thing]) -> dict[Key, Thing]:
    """Those that share a name say when they began."""
    uses, told = Counter(thing.name for thing in among.values()), dict(things)
    for (pk, began), thing in things.items():
        if uses[thing.name] > 1 and isinstance(began, datetime):
            said = {"name": thing.name, "time": date_format(localtime(began), "j F Y, H:i")}
            told[pk, began] = thing._replace(name=_("%(name)s (begun %(time)s)") % said)
    return told


def changes_to(backup: Survey) -> Changes:
    """What going from this thread's database to the surveyed one would change."""
    now, changes = survey(), Changes()
    for model, kind in KINDS.items():
        old, new = backup.things[model], now.things[model]
        if model in (Campaign, Skirmish):
            old, new = _told_apart(old, old | new), _told_apart(new, old | new)
        lost = [_with_its_stages(model, key[0], new[key], now) for key in new if key not in old]
        regained = [_with_its_stages(model, key[0], old[key], backup) for key in old if key not in new]
        reverted = []
        for key in filter(old.__contains__, new):
            if play := ", ".join(_play_lost(model, key[0], backup, now)):
                reverted.append(_("%(name)s, which loses %(play)s") % {"name": new[key].name, "play": play})
            elif old[key] != new[key]:
                reverted.append(new[key].name)
        for lines, names in (
            (changes.lost, lost),
            (changes.reverted, reverted),
            (changes.regained, regained),
        ):
            if names:
                lines.append(Line(_(kind), names))
    return changes
