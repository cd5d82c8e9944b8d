"""A tournament as everyone may see it. Progress within a round is its race's to tell."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils.translation import get_language

from clubs.models import Member, Role
from games.boards.board import Place
from pyramid_web.transactions import snapshot
from races.codes import key_opens
from tournaments.access import is_unattended
from tournaments.boards import TournamentBoard
from tournaments.lookup import NoTournamentError
from tournaments.models import Entrant, Tournament
from tournaments.words import plan_in_words


@dataclass(frozen=True)
class Snapshot:
    tournament: Tournament
    shared: dict[str, Any]
    """The fields that are the same for every viewer."""
    # The rest are by player.
    entrants: dict[int, Entrant]
    games: dict[int, str]
    roles: dict[int, str]
    """In its club."""
    _plans: dict[str | None, str] = field(default_factory=dict)
    """By language, as a full hall would word it hundreds of times."""

    def is_open_to(self, player_id: int | None, key: str) -> bool:
        is_member = self.tournament.club_id is None or player_id in self.roles
        return is_member or key_opens(self.tournament.screen_key, key)

    def is_run_by(self, player_id: int | None) -> bool:
        return player_id is not None and (
            player_id == self.tournament.organiser_id
            or self.roles.get(player_id, Role.MEMBER) != Role.MEMBER
        )

    def own_json(self, player_id: int | None) -> dict[str, Any]:
        entrant = self.entrants.get(player_id or 0)
        return {
            "me": entrant and entrant.pk,
            "entered": entrant is not None and not entrant.withdrawn,
            "removed": entrant is not None and entrant.barred,
            "organising": self.is_run_by(player_id),
            "game": self.games.get(player_id or 0),
            "plan": self._plan(),
        }

    def to_json(self, player_id: int | None) -> dict[str, Any]:
        return self.shared | self.own_json(player_id)

    def _plan(self) -> str:
        if (language := get_language()) not in self._plans:
            self._plans[language] = plan_in_words(self.tournament)
        return self._plans[language]


def read(code: str) -> Snapshot:
    """In at most four queries, which all see one moment."""
    with snapshot():
        found = Tournament.objects.select_related("race", "organiser", "again").filter(code=code)
        if (tournament := found.first()) is None:
            raise NoTournamentError
        board, race, club_id = TournamentBoard(tournament), tournament.race, tournament.club_id
        games = race.racers.filter(second_seat=False).values_list("player", "game") if race else ()
        roles = Member.objects.filter(club=club_id).values_list("player", "role") if club_id else ()
        entrants = {entrant.player_id: entrant for entrant in board.entrants}
        return Snapshot(tournament, _shared(board), entrants, dict(games), dict(roles))


def _shared(board: TournamentBoard) -> dict[str, Any]:
    tournament = board.tournament
    race, organiser = tournament.race, tournament.organiser
    again: Tournament | None = getattr(tournament, "again", None)
    return {
        "code": tournament.code,
        "name": tournament.title,
        "public": tournament.is_public,
        "club_only": tournament.club_id is not None,
        "organiser": organiser.name if organiser and organiser.is_active else None,
        "variant": tournament.variant,
        "difficulty": tournament.difficulty or None,
        "rounds": tournament.rounds,
        "limit_s": tournament.limit_s,
        "break_s": tournament.break_s,
        "starts_at": _iso(tournament.starts_at),
        "phase": tournament.phase.value,
        "round": tournament.round,
        "race": race and race.code,
        "round_starts_at": _iso(race.starts_at) if race else None,
        "round_ends_at": _iso(race.ends_at) if race else None,
        "cut_short": race is not None and race.cut_short,
        "next_round_at": _iso(tournament.next_round_at),
        "unattended": is_unattended(tournament),
        "again": again and again.code,
        "entrants": [
            entrant.player.name
            for entrant in board.entrants
            if entrant.player.is_active and not entrant.withdrawn
        ],
        "standings": [_row(board, place) for place in board.places],
    }


def _row(board: TournamentBoard, place: Place) -> dict[str, Any]:
    total, entrant = place.entry, place.entry.entrant
    results = board.results_by_round(entrant)
    return {
        "id": entrant.pk,
        "rank": place.rank,
        "name": place.player.shown_name,
        "points": total.points,
        "clears": total.clears,
        "time_ms": total.time_ms,
        "rank_before": board.ranks_before.get(entrant.pk),
        "round_points": results[-1].points if results and results[-1] else None,
        "withdrawn": entrant.withdrawn,
    }


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None
