from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial")]

    operations = [
        migrations.AddField(
            "racer",
            "rateable",
            models.BooleanField(
                default=False,
                help_text="At the finish: a public race, and an account's first seat.",
            ),
        ),
        migrations.AlterField(
            "racer",
            "rated",
            models.BooleanField(default=False, help_text="It is rateable, and its result counts."),
        ),
    ]
