"""The site's details, in memory: every page shows them, even one that says the database is away."""

from about.models import Details
from pyramid_web import background

_current = Details()


def current() -> Details:
    return _current


def remember(details: Details) -> None:
    global _current
    _current = details


def stored() -> Details:
    return Details.objects.first() or Details()


@background.chore(every_s=5)
def reread() -> None:
    remember(stored())
