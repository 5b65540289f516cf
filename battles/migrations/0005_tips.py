from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0004_held_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="habit",
            name="tips",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="habit",
            name="tips_read",
            field=models.JSONField(default=list),
        ),
    ]
