"""What a tab of a workbook holds besides its values, which openpyxl does not give while it streams."""

import re
from dataclasses import dataclass, field
from io import BytesIO

_ANY_MARKUP = re.compile(rb"[<:](?:f[ >/]|mergeCell )|hidden=")


@dataclass
class Markup:
    """Rows count from 1 and columns from 0. `merged` gives the last row of a cell that spans several."""

    hidden: set[int] = field(default_factory=set)
    merged: dict[int, dict[int, int]] = field(default_factory=dict)
    # Only those that have no stored value.
    formulas: dict[int, dict[int, str]] = field(default_factory=dict)


def markup_of(tab: bytes) -> Markup:
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    markup, row = Markup(), 0
    for _event, element in iterparse(BytesIO(tab)) if _ANY_MARKUP.search(tab) else ():
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            left, top, _right, bottom = range_boundaries(element.get("ref", ""))
            if left and top and bottom and bottom > top:
                markup.merged.setdefault(top, {})[left - 1] = bottom
        elif tag == "row":
            row, column = int(float(element.get("r", row + 1))), 0
            if element.get("hidden") in ("1", "true"):
                markup.hidden.add(row)
            for cell in element:
                column = coordinate_to_tuple(place)[1] if (place := cell.get("r")) else column + 1
                formula = cell.find("{*}f")
                if formula is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
                    markup.formulas.setdefault(row, {})[column - 1] = f"={formula.text or '…'}"
            element.clear()
    return markup
