import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0010_rebuild_sheets"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="prequel",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sequels",
                to="campaign.campaign",
            ),
        ),
        migrations.AddField(
            model_name="export",
            name="stage",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="exports",
                to="campaign.stage",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="felled_by",
            field=models.CharField(blank=True, max_length=140),
        ),
        migrations.AddField(
            model_name="participant",
            name="line",
            field=models.CharField(blank=True, max_length=140),
        ),
        migrations.AddField(
            model_name="participant",
            name="logged",
            field=models.JSONField(default=dict, null=True),
        ),
        migrations.AddField(
            model_name="reward",
            name="given_to",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="reward",
            name="note",
            field=models.CharField(blank=True, max_length=140),
        ),
        migrations.AddField(
            model_name="stage",
            name="telling",
            field=models.CharField(blank=True, max_length=20),
        ),
    ]
