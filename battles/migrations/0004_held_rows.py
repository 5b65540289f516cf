from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0003_habit"),
    ]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="held",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
