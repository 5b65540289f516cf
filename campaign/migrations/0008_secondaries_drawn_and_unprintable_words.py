from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_sheets_of_past_campaigns")]

    operations = [
        migrations.AddField("stage", "secondaries_drawn", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("export", "unprintable", models.JSONField(default=list)),
    ]
