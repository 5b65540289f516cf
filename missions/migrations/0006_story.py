import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("missions", "0005_scenes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="deed",
            name="picture",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="enemyprofile",
            name="picture",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="mission",
            name="story_data",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tag", models.CharField(max_length=32, unique=True)),
                ("jpeg", models.BinaryField()),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("senders", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
