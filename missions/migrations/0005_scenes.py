import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("missions", "0004_catalogue"),
        ("stratagems", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="wave",
            name="lurking",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=60)),
                ("when", models.CharField(max_length=20)),
                ("round", models.PositiveSmallIntegerField(default=1)),
                ("every", models.PositiveSmallIntegerField(default=0)),
                ("number", models.PositiveSmallIntegerField(default=0)),
                ("any_secondary", models.BooleanField(default=False)),
                ("after", models.CharField(blank=True, max_length=20)),
                ("mark", models.CharField(blank=True, max_length=60)),
                ("unmarked", models.BooleanField(default=False)),
                (
                    "enemy",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="missions.enemyprofile",
                    ),
                ),
                (
                    "mission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scenes",
                        to="missions.mission",
                    ),
                ),
                (
                    "secondary",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="missions.secondary",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("show", "Show"),
                            ("play", "Play"),
                            ("bring", "Bring"),
                            ("ambush", "Ambush"),
                            ("transform", "Transform"),
                            ("add_goal", "Add Goal"),
                            ("set_mark", "Set Mark"),
                            ("finish", "Finish"),
                        ],
                        max_length=10,
                    ),
                ),
                ("to", models.CharField(default="everyone", max_length=10)),
                ("title", models.CharField(blank=True, max_length=60)),
                ("text", models.TextField(blank=True)),
                ("count", models.PositiveSmallIntegerField(default=1)),
                ("afresh", models.BooleanField(default=True)),
                ("mark", models.CharField(blank=True, max_length=60)),
                ("on", models.BooleanField(default=True)),
                ("won", models.BooleanField(default=False)),
                (
                    "card",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="stratagems.card",
                    ),
                ),
                (
                    "into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="missions.enemyprofile",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="missions.enemyprofile",
                    ),
                ),
                (
                    "secondary",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="missions.secondary",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deeds", to="missions.scene"
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.UniqueConstraint(fields=("mission", "key"), name="one_scene_to_a_key"),
        ),
    ]
