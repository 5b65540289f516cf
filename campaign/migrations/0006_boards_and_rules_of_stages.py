import json
import zlib
from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def _prestige_when(stage: Any) -> str:
    """A stage whose end is open has its rewards by the campaign's present rule."""
    rules = stage.campaign.rules
    if not stage.finale and stage.rewards.filter(kind="prestige", set_aside=False).exists():
        return "chapter"
    if stage.battle and stage.status in ("fighting", "done"):
        state = stage.battle.entries.get(number=stage.battle.revision).state
        rules = json.loads(zlib.decompress(state))["battle"].get("house_rules", {})
    return str(rules.get("prestige_when", "campaign"))


def fill_stages(apps: Apps, _editor: object) -> None:
    """Format 1 kept no earlier board, so a stage gets the one that it was showing."""
    stages = apps.get_model("campaign", "Stage").objects
    for pk in list(stages.values_list("pk", flat=True)):
        stage = stages.select_related("campaign", "mission", "battle").get(pk=pk)
        stage.board = stage.mission.board if stage.mission else ""
        stage.prestige_when = _prestige_when(stage)
        stage.save(update_fields=["board", "prestige_when"])


class Migration(migrations.Migration):
    dependencies = [("campaign", "0005_copies_of_what_was_played")]

    operations = [migrations.RunPython(fill_stages, migrations.RunPython.noop)]
