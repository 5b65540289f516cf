"""What a mission may be written with: its owner's things, and copies of its other masters'."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from django import forms
from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.veils import veiled_ids
from common.owned import Reusable
from missions.models import Mission
from missions.uses import used_by

T = TypeVar("T", bound=Reusable)


class Library:
    def __init__(self, mission: Mission, masters: Collection[User] = ()) -> None:
        self.mission, self.masters = mission, masters
        self._veiled: dict[type[Reusable], set[int]] = {}

    def _hidden(self, model: type[Reusable]) -> set[int]:
        """What is veiled from the mission's owner, unless the mission uses it already."""
        if model not in self._veiled:
            ids = veiled_ids(self.mission.owner, model) if self.mission.owner else set()
            if ids and self.mission.pk:
                used = used_by(Mission.objects.filter(pk=self.mission.pk))[model]
                ids -= set(used.values_list("pk", flat=True))
            self._veiled[model] = ids
        return self._veiled[model]

    def things(self, model: type[T]) -> QuerySet[T]:
        """All the things of one model that can be picked, the owner's first."""
        own = Q(owner=self.mission.owner)
        found = model._default_manager.filter(own | Q(owner__in=self.masters)).select_related("owner")
        found = found.exclude(pk__in=self._hidden(model))
        return found.order_by(Case(When(own, then=0), default=1), "name", "pk")

    def find(self, model: type[T], pks: list[str]) -> list[T]:
        return list(self.things(model).filter(pk__in=[pk[:18] for pk in pks if pk.isdecimal()]))

    def label(self, thing: Reusable) -> str:
        if thing.owner_id == self.mission.owner_id:
            return thing.name
        return _("%(name)s (from %(owner)s’s library)") % {"name": thing.name, "owner": thing.owner}

    def offer(self, field: forms.Field, model: type[Reusable]) -> None:
        assert isinstance(field, forms.ModelChoiceField)
        field.label_from_instance = self.label  # type: ignore[method-assign,assignment]
        field.queryset = self.things(model)


class ProfileSelect(forms.Select):
    """A select that is sent with its one choice. editor.js fills it from a list that the page has once."""

    def __init__(self) -> None:
        super().__init__({"data-options": "profiles"})

    def _chosen(self, value: list[str]) -> Iterator[Any]:
        choices: Any = self.choices
        yield "", choices.field.empty_label
        yield from map(
            choices.choice, choices.queryset.filter(pk__in=[v[:18] for v in value if v.isdecimal()])
        )

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        return forms.Select(choices=list(self._chosen(value))).optgroups(name, value, attrs)
