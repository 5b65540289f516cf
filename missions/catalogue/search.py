"""Finding datasheets. The database does it, on words folded beforehand, since it runs at each keystroke."""

from django.db.models import Case, Q, QuerySet, When

from accounts.models import User
from common.search import fold
from engine.keywords import meaning
from missions.catalogue.models import CatalogueEntry


def folded(text: str) -> str:
    return fold(text).replace(" ", "")


def entries_of(owner: User) -> QuerySet[CatalogueEntry]:
    return CatalogueEntry.objects.filter(catalogue__owner=owner)


def matching(entries: QuerySet[CatalogueEntry], query: str) -> QuerySet[CatalogueEntry]:
    """Those with every word in a name, a faction, a keyword or a weapon. Matches by name come first."""
    for word in filter(folded, query.split()):
        # The export's keywords are in English.
        entries = entries.filter(Q(words__contains=folded(word)) | Q(words__contains=folded(meaning(word))))
    whole = folded(query)
    rank = Case(
        When(folded_name__startswith=whole, then=0), When(folded_name__contains=whole, then=1), default=2
    )
    return entries.order_by(rank, *CatalogueEntry._meta.ordering or ())
