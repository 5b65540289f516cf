import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0013_scenes"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="spotlight",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="after",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.plannedmission",
            ),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="after_result",
            field=models.CharField(
                choices=[("won", "Won"), ("lost", "Lost"), ("played", "Played")],
                default="played",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="from_chapter",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="if_lost",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.plannedmission",
            ),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="if_won",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.plannedmission",
            ),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="mark",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="unlocked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="unmarked",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="stage",
            name="handout_pictures",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="stage",
            name="shown_data",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="story_data",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="stage",
            name="unit_pictures",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="stage",
            name="telling",
            field=models.CharField(blank=True, max_length=30),
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("on", models.BooleanField()),
                ("after_stage", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.CreateModel(
            name="Passage",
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
                            ("premise", "Premise"),
                            ("chapter", "Chapter"),
                            ("ending", "Ending"),
                            ("handout", "Handout"),
                        ],
                        max_length=10,
                    ),
                ),
                ("chapter", models.PositiveSmallIntegerField(default=0)),
                ("title", models.CharField(max_length=60)),
                ("text", models.TextField(blank=True)),
                ("picture", models.CharField(blank=True, max_length=32)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("shown_after", models.PositiveIntegerField(null=True)),
                ("secret", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.partyslot",
                    ),
                ),
            ],
            options={
                "ordering": ("chapter", "pk"),
            },
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="ending_if_lost",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.passage",
            ),
        ),
        migrations.AddField(
            model_name="plannedmission",
            name="ending_if_won",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.passage",
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="last_passage",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="campaign.passage",
            ),
        ),
        migrations.CreateModel(
            name="StagePrize",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=20)),
                ("data", models.JSONField()),
                ("added", models.BooleanField(default=False)),
                ("earned", models.BooleanField(default=False)),
                ("declined", models.BooleanField(default=False)),
                ("target", models.CharField(blank=True, max_length=200)),
                ("target_name", models.CharField(blank=True, max_length=200)),
                ("given", models.BooleanField(default=False)),
                ("healed_data", models.JSONField(null=True)),
                (
                    "slot",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.partyslot",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prizes",
                        to="campaign.stage",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
        migrations.AddConstraint(
            model_name="passage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ("premise", "chapter"))),
                fields=("campaign", "kind", "chapter"),
                name="one_passage_to_a_chapter",
            ),
        ),
        migrations.AddConstraint(
            model_name="stageprize",
            constraint=models.UniqueConstraint(fields=("stage", "key"), name="one_prize_to_a_key"),
        ),
    ]
