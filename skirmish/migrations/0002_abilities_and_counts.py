from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("skirmish", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="fighter",
            name="ability_data",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="fighter",
            name="class_name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="fighter",
            name="ignore_wounds",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="fighter",
            name="invulnerable",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="fighter",
            name="keywords",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="fighterweapon",
            name="count",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="fighterweapon",
            name="mode_of",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
