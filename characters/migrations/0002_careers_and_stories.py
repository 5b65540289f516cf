from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="award",
            name="note",
            field=models.CharField(blank=True, max_length=140),
        ),
        migrations.AddField(
            model_name="award",
            name="occasion_data",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="biography",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="character",
            name="notes",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="portrait",
            name="frame",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="portrait",
            name="whole",
            field=models.BinaryField(null=True),
        ),
    ]
