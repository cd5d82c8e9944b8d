"""Who may have a review, and asking for one."""

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games import ending, visibility
from games.log import record_of
from games.lookup import get_game
from games.models import Game
from games.reviews import early, runner
from games.reviews.models import Review
from players.models import Player
from pyramid_engine.review.lines import Line, moves_in_force
from pyramid_web import limits
from pyramid_web.refusals import ConflictError, RefusalError, TooManyError

MAX_WORKING = 50
MAX_WORKING_AN_ASKER = 10


def settled_game(game_id: str) -> Game:
    ending.expire_overdue(Game.objects.filter(pk=game_id))
    return get_game(game_id)


def reviewable_game(viewer: Player | None, game_id: str) -> Game:
    game = settled_game(game_id)
    require_reviewable(viewer, game)
    return game


def require_reviewable(viewer: Player | None, game: Game) -> None:
    """It must be over, and its review open to this viewer."""
    if not (early.is_offered(viewer, game) and early.is_accepted(game)):
        visibility.require_record_access(viewer, game)
    if not game.is_over:
        raise ConflictError(
            "game_in_play",
            _("A review opens once the game is over. Clear the pyramid, or give up, first."),
            [(_("Back to the game"), game.get_absolute_url())],
        )


def ask_for_review(game: Game, spender: object) -> None:
    """Begin the review, or try a failed one again. Asking for one that is there costs nothing."""
    own = Review.objects.filter(game=game)
    if own.exclude(state=Review.State.FAILED).exists():
        return
    asker = salted_hmac("review asker", str(spender)).hexdigest()[:16]  # It may be an address.
    working = list(
        Review.objects.filter(state=Review.State.WORKING).values_list("asker", flat=True)
    )
    if len(working) >= MAX_WORKING or working.count(asker) >= MAX_WORKING_AN_ASKER:
        raise TooManyError(
            "busy", _("Many reviews are being worked out. Try again in a few minutes.")
        )
    limits.REVIEWS.spend(spender)
    Review.objects.get_or_create(game=game, defaults={"asker": asker})
    own.filter(state=Review.State.FAILED).update(
        state=Review.State.WORKING,
        asker=asker,
        notes={},
        percent=0,
        failures=0,
        due_at=timezone.now(),
    )
    runner.wake()


def opening_of(game: Game, step: str) -> Line:
    """The moves that reach the position after this many entries of the log."""
    log = record_of(game).moves
    last = len(log) - (game.status == Game.Status.WON)
    if step not in map(str, range(last + 1)):
        text = _("Play can go on from step 0 to step %(last)d of this game.")
        raise RefusalError("invalid", text % {"last": last})
    return moves_in_force(log[: int(step)])
