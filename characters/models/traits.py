from typing import Any

from django.db import models

from engine.data.base import Traits


class TraitsField(models.JSONField):
    """The values that optional modules ask for. They are stored as pairs, since jsonb would reorder keys."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Traits:
        return tuple(map(tuple, super().from_db_value(value, expression, connection) or ()))


class HasTraits(models.Model):
    traits = TraitsField(default=tuple, editable=False)

    class Meta:
        abstract = True
