"""What clubs add to the summary of a first attempt at a daily. None of it is for sharing."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.places import places_of
from dailies.attempts import daily_played_for
from games.models import Game
from games.summary import Highlight, Prominence, highlights_from


@highlights_from
def places_in_clubs(game: Game) -> Iterator[Highlight]:
    daily = daily_played_for(game)
    if daily is None or not game.first_attempt:
        return
    places = places_of(game.player, daily.date)
    if not places:
        text = _("Make a club, to compare with your own people")
        yield Highlight("users", text, url=reverse("clubs"), prominence=Prominence.ASIDE)
    for each in places:
        if each.variant != daily.variant or (place := each.on_date) is None:
            continue
        if place.points:
            text = ngettext(
                "Place %(rank)s of %(among)s, %(points)s point",
                "Place %(rank)s of %(among)s, %(points)s points",
                place.points,
            )
        else:
            text = _("No points this time")
        yield Highlight(
            "users",
            text % place._asdict(),
            url=each.club.table_url(daily.date.isoformat()),
            detail=each.club.name,
            prominence=Prominence.FIRST,
        )
