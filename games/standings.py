"""How an attempt counts."""

from django.conf import settings

from games.models import Game


def is_too_fast(time_ms: int, move_count: int) -> bool:
    """Faster than a person plays."""
    limit: int = settings.PYRAMID_MIN_MS_PER_MOVE
    return time_ms < limit * move_count


def daily_standing(game: Game) -> Game.Standing:
    """The standing of an attempt that began on its daily's own date."""
    if game.assisted:
        return Game.Standing.ASSISTED
    if not game.first_attempt:
        return Game.Standing.RETRY
    is_suspect = game.time_ms is not None and is_too_fast(game.time_ms, game.move_count)
    if is_suspect and game.ruling != Game.Ruling.APPROVED:
        return Game.Standing.HELD
    return Game.Standing.RANKED
