from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("missions", "0002_mission_edited"),
    ]

    operations = [
        migrations.AddField(
            model_name="enemyprofile",
            name="ability_data",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="enemyprofile",
            name="fires_everything",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="enemyprofile",
            name="ignore_wounds",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="enemyweapon",
            name="count",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="enemyweapon",
            name="mode_of",
            field=models.CharField(blank=True, max_length=60),
        ),
    ]
