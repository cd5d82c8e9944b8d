"""What the results pages say about a finished tournament, and about a finished round."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils import timezone

from games.boards.board import Place
from players.guests import viewer
from players.models import Player
from pyramid_web.api import PAGE_SIZE
from pyramid_web.transactions import snapshot
from races.models import Race
from tournaments import access, exports
from tournaments.boards import TournamentBoard, score_round
from tournaments.models import PODIUM, Result, Tournament
from tournaments.tally import seats_in
from tournaments.words import plan_in_words, winners_in_words

_MOST_ON_A_STEP = 3
_NEWS_FOR = timedelta(hours=1)
"""For this long, an entrant's page listens for a next tournament."""


class Cell(NamedTuple):
    result: Result | None
    game_id: str | None
    """Of a game that has something to replay."""
    is_best: bool


class Step(NamedTuple):
    """Of the podium."""

    rank: int
    points: int
    players: list[Player]
    more: int
    """Those who share it, beyond the players named."""


def of_tournament(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    player = viewer(request)
    with snapshot():
        board = TournamentBoard(tournament, player)
        page = Paginator(board.places, PAGE_SIZE).get_page(request.GET.get("page"))
        own_if_later = (place for place in board.places[page.end_index() :] if place.is_own)
        rows = _grid(board, [*page, *own_if_later])
    on_podium = [place for place in board.places if place.entry.entrant.has_trophy]
    recently = timezone.now() - _NEWS_FOR
    return {
        "tournament": tournament,
        "plan": plan_in_words(tournament),
        "headline": winners_in_words([p.player.shown_name for p in on_podium if p.rank == 1]),
        "podium": _steps(on_podium),
        "board": board,
        "numbers": range(1, board.tournament.rounds_finished + 1),
        "rows": rows,
        "page": page,
        "text": exports.standings_of(request, board).as_text(),
        "organising": access.may_run(player, tournament),
        "is_news": bool(board.own and tournament.finished_at and tournament.finished_at > recently),
        "again": Tournament.objects.filter(previous=tournament).first(),
    }


def of_round(tournament: Tournament, race: Race, player: Player | None) -> dict[str, Any]:
    awards = score_round(race.racers.select_related("player", "game").order_by("place", "pk"))
    own = (award.entry for award in awards if award.entry.player == player)
    return {
        "tournament": tournament,
        "race": race,
        "awards": awards,
        "own": next((seat for seat in own if not seat.second_seat), None),
        "earlier": race.number - 1,
        "later": race.number + 1 if race.number < tournament.rounds_finished else 0,
    }


def _grid(board: TournamentBoard, shown: list[Place]) -> list[tuple[Place, list[Cell]]]:
    played = seats_in(board.tournament).filter(
        player__in=[place.player for place in shown], second_seat=False, game__log_length__gt=0
    )
    games = {row[:2]: row[2] for row in played.values_list("player", "race__number", "game")}
    by_round = zip(*(board.results_by_round(each) for each in board.entrants), strict=False)
    bests = [max(result.points if result else 0 for result in field) for field in by_round]

    def cells(place: Place) -> Iterator[Cell]:
        own = board.results_by_round(place.entry.entrant)
        for number, (result, best) in enumerate(zip(own, bests, strict=False), 1):
            is_best = result is not None and result.points == best > 0
            yield Cell(result, games.get((place.player.pk, number)), is_best)

    return [(place, list(cells(place))) for place in shown]


def _steps(places: list[Place]) -> list[Step]:
    steps = []
    for rank in range(1, PODIUM + 1):
        if sharing := [place for place in places if place.rank == rank]:
            named = [place.player for place in sharing[:_MOST_ON_A_STEP]]
            steps.append(Step(rank, sharing[0].entry.points, named, len(sharing) - len(named)))
    return steps
