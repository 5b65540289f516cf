"""Deletes the forecasts that were played with one of their modules switched off. Their figures are false."""

import json
from typing import Any

from django.db import migrations

AIRBORNE = {"jump", "jetbike", "flying_monster", "aircraft"}
BUILDINGS = {"small_buildings": 1, "medium_buildings": 1, "large_buildings": 0}


def _lacked_a_module(setup: dict[str, Any]) -> bool:
    modules = set(setup.get("house_rules", {}).get("modules", ()))
    sheets = (sheet for side in ("party", "allies", "followers", "profiles") for sheet in setup.get(side, ()))
    types = {dict(sheet.get("traits", ())).get("unit_type") for sheet in sheets}
    traits = dict(setup.get("traits", ()))
    return bool(
        modules & {"open_missions", "terrain_classes"}
        or ("open_movement" in modules and types & AIRBORNE)
        or ("buildings" in modules and any(traits.get(name, usual) for name, usual in BUILDINGS.items()))
    )


def delete_them(apps: Any, _editor: object) -> None:
    forecasts = apps.get_model("battles", "Forecast").objects
    for pk, subject in list(forecasts.values_list("pk", "subject_data")):
        stored = json.loads(subject)
        # Format 1 kept it bare.
        if _lacked_a_module(stored.get("value", stored)["written"]):
            forecasts.filter(pk=pk).delete()


class Migration(migrations.Migration):
    dependencies = [("battles", "0005_tips")]

    operations = [migrations.RunPython(delete_them)]
