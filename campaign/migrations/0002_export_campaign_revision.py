from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [migrations.AddField("export", "campaign_revision", models.PositiveIntegerField(null=True))]
