"""A tournament as it leaves the site: its standings, and its entry in a calendar."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils import timezone

from games.boards.standings import Standings, StandingsRow
from pyramid_web.links import public_url
from tournaments.boards import TournamentBoard
from tournaments.models import Tournament
from tournaments.words import plan_in_words, progress_in_words

_REMINDER = timedelta(minutes=10)


def standings_of(request: HttpRequest, board: TournamentBoard) -> Standings:
    tournament = board.tournament
    by_round = [f"round_{number}" for number in range(1, board.tournament.rounds_finished + 1)]
    rows = []
    for place in board.places:
        total = place.entry
        points = (result and result.points for result in board.results_by_round(total.entrant))
        figures = {"clears": total.clears, "time_ms": total.time_ms} | dict(
            zip(by_round, points, strict=False)
        )
        rows.append(StandingsRow(place.rank, place.player.shown_name, total.points, figures))
    return Standings(
        heading=[tournament.title, progress_in_words(board)],
        rows=rows,
        columns=["clears", "time_ms", *by_round],
        footing=[public_url(request, tournament.get_absolute_url())],
    )


def as_body(request: HttpRequest, board: TournamentBoard) -> dict[str, Any]:
    """For the API, where the rounds are one list and not a column each."""
    standings = standings_of(request, board)
    by_round = [column for column in standings.columns if column.startswith("round_")]
    rows = [row | {"rounds": [row[column] for column in by_round]} for row in standings.as_json()]
    return {"rows": rows, "text": standings.as_text()}


def calendar_of(request: HttpRequest, tournament: Tournament) -> bytes:
    """For one with a start time. Opened again after a change, it replaces the first entry."""
    from icalendar import Alarm, Calendar, Event  # Slow to load, and seldom wanted.

    assert tournament.starts_at is not None
    link = public_url(request, tournament.get_absolute_url())
    breaks_s = (tournament.rounds - 1) * (tournament.break_s or 0)
    longest = timedelta(seconds=tournament.rounds * tournament.limit_s + breaks_s)
    reminder, event, calendar = Alarm(), Event(), Calendar()
    reminder.add("action", "DISPLAY")
    reminder.add("description", tournament.title)
    reminder.add("trigger", -_REMINDER)
    event.add("uid", f"tournament-{tournament.code}@{urlsplit(link).hostname}")
    event.add("sequence", int((tournament.changed_at - tournament.created_at).total_seconds()))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", tournament.starts_at)
    event.add("dtend", tournament.starts_at + longest)
    event.add("summary", tournament.title)
    event.add("description", f"{plan_in_words(tournament)}\n{link}")
    event.add("url", link)
    event.add_component(reminder)
    calendar.add("prodid", "-//Pyramid Arena//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
