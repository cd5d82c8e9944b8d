from django.db import migrations, models


def _flag(name: str, help_text: str) -> migrations.AddField:
    field = models.BooleanField(default=False, help_text=help_text)
    return migrations.AddField("game", name, field)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RenameField("deal", "verdict", "solver_status"),
        migrations.AddField(
            "game",
            "contest_id",
            models.BigIntegerField(null=True, help_text="Which one it is an attempt at."),
        ),
        _flag("competes", "It is played for a place."),
        _flag("head_start", "It began from a review."),
        _flag("knew_deal", "From another game."),
        _flag("too_fast", "Its clear was, when it was made."),
    ]
