from django.db import migrations, models


class Migration(migrations.Migration):
    """Takes over the table that the games app made."""

    initial = True
    dependencies = [("games", "0003_facts_from_standings")]
    run_before = [("games", "0004_forget_dailies")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Daily",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("variant", models.CharField(max_length=16)),
                        ("date", models.DateField()),
                        ("deal", models.OneToOneField(on_delete=models.PROTECT, to="games.deal")),
                    ],
                    options={
                        "db_table": "games_daily",
                        "verbose_name_plural": "dailies",
                        "constraints": [
                            models.UniqueConstraint(
                                fields=("date", "variant"), name="one_daily_a_date"
                            )
                        ],
                    },
                )
            ]
        )
    ]
