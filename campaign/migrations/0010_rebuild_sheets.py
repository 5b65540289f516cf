from django.apps.registry import Apps
from django.db import migrations

from campaign.party.rebuilding.sheets import rebuild


def rebuild_sheets(apps: Apps, _editor: object) -> None:
    for campaign in list(apps.get_model("campaign", "Campaign").objects.all()):
        if campaign.finished or campaign.deleted_at:
            rebuild(campaign)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0009_plain_names")]

    operations = [migrations.RunPython(rebuild_sheets, migrations.RunPython.noop)]
