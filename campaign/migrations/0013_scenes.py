from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0012_careers_of_earlier_stages"),
    ]

    operations = [
        migrations.AddField(
            model_name="stage",
            name="handouts",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="stage",
            name="marks",
            field=models.JSONField(null=True),
        ),
    ]
