"""Making and finding challenges, and beginning attempts at them."""

from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import attempts, visibility
from games.models import Game
from ghosts import familiarity, trail
from ghosts.contest import GhostContest
from ghosts.models import MODE, Challenge
from players.models import Player
from pyramid_web.refusals import ConflictError, ForbiddenError, NotFoundError

_RECENT = 5
_ELSEWHERE = (
    (gettext_lazy("Play a practice deal"), "/practice/"),
    (gettext_lazy("Today\N{RIGHT SINGLE QUOTATION MARK}s deals"), "/"),
)


def challenge_from(player: Player | None, game: Game) -> Challenge:
    """The challenge whose ghost is this game of the player's, made now if need be."""
    if player is None or player.pk != game.player_id:
        raise ForbiddenError("not_yours", _("Only its own player can make a game into a ghost."))
    if not game.contest.can_be_passed_on:
        message = _("A ghost is made from a practice game or a race.")
        raise ConflictError("no_ghost", message, _ELSEWHERE)
    back = [(_("Back to the game"), game.get_absolute_url())]
    if not game.is_over:
        raise ConflictError("game_in_play", _("Finish the game first."), back)
    if not game.deal.is_public:
        raise ConflictError("deal_is_live", _("Others are still racing. Wait for the end."), back)
    if not game.move_count:
        raise ConflictError("no_moves", _("This game has no moves to race against."), _ELSEWHERE)
    facts = {
        "knew_deal": lambda: familiarity.knew_deal(game),
        "steps": lambda: trail.footprints_of(game),
    }
    return Challenge.objects.get_or_create(game=game, defaults=facts)[0]


def get_challenge(player: Player | None, code: str) -> Challenge:
    """Once its maker is deleted or banned, a challenge opens only to those who have tried it."""
    challenge = _challenges().filter(code=code.lower()).first()
    if challenge and (challenge.game.player.is_active or attempts_of(player, challenge).exists()):
        return challenge
    raise _no_challenge()


def recent_challenges(player: Player) -> QuerySet[Challenge]:
    """Those that the player made or tried, each with its count of `challengers`."""
    firsts = GhostContest.games().filter(first_attempt=True)
    made = Challenge.objects.filter(game__player=player).order_by("-pk")
    tried = firsts.filter(player=player).order_by("-created_at")
    latest: list[Any] = [
        *made.values_list("pk", flat=True)[:_RECENT],
        *tried.values_list("contest_id", flat=True)[:_RECENT],
    ]
    count = firsts.filter(contest_id=OuterRef("pk")).values("contest_id").annotate(n=Count("pk"))
    counted = _challenges().annotate(challengers=Coalesce(Subquery(count.values("n")), 0))
    return counted.filter(pk__in=latest).defer("steps").order_by("-pk")


def get_attempt(player: Player | None, game_id: str) -> tuple[Game, Challenge]:
    attempt = GhostContest.games().select_related("deal").filter(pk=game_id).first()
    if attempt is None:
        raise _no_challenge()
    visibility.require_own(player, attempt)
    return attempt, _challenges().get(pk=attempt.contest_id or 0)


def attempts_of(player: Player | None, challenge: Challenge) -> QuerySet[Game]:
    """Oldest first."""
    return challenge.attempts.filter(player=player.pk if player else 0).select_related("deal")


def start_attempt(player: Player, challenge: Challenge) -> Game:
    """Resume the player's unfinished attempt, or begin the next."""
    return attempts.start_attempt(player, MODE, challenge.pk, challenge.game.deal)


def _challenges() -> QuerySet[Challenge]:
    return Challenge.objects.select_related("game__deal", "game__player")


def _no_challenge() -> NotFoundError:
    message = _(
        "There is no such challenge. Check that the link is whole: if it is, its maker has left."
    )
    return NotFoundError("no_challenge", message, _ELSEWHERE)
