"""How many tournaments there may be, and how they may be timed."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from pyramid_web.limits import RateLimit

MAX_OPEN = 10
"""Unfinished tournaments of one organiser, and of one club."""
FURTHEST_AHEAD = timedelta(days=90)
SHORTEST_BREAK_S = 10
USUAL_BREAK_S = 60
LONGEST_BREAK_S = 3600

# By player
NEW_TOURNAMENTS = RateLimit(
    "new_tournaments",
    "30 per hour",
    _("Too many new tournaments: the limit is %(limit)s per hour. Try again later."),
)
# By address
UNKNOWN_TOURNAMENTS = RateLimit(
    "unknown_tournaments",
    "300 per hour",
    _("Too many wrong tournament codes: the limit is %(limit)s per hour. Try again later."),
)
