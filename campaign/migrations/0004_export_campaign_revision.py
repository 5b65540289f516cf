from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_copies_of_removed_masters")]

    operations = [migrations.AddField("export", "campaign_revision", models.PositiveIntegerField(null=True))]
