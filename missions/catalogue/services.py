from django.utils import timezone

from accounts.models import User
from jobs.imports import importing
from missions.catalogue.datasheets import Datasheet, read_export
from missions.catalogue.models import TITLE_LENGTH, Catalogue, CatalogueEntry
from missions.catalogue.search import folded
from missions.importing.units import Loss

_SEARCHED = 2000


def _entry(datasheet: Datasheet) -> CatalogueEntry:
    name, faction = datasheet.name[:TITLE_LENGTH], datasheet.faction[:TITLE_LENGTH]
    words = [name, faction, *(keyword.word for keyword in datasheet.keywords)]
    words += [profile.name for profile in datasheet.profiles] + [weapon.name for weapon in datasheet.weapons]
    searched = "\n".join(dict.fromkeys(words))[:_SEARCHED].split("\n")
    entry = CatalogueEntry(
        name=name, faction=faction, folded_name=folded(name), words=" ".join(map(folded, searched))
    )
    entry.datasheet = datasheet
    return entry


def load_catalogue(owner: User, files: list[bytes]) -> tuple[int, list[Loss]]:
    """Returns how many datasheets there are, and what was left out. The old catalogue lasts until the end."""
    export = read_export(files)
    entries = [_entry(datasheet) for datasheet in export.datasheets]
    with importing(owner) as into:
        catalogue = into.add(Catalogue(name="Wahapedia", loaded_at=timezone.now()))
        for entry in entries:
            entry.catalogue = catalogue
        into.attach(entries)
        into.hand_over()
        Catalogue.objects.filter(owner=owner).exclude(pk=catalogue.pk).delete()
    return len(entries), export.losses


def delete_catalogue(owner: User) -> None:
    Catalogue.objects.filter(owner=owner).delete()
