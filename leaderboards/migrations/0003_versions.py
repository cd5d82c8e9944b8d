import uuid

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dailies", "0001_initial"),
        ("games", "0004_forget_dailies"),
        ("leaderboards", "0002_point_at_the_dailies_app"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="dailystate",
            name="edition",
            field=models.UUIDField(
                default=uuid.uuid4, help_text="A new one tells readers to start again."
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="version",
            field=models.BigIntegerField(
                default=0,
                help_text="Its daily's `changes`, when its player's results there last changed.",
            ),
        ),
        migrations.AlterField(
            model_name="dailystate",
            name="changes",
            field=models.BigIntegerField(default=0, help_text="To any of its clears."),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["daily", "version"], name="results_since"),
        ),
    ]
