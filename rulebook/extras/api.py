"""Extra values in the API. They go through the pages' forms, as if every module were on."""

from django.http import QueryDict
from msgspec import UNSET, UnsetType

from accounts.api.inputs import invalid
from engine.data.base import Traits
from rulebook.extras.fields import as_posted
from rulebook.extras.traits import Holder

# Those that are left out stay as they are, so a client need not know of them.
WrittenTraits = Traits | UnsetType


def post_traits(data: QueryDict, holder: Holder, traits: WrittenTraits, field: str, prefix: str = "") -> None:
    """Adds a body's traits to a form's data.

    `field` is the body's name for them, and `prefix` that of their row in the form.
    """
    if traits is not UNSET:
        if problem := holder.fault(traits):
            raise invalid(field, problem)
        data.update(as_posted(holder, traits, prefix))
