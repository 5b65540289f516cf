from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_export_campaign_revision")]

    operations = [
        migrations.AddField("stage", "secondaries_drawn", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("export", "unprintable", models.JSONField(default=list)),
    ]
