from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0014_story"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="masterless",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="takeovers_data",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="stage",
            name="agreed",
            field=models.JSONField(default=dict),
        ),
    ]
