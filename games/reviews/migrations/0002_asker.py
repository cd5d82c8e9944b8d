from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [
        migrations.AddField(
            "review",
            "asker",
            models.CharField(blank=True, help_text="A keyed hash, while working.", max_length=16),
        )
    ]
