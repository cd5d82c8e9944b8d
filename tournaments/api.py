from typing import Any

from django.http import HttpRequest
from ninja import Body, Router

from clubs.access import get_organiser
from clubs.newcomers import named_player
from players.guests import ensure_player, viewer
from pyramid_web.api import answers
from tournaments import access, entering, exports, planning, rounds, snapshots
from tournaments.boards import TournamentBoard
from tournaments.lookup import get_tournament
from tournaments.models import Tournament
from tournaments.planning import Plan
from tournaments.schemas import (
    Changes,
    EntrantRemoval,
    NewTournament,
    ResultsBody,
    TournamentBody,
    TournamentCode,
    WhichRound,
)

router = Router(tags=["tournaments"])

_AS_TOURNAMENT = answers(TournamentBody)
_WHICHEVER = WhichRound(round=None)


@router.post("tournaments", response=answers(TournamentCode))
def open_tournament(request: HttpRequest, wanted: NewTournament) -> Tournament:
    """The caller is its organiser, and no entrant until they join."""
    # Checked first, so that a refused request makes no guest.
    plan = Plan(**wanted.model_dump(exclude={"club", "player_name"})).checked()
    if wanted.club is not None:
        get_organiser(viewer(request), wanted.club)
    return planning.open_tournament(named_player(request, wanted), plan, wanted.club)


@router.get("tournaments/{code}", response=_AS_TOURNAMENT)
def show_tournament(request: HttpRequest, code: str, key: str = "") -> dict[str, Any]:
    """How it stands. `/ws/tournaments/CODE/` sends the same whenever it changes.

    `key`, from the link of its big screen, opens a club's to one who is not a member.
    """
    tournament = get_tournament(request, code, key=key)
    if access.may_run(viewer(request), tournament):
        access.note_attendance(tournament)
    return _body(request, tournament)


@router.get("tournaments/{code}/standings", response=answers(ResultsBody))
def show_standings(request: HttpRequest, code: str) -> dict[str, Any]:
    """Everyone's points in each finished round."""
    return exports.as_body(request, TournamentBoard(get_tournament(request, code)))


@router.post("tournaments/{code}/join", response=_AS_TOURNAMENT)
def join_tournament(request: HttpRequest, code: str) -> dict[str, Any]:
    """From the next round to begin."""
    tournament = get_tournament(request, code)
    if viewer(request) is None:
        entering.require_room_for(tournament, None)  # So that a refused request makes no guest.
    entering.join(tournament, ensure_player(request))
    return _body(request, tournament)


@router.post("tournaments/{code}/withdraw", response=_AS_TOURNAMENT)
def withdraw(request: HttpRequest, code: str) -> dict[str, Any]:
    """Give up any game in play, keep the points, and be in no later round."""
    tournament = get_tournament(request, code)
    if player := viewer(request):
        entering.withdraw(tournament, player)
    return _body(request, tournament)


@router.post("tournaments/{code}/next-round", response=_AS_TOURNAMENT)
def next_round(
    request: HttpRequest, code: str, wanted: Body[WhichRound] = _WHICHEVER
) -> dict[str, Any]:
    """For the organiser, or any entrant while it is `unattended`: begin the countdown."""
    tournament = get_tournament(request, code)
    rounds.next_round(tournament, viewer(request), wanted.round)
    return _body(request, tournament)


@router.post("tournaments/{code}/end-round", response=_AS_TOURNAMENT)
def end_round(
    request: HttpRequest, code: str, wanted: Body[WhichRound] = _WHICHEVER
) -> dict[str, Any]:
    """For the organiser: leave those still playing 15 seconds."""
    tournament = get_tournament(request, code)
    rounds.end_round(tournament, viewer(request), wanted.round)
    return _body(request, tournament)


@router.post("tournaments/{code}/change", response=_AS_TOURNAMENT)
def change_tournament(request: HttpRequest, code: str, wanted: Changes) -> dict[str, Any]:
    """For the organiser, until it begins."""
    tournament = get_tournament(request, code)
    planning.change(tournament, viewer(request), wanted.given())
    return _body(request, tournament)


@router.post("tournaments/{code}/remove", response=_AS_TOURNAMENT)
def remove_entrant(request: HttpRequest, code: str, wanted: EntrantRemoval) -> dict[str, Any]:
    """For the organiser. The entrant is withdrawn, and cannot join again."""
    tournament = get_tournament(request, code)
    entering.remove(tournament, viewer(request), wanted.entrant)
    return _body(request, tournament)


@router.post("tournaments/{code}/cancel", response=answers(TournamentCode))
def cancel_tournament(request: HttpRequest, code: str) -> Tournament:
    """For the organiser, until it begins: delete it."""
    tournament = get_tournament(request, code)
    planning.cancel(tournament, viewer(request))
    return tournament


@router.post("tournaments/{code}/finish", response=_AS_TOURNAMENT)
def finish_tournament(request: HttpRequest, code: str) -> dict[str, Any]:
    """For the organiser, in a break: make the standings final."""
    tournament = get_tournament(request, code)
    rounds.finish_early(tournament, viewer(request))
    return _body(request, tournament)


@router.post("tournaments/{code}/again", response=answers(TournamentCode))
def run_again(request: HttpRequest, code: str) -> Tournament:
    """For the organiser, once it has finished: a new one like it, the same however often asked."""
    return planning.run_again(get_tournament(request, code), viewer(request))


def _body(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    return snapshots.read(tournament.code).to_json(request.user.pk)
