from django.apps.registry import Apps
from django.db import migrations


def ask_for_careers(apps: Apps, _editor: object) -> None:
    """A job reads the logs, since that takes today's engine."""
    participants = apps.get_model("campaign", "Participant").objects
    participants.update(logged=None)
    for campaign in sorted(set(participants.values_list("stage__campaign", flat=True))):
        job = {"kind": "campaign.work_out_careers", "payload": {"campaign": campaign}}
        apps.get_model("jobs", "Job").objects.create(**job)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0011_ceremonies_and_sequels"), ("characters", "0002_careers_and_stories")]

    operations = [migrations.RunPython(ask_for_careers, migrations.RunPython.noop)]
