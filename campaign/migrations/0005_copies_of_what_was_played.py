from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0004_export_campaign_revision"), ("characters", "0001_initial")]

    operations = [
        migrations.AddField("stage", "board", models.TextField(blank=True)),
        migrations.AddField("stage", "prestige_when", models.CharField(default="campaign", max_length=10)),
        migrations.AddField(
            "place",
            "veteran",
            models.ForeignKey(
                "characters.character", models.SET_NULL, null=True, related_name="former_places"
            ),
        ),
        migrations.AddField(
            "reward",
            "handed_to",
            models.ForeignKey("characters.weapon", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField("reward", "removed", models.BooleanField(default=False)),
    ]
