"""Making and finding challenges, and beginning attempts at them."""

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from games import visibility
from games.models import Game
from ghosts import fairness, trail
from ghosts.models import Attempt, Challenge
from players.lookup import lock_player
from players.models import Player
from pyramid_web import limits
from pyramid_web.refusals import ConflictError, ForbiddenError, NotFoundError

_RECENT = 5
_ELSEWHERE = (
    ("Play a practice deal", "/practice/"),
    ("Today\N{RIGHT SINGLE QUOTATION MARK}s deals", "/"),
)


def challenge_from(player: Player | None, game: Game) -> Challenge:
    """The challenge whose ghost is this game of the player's, made now if need be."""
    if player is None or player.pk != game.player_id:
        raise ForbiddenError("not_yours", "Only its own player can make a game into a ghost.")
    if game.mode not in (Game.Mode.PRACTICE, Game.Mode.RACE):
        raise ConflictError(
            "no_ghost", "A ghost is made from a practice game or a race.", _ELSEWHERE
        )
    back = [("Back to the game", game.get_absolute_url())]
    if not game.is_over:
        raise ConflictError("game_in_play", "Finish the game first.", back)
    if not visibility.is_public(game.deal):
        raise ConflictError("deal_is_live", "Others are still racing. Wait for the end.", back)
    if not game.move_count:
        raise ConflictError("no_moves", "This game has no moves to race against.", _ELSEWHERE)
    facts = {"knew_deal": lambda: fairness.knew_deal(game), "steps": lambda: trail.steps_of(game)}
    return Challenge.objects.get_or_create(game=game, defaults=facts)[0]


def get_challenge(player: Player | None, code: str) -> Challenge:
    """Once its maker is deleted or banned, a challenge opens only to those who have tried it."""
    challenges = Challenge.objects.select_related("game__deal", "game__player")
    challenge = challenges.filter(code=code.lower()).first()
    if challenge and (challenge.game.player.is_active or attempts_of(player, challenge).exists()):
        return challenge
    raise _no_challenge()


def recent_challenges(player: Player) -> QuerySet[Challenge]:
    """Those that the player made or tried, each with its count of `challengers`."""
    made = Challenge.objects.filter(game__player=player).order_by("-pk")
    tried = Attempt.objects.filter(player=player, is_first=True).order_by("-pk")
    latest = [
        *made.values_list("pk", flat=True)[:_RECENT],
        *tried.values_list("challenge", flat=True)[:_RECENT],
    ]
    counted = Challenge.objects.filter(pk__in=latest).annotate(
        challengers=Count("attempts", filter=Q(attempts__is_first=True))
    )
    return counted.select_related("game__deal", "game__player").defer("steps").order_by("-pk")


def get_attempt(player: Player | None, game_id: str) -> Attempt:
    attempts = Attempt.objects.select_related(
        "game", "challenge__game__deal", "challenge__game__player"
    )
    attempt = attempts.filter(game=game_id).first()
    if attempt is None:
        raise _no_challenge()
    if player is None or player.pk != attempt.player_id:
        raise ForbiddenError("not_yours", "This is not your game.")
    return attempt


def attempts_of(player: Player | None, challenge: Challenge) -> QuerySet[Attempt]:
    """Oldest first."""
    own = challenge.attempts.filter(player=player) if player else Attempt.objects.none()
    return own.select_related("game__deal").order_by("game__created_at")


@transaction.atomic
def start_attempt(player: Player, challenge: Challenge) -> Attempt:
    """Resume the player's unfinished attempt, or begin the next."""
    lock_player(player)
    earlier = attempts_of(player, challenge)
    if unfinished := earlier.filter(game__status=Game.Status.ACTIVE).first():
        return unfinished
    limits.NEW_GAMES.spend(player.pk)
    game = Game(player=player, deal=challenge.game.deal, mode=Game.Mode.GHOST)
    attempt = Attempt(
        challenge=challenge,
        player=player,
        game=game,
        is_first=not earlier.exists(),
        knew_deal=fairness.knew_deal(game),
    )
    game.standing = fairness.standing_of(attempt)
    game.save(force_insert=True)
    attempt.save()
    return attempt


def _no_challenge() -> NotFoundError:
    return NotFoundError(
        "no_challenge",
        "There is no such challenge. Check that the link is whole: if it is, its maker has left.",
        _ELSEWHERE,
    )
