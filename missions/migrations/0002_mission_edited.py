from django.apps.registry import Apps
from django.db import migrations, models


def start_from_the_revision(apps: Apps, _editor: object) -> None:
    apps.get_model("missions", "Mission").objects.update(edited=models.F("revision"))


class Migration(migrations.Migration):
    dependencies = [
        ("missions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="mission",
            name="edited",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(start_from_the_revision, migrations.RunPython.noop),
    ]
