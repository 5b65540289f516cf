from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0015_no_master"),
    ]

    operations = [
        migrations.AddField(
            model_name="stageprize",
            name="carried",
            field=models.JSONField(default=list),
        ),
    ]
