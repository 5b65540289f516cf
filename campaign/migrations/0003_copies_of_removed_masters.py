from django.apps.registry import Apps
from django.db import migrations


def ask_for_copies(apps: Apps, _editor: object) -> None:
    """A job makes them, since that takes today's services."""
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        masters = {None, *campaign.members.filter(role="master").values_list("user", flat=True)}
        tables = (campaign.modifications, campaign.scars, campaign.prestige)
        owners = {*campaign.legs.values_list("mission__owner", flat=True), *(one.owner_id for one in tables)}
        if owners - masters:
            job = {"kind": "campaign.take_copies", "payload": {"campaign": campaign.pk}}
            apps.get_model("jobs", "Job").objects.create(**job)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_claims_and_offers"), ("jobs", "0001_initial")]

    operations = [migrations.RunPython(ask_for_copies, migrations.RunPython.noop)]
