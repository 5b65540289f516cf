"""What is given to the importer of rosters and spreadsheets, but is for the catalogue."""

from django.utils.translation import gettext as _

from common.refusals import Refused
from missions.catalogue.datasheets import read_export
from missions.catalogue.files import looks_like_the_export
from missions.catalogue.list_text import LIST_LENGTH, has_no_values, units_in_list


def refuse_the_export(data: bytes) -> None:
    """Its file of weapons would otherwise pass for a spreadsheet of enemies."""
    if looks_like_the_export(data):
        read_export([data])
        raise Refused(_("This is Wahapedia’s whole export. Load it as a catalogue, which needs an account."))


def refuse_an_army_list(data: bytes) -> None:
    if units_in_list(data[:LIST_LENGTH].decode(errors="replace")):
        raise has_no_values()
