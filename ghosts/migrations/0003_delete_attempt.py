from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ghosts", "0002_attempts_into_games")]

    operations = [
        migrations.DeleteModel("Attempt"),
        migrations.AlterField(
            "challenge",
            "steps",
            models.JSONField(help_text="The ghost's progress, as `ghosts.trail.Footprint`s."),
        ),
    ]
