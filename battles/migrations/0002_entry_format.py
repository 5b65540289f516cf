from django.db import migrations, models

import battles.models


class Migration(migrations.Migration):
    dependencies = [("battles", "0001_initial")]

    operations = [
        migrations.AddField("entry", "format", models.PositiveSmallIntegerField(default=1)),
        migrations.AlterField(
            "entry", "format", models.PositiveSmallIntegerField(default=battles.models.current_format)
        ),
    ]
