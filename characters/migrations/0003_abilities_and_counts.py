from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_careers_and_stories"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="ability_data",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="character",
            name="class_name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="character",
            name="ignore_wounds",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="character",
            name="invulnerable",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="character",
            name="keywords",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="weapon",
            name="count",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="weapon",
            name="mode_of",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
