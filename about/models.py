from django.db import models

USUAL_NAME = "Pyramid Arena"


def _page(title: str) -> "models.TextField[str, str]":
    return models.TextField(
        title,
        blank=True,
        max_length=6000,
        help_text="In Markdown. Leave it empty for the page that comes with the site.",
    )


class Details(models.Model):
    """There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=30, default=USUAL_NAME)
    contact = models.CharField(
        max_length=120,
        blank=True,
        help_text="How players reach you: an email, a web address or a few words. It is public.",
    )
    announcement = models.CharField(
        max_length=200,
        blank=True,
        help_text="Shown at the top of every page but the card table, until you empty it.",
    )
    about = _page("about")
    privacy = _page("privacy")
    terms = _page("terms")

    class Meta:
        verbose_name = verbose_name_plural = "name, contact and pages"

    def __str__(self) -> str:
        return self.name
