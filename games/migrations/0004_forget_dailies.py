from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_facts_from_standings")]

    operations = [
        migrations.RemoveConstraint("game", "one_first_attempt_a_daily"),
        migrations.RemoveField("game", "daily"),
        migrations.RemoveField("game", "standing"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel("Daily"),
                migrations.AlterField(
                    "deal",
                    "purpose",
                    models.CharField(help_text="The mode that it was dealt for.", max_length=16),
                ),
                migrations.AlterField(
                    "deal",
                    "solver_status",
                    models.CharField(blank=True, help_text="Empty until solved.", max_length=16),
                ),
                migrations.AlterField(
                    "game",
                    "mode",
                    models.CharField(help_text="Its kind of contest.", max_length=16),
                ),
                migrations.AlterField("game", "first_attempt", models.BooleanField(default=False)),
                migrations.AlterField(
                    "game",
                    "announced",
                    models.BooleanField(
                        default=False, help_text="Its contest has heard of its end."
                    ),
                ),
            ]
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=models.Q(("contest_id__isnull", False)),
                fields=["contest_id", "mode", "player"],
                name="attempts_at_a_contest",
            ),
        ),
        migrations.AddConstraint(
            "game",
            models.UniqueConstraint(
                condition=models.Q(("first_attempt", True)),
                fields=("contest_id", "mode", "player"),
                name="one_first_attempt_a_contest",
            ),
        ),
    ]
