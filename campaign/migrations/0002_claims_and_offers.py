import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
        ("stratagems", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="claim",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="claimants",
                to="campaign.member",
            ),
        ),
        migrations.AddField(
            model_name="pass",
            name="issuer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="pass",
            name="used_by",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="reward",
            name="offered",
            field=models.ManyToManyField(related_name="+", to="stratagems.card"),
        ),
        migrations.AddField(
            model_name="reward",
            name="set_aside",
            field=models.BooleanField(default=False),
        ),
    ]
