from django.utils import translation

from engine.data.base import Side
from engine.data.events import OPEN_FIELDS, Kind
from engine.data.prompts import Purpose
from engine.views.events import EventView
from engine.views.units import Who
from rulebook.log_lines import sentence

ADA = Who("ada", "Ada", side=Side.SQUAD)
VALUES = {
    "unit": ADA,
    "target": ADA,
    "units": (ADA,),
    "weapon": "Gun",
    "label": "Fog",
    "amount": 2,
    "left": 1,
}
RULES = {
    Kind.BATTLE_ENDED: "called",
    Kind.DECK_CHOSE: "hurt",
    Kind.OVERRULED: "engaged",
    Kind.MEASURED: "gap",
    Kind.CORRECTED: "round",
}
# Their sentences are made of names alone.
WORDLESS = (Kind.MARKED, Kind.USED)


def example(id_):
    """It has only the fields that players may see."""
    fields = " ".join(OPEN_FIELDS[id_]).split()
    values = {name: value for name, value in {**VALUES, "purpose": Purpose.HIT}.items() if name in fields}
    if id_ in WORDLESS:
        del values["label"]
    if id_ not in list(Kind):
        return EventView(Kind.NOTED, 1, rule=id_, **values)
    return EventView(Kind(id_), 1, rule=RULES.get(id_, "half_hidden" if id_ in WORDLESS else ""), **values)


def test_every_kind_of_event_is_worded_in_both_languages():
    for id_ in OPEN_FIELDS:
        with translation.override("en"):
            english = sentence(example(id_))
        with translation.override("it"):
            italian = sentence(example(id_))

        assert len({id_, english, italian}) == 3, id_
        assert "None" not in english + italian, id_
