from characters.models.awards import Award, Kind, Table, TableRow
from characters.models.history import HistoryLine
from characters.models.sheets import Character, Portrait, Weapon

__all__ = ["Award", "Character", "HistoryLine", "Kind", "Portrait", "Table", "TableRow", "Weapon"]
