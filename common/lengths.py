"""Lengths that people give in centimetres."""

import re

_CENTIMETRES = re.compile(r"([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?(?:cm\.?|centimetri)", re.IGNORECASE)
# As wargamers convert: 60 cm is 24", and 120 cm is 48".
_CENTIMETRES_TO_AN_INCH = 2.5


def inches_in(text: str) -> int | None:
    """The nearest whole number of inches to a text such as `60 cm`. None for any other text."""
    found = _CENTIMETRES.fullmatch(text)
    return round(float(found[1].replace(",", ".")) / _CENTIMETRES_TO_AN_INCH) if found else None
