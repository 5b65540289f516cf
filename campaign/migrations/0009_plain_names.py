from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0008_secondaries_drawn_and_unprintable_words")]

    operations = [
        migrations.RemoveConstraint("part", "one_part_per_place"),
        migrations.RemoveConstraint("reward", "one_reward_each"),
        migrations.RenameModel("Place", "PartySlot"),
        migrations.RenameModel("Leg", "PlannedMission"),
        migrations.RenameModel("Part", "Participant"),
        migrations.RenameField("participant", "place", "slot"),
        migrations.RenameField("reward", "place", "slot"),
        migrations.AlterModelOptions("participant", {"ordering": ("slot__number",)}),
        migrations.AlterModelOptions("reward", {"ordering": ("slot__number", "-kind", "number")}),
        migrations.AddConstraint(
            "participant", models.UniqueConstraint(fields=("stage", "slot"), name="one_part_per_place")
        ),
        migrations.AddConstraint(
            "reward",
            models.UniqueConstraint(fields=("stage", "slot", "kind", "number"), name="one_reward_each"),
        ),
        migrations.AlterField(
            "participant",
            "stage",
            models.ForeignKey("campaign.stage", models.CASCADE, related_name="participants"),
        ),
        migrations.AlterField(
            "participant",
            "slot",
            models.ForeignKey("campaign.partyslot", models.CASCADE, related_name="participants"),
        ),
        migrations.AlterField(
            "plannedmission",
            "campaign",
            models.ForeignKey("campaign.campaign", models.CASCADE, related_name="planned_missions"),
        ),
        migrations.AlterField(
            "partyslot",
            "campaign",
            models.ForeignKey("campaign.campaign", models.CASCADE, related_name="slots"),
        ),
        migrations.AlterField(
            "partyslot",
            "character",
            models.ForeignKey("characters.character", models.PROTECT, related_name="slots"),
        ),
        migrations.AlterField(
            "partyslot",
            "player",
            models.ForeignKey("campaign.member", models.SET_NULL, null=True, related_name="slots"),
        ),
        migrations.AlterField(
            "partyslot",
            "veteran",
            models.ForeignKey(
                "characters.character", models.SET_NULL, null=True, related_name="former_slots"
            ),
        ),
    ]
