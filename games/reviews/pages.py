"""The page that reviews a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.log import record_of
from games.models import Game
from games.reviews import early, requests
from games.reviews.chart import needed_chart
from games.reviews.models import Review
from games.reviews.words import report_in_words
from games.reviews.words.coaching import expert_result
from players.guests import viewer
from pyramid_engine.review.judgements import FAULTS
from pyramid_web import limits
from pyramid_web.refusals import TooManyError


def _context(game: Game) -> dict[str, object]:
    review = Review.objects.defer("notes").filter(game=game).first()
    report = report_in_words(review.report) if review and review.report else None
    return {
        "game": game,
        "review": review,
        "report": report,
        "faults": FAULTS,
        "chart": report and needed_chart(report),
    }


@require_safe
@never_cache
def review_page(request: HttpRequest, game_id: str) -> HttpResponse:
    """Begins no work, so that crawlers and link previews cause none: the page's script asks."""
    player, game = viewer(request), requests.settled_game(game_id)
    if early.is_offered(player, game) and not early.is_accepted(game):
        return render(request, "reviews/warning.html", {"game": game})
    requests.require_reviewable(player, game)
    context = _context(game) | {"record": record_of(game).to_json()}
    return render(request, "reviews/review.html", context)


@require_POST
def accept_warning(request: HttpRequest, game_id: str) -> HttpResponse:
    """If there is nothing to accept, the review's page opens or says why not."""
    game = requests.settled_game(game_id)
    if early.is_offered(viewer(request), game):
        early.accept(game)
    return redirect("review", game.pk)


@require_safe
@never_cache
def expert_page(request: HttpRequest, game_id: str) -> HttpResponse:
    """The expert's own game on the same deal."""
    game = requests.reviewable_game(viewer(request), game_id)
    report = Review.objects.filter(game=game).values_list("report", flat=True).first()
    if not report or "coaching" not in report:
        return redirect("review", game.pk)
    expert = report["coaching"]["expert"]
    record = {
        "variant": game.deal.variant,
        "deck": game.deal.cards.split(),
        "moves": expert["moves"],
    }
    context = {"game": game, "result": expert_result(expert), "record": record}
    return render(request, "reviews/expert.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def findings(request: HttpRequest, game_id: str) -> HttpResponse:
    """The part of the page that changes as the review is worked out. A POST asks for the review."""
    player = viewer(request)
    game = requests.reviewable_game(player, game_id)
    refusal = None
    if request.method == "POST":
        try:
            requests.ask_for_review(game, player.pk if player else limits.address_of(request))
        except TooManyError as error:
            refusal = error
    context = _context(game) | {"refusal": refusal}
    return render(request, "reviews/_findings.html", context, status=429 if refusal else 200)
