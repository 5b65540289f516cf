"""The developers' page that shows every token and named component. See docs/developing/look.md."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from characters.careers import Rank
from characters.drafts import Draft
from characters.models.awards import KIND_NAMES
from characters.starter import templates
from common.emblems import CHARGES
from engine.data.base import Side
from engine.data.cards import Card, CardKind
from engine.data.effects import Change
from engine.data.powers import Duration
from engine.data.stats import Stat
from engine.rules.prestige import BLOODED
from engine.views.units import Who, view_sheet
from rulebook.names import rule_name


def _found(stylesheet: str, pattern: str) -> list[str]:
    css = Path(str(finders.find(f"drappello/{stylesheet}"))).read_text(encoding="utf-8")
    return list(dict.fromkeys(re.findall(pattern, css)))


@require_safe
def look(request: HttpRequest) -> HttpResponse:
    template = next(iter(templates()))
    values = view_sheet(Draft.of(*template.build(None)).to_engine())
    context = {
        "colours": _found("tokens.css", r"--([\w-]+): #"),
        "icons": _found("built/icons.css", r"\.i-([\w-]+)"),
        "keys": [f"pg{n}" for n in range(1, len(CHARGES) + 1)],
        "template": template,
        "whos": [Who("pg1", template.name, side=Side.SQUAD), Who("e7", template.name, 7, Side.ENEMY)],
        "values": values,
        "kinds": KIND_NAMES,
        "held": Rank(1, rule_name(BLOODED)),
        "hurt": [
            replace(values, wounds_left=values.wounds_left - lost) for lost in (1, values.wounds_left - 1)
        ],
        "cards": [
            Card(template.name, kind=kind, effects=(Change(Stat.MOVE, 1),), duration=Duration.ROUNDS)
            for kind in CardKind
        ],
    }
    return render(request, "look.html", context)
