"""A club's table for one period, with its players: what the page, the API and the chat all show."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from clubs.fields import Attempt, fields_on, terms_at_close
from clubs.models import Club
from clubs.scoring import Line, dropped_columns, score_date
from clubs.seasons import DATES_THAT_COUNT, dates_of, is_closed, settled_with
from clubs.tables import current_tables, lines_of
from games.boards.periods import Period, today
from games.boards.standings import Standings, StandingsRow, isolated
from games.models import Game
from games.ranking import Order
from players.models import Player
from pyramid_web.durations import decimals_to_tell_apart, format_duration
from pyramid_web.words import variant_name

PLAYER_FIELDS = ("name", "is_guest", "is_bot", "is_active", "deleted_at")


def players_by_id(ids: Iterable[int]) -> dict[int, Player]:
    return Player.objects.only(*PLAYER_FIELDS).in_bulk(list(ids))


def following(variant: str, order: Order | str) -> str:
    text = _("%(variant)s, by time") if order == Order.TIME else _("%(variant)s, by moves")
    return text % {"variant": variant_name(variant)}


def non_result(attempt: Attempt) -> str:
    """How far they have come is not told: the deal may be live."""
    if attempt.status == Game.Status.ACTIVE:
        return pgettext("daily attempt", "Playing")
    if attempt.status == Game.Status.WON:
        return pgettext("daily attempt", "Not ranked")
    return pgettext("daily attempt", "No clear")


class Sheet(ABC):
    key: str
    label: str
    dates: list[date]
    columns: list[str]
    """Of JSON and CSV, after the rank, the name and the points."""

    def __init__(self, club: Club, last: date, terms_of: date) -> None:
        self.club = club
        self.last = last
        self.terms = terms_at_close(club.pk, terms_of)
        self.players = players_by_id(self.terms.stays)

    @abstractmethod
    def rows(self) -> list[StandingsRow]: ...

    @abstractmethod
    def absent_ids(self) -> set[int]:
        """The members who are in no field of the period."""

    def footing(self) -> list[str]:
        return []

    def json_rows(self) -> list[dict[str, Any]]:
        return self.standings.as_json()

    @property
    def is_closed(self) -> bool:
        return is_closed(self.last)

    @property
    def can_be_played(self) -> bool:
        """In the last hour before the close, attempts may finish but none may begin."""
        return self.last >= today()

    @property
    def following(self) -> str:
        return following(self.terms.variant, self.terms.order)

    @cached_property
    def absent(self) -> list[Player]:
        players = (self.players[pk] for pk in self.absent_ids() if pk in self.players)
        return sorted(players, key=lambda player: player.name.casefold())

    @cached_property
    def standings(self) -> Standings:
        heading = [isolated(self.club.name), f"{self.label} \N{MIDDLE DOT} {self.following}"]
        return Standings(heading, self.rows(), self.columns, self.footing())

    @cached_property
    def text(self) -> str:
        return self.standings.as_text()


class DateSheet(Sheet):
    """It is not stored, but read from the games."""

    columns = ["player", "time_ms", "move_count", "beaten", "tied"]

    def __init__(self, club: Club, day: date) -> None:
        super().__init__(club, day, settled_with(day))
        self.key = day.isoformat()
        self.dates = [day]
        self.label = date_format(day, _("D j M Y"))
        field = fields_on(self.terms, [day])[day]
        awards = score_date(field, self.terms.order)
        self.awards = [each for each in awards if each.entry.player_id in self.players]
        self.decimals = decimals_to_tell_apart(each.entry.time_ms for each in self.awards)

    def absent_ids(self) -> set[int]:
        return set(self.terms.members_on(self.last)) - {a.entry.player_id for a in self.awards}

    def rows(self) -> list[StandingsRow]:
        return [
            StandingsRow(
                rank,
                self.players[attempt.player_id].shown_name,
                points,
                {
                    "player": attempt.player_id,
                    "time_ms": attempt.time_ms,
                    "move_count": attempt.move_count,
                    "beaten": beaten,
                    "tied": tied,
                },
                self._remark(attempt),
            )
            for rank, points, attempt, beaten, tied in self.awards
        ]

    def footing(self) -> list[str]:
        if not (self.can_be_played and self.absent):
            return []
        names = ", ".join(isolated(player.shown_name) for player in self.absent)
        return [_("Still to play: %(names)s") % {"names": names}]

    def _remark(self, attempt: Attempt) -> str:
        if attempt.time_ms is None or attempt.move_count is None:
            return non_result(attempt)
        if self.terms.order is Order.TIME:
            return format_duration(attempt.time_ms, self.decimals)
        moves = attempt.move_count
        return ngettext("%(count)d move", "%(count)d moves", moves) % {"count": moves}


class SeasonSheet(Sheet):
    def __init__(self, club: Club, season: Period) -> None:
        (table,) = current_tables(club, [season])
        super().__init__(club, season.last, season.last)
        self.season = season
        self.key = season.key
        self.label = season.label
        self.dates = dates_of(season)
        self.dates_that_count = DATES_THAT_COUNT[season.span]
        self.columns = ["player", "played", *map(date.isoformat, self.dates)]
        # One who left between the two readings is missing from the second.
        self.lines = [line for line in lines_of(table) if line.player_id in self.players]

    def absent_ids(self) -> set[int]:
        return set(self.players) - {line.player_id for line in self.lines}

    def rows(self) -> list[StandingsRow]:
        return [
            StandingsRow(
                line.rank,
                self.players[line.player_id].shown_name,
                line.points,
                dict(zip(self.columns, [line.player_id, _played(line), *line.earned], strict=True)),
            )
            for line in self.lines
        ]

    def json_rows(self) -> list[dict[str, Any]]:
        """With a list for the dates: a key for each would make a month four times as long."""
        return [
            {
                "rank": line.rank,
                "name": self.players[line.player_id].shown_name,
                "points": line.points,
                "player": line.player_id,
                "earned": line.earned,
                "dropped": sorted(dropped_columns(self.season, line)),
            }
            for line in self.lines
        ]

    def footing(self) -> list[str]:
        count = self.dates_that_count
        text = ngettext("The best %(count)d day counts.", "The best %(count)d days count.", count)
        return [text % {"count": count}]


def sheet_for(club: Club, period: date | Period) -> Sheet:
    return SeasonSheet(club, period) if isinstance(period, Period) else DateSheet(club, period)


def _played(line: Line) -> int:
    return len(line.earned) - line.earned.count(None)
