from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0001_initial"), ("dailies", "0001_initial")]
    run_before = [("games", "0004_forget_dailies")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "result",
                    "daily",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=models.CASCADE,
                        related_name="results",
                        to="dailies.daily",
                    ),
                ),
                migrations.AlterField(
                    "dailystate",
                    "daily",
                    models.OneToOneField(
                        on_delete=models.CASCADE,
                        primary_key=True,
                        related_name="state",
                        serialize=False,
                        to="dailies.daily",
                    ),
                ),
            ]
        )
    ]
