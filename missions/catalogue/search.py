"""Finding datasheets. The database does it, on words folded beforehand, since it runs at each keystroke."""

from django.db.models import Case, QuerySet, When

from accounts.models import User
from common.search import fold
from missions.catalogue.models import CatalogueEntry


def folded(text: str) -> str:
    return fold(text).replace(" ", "")


def entries_of(owner: User) -> QuerySet[CatalogueEntry]:
    return CatalogueEntry.objects.filter(catalogue__owner=owner)


def matching(entries: QuerySet[CatalogueEntry], query: str) -> QuerySet[CatalogueEntry]:
    """Those with every word in a name, a faction, a keyword or a weapon. Matches by name come first."""
    for word in filter(None, map(folded, query.split())):
        entries = entries.filter(words__contains=word)
    whole = folded(query)
    rank = Case(
        When(folded_name__startswith=whole, then=0), When(folded_name__contains=whole, then=1), default=2
    )
    return entries.order_by(rank, *CatalogueEntry._meta.ordering or ())
