from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.lookup import get_game
from games.models import Game
from games.progress_chart import Runner, progress_chart
from ghosts import challenges, trail
from ghosts.board import ChallengeBoard
from ghosts.contest import GhostContest
from ghosts.familiarity import games_on
from ghosts.models import Challenge
from ghosts.news import news_for_maker
from ghosts.outcome import outcome_of
from players.guests import ensure_player, viewer
from pyramid_web.links import public_url
from pyramid_web.qr import qr_code
from pyramid_web.refusals import ConflictError


@require_POST
def make_challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect(challenges.challenge_from(viewer(request), get_game(game_id)))


@require_safe
@never_cache
def challenge_page(request: HttpRequest, code: str) -> HttpResponse:
    """The invitation and the board. It stores nothing, so that link previews make no guests."""
    player = viewer(request)
    challenge = challenges.get_challenge(player, code)
    attempts = list(challenges.attempts_of(player, challenge))
    is_maker = player is not None and player.pk == challenge.game.player_id
    is_playing = any(not attempt.is_over for attempt in attempts)
    is_revealed = (is_maker or bool(attempts)) and not is_playing
    link = public_url(request, challenge.get_absolute_url())
    board = ChallengeBoard(challenge, player)
    context = _about(challenge) | {
        "link": link,
        "qr_code": qr_code(link),
        "board": board,
        "news": news_for_maker(board) if is_maker else None,
        "is_maker": is_maker,
        "is_playing": is_playing,
        "knows_deal": player is not None and games_on(challenge.game.deal, player.pk).exists(),
        "is_revealed": is_revealed,
    }
    if is_revealed and attempts:
        context |= _result(attempts[-1], challenge)
        runners = [Runner(_("The ghost"), challenge.game)] if challenge.verdict.is_timed else []
        runners.append(Runner(_("You"), attempts[-1], own=True))
        context["chart"] = progress_chart(runners)
    return render(request, "ghosts/challenge.html", context)


@require_POST
def start_attempt(request: HttpRequest, code: str) -> HttpResponse:
    challenge = challenges.get_challenge(viewer(request), code)
    attempt = challenges.start_attempt(ensure_player(request), challenge)
    return redirect("ghosts:attempt", attempt.pk)


@require_safe
@never_cache
def attempt_page(request: HttpRequest, game_id: str) -> HttpResponse:
    attempt, challenge = challenges.get_attempt(viewer(request), game_id)
    if attempt.is_over:
        return redirect(challenge)
    context = _about(challenge) | {"attempt": attempt, "offers": GhostContest.offers}
    return render(request, "ghosts/attempt.html", context)


@require_safe
@never_cache
def trail_window(request: HttpRequest, game_id: str) -> HttpResponse:
    return JsonResponse(trail.window(*challenges.get_attempt(viewer(request), game_id)))


@require_safe
@never_cache
def outcome_fragment(request: HttpRequest, game_id: str) -> HttpResponse:
    """What the table shows when the attempt ends."""
    attempt, challenge = challenges.get_attempt(viewer(request), game_id)
    if not attempt.is_over:
        raise ConflictError("game_in_play", _("Finish the game first."))
    context = _about(challenge) | _result(attempt, challenge)
    context["board"] = ChallengeBoard(challenge, viewer(request))
    return render(request, "ghosts/_outcome.html", context)


def _about(challenge: Challenge) -> dict[str, object]:
    ghost = challenge.game
    return {"challenge": challenge, "ghost": ghost, "deal": ghost.deal, "variant": ghost.deal.rules}


def _result(attempt: Game, challenge: Challenge) -> dict[str, object]:
    return {"attempt": attempt, "outcome": outcome_of(attempt, challenge)}
