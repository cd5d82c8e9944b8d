"""The one place that decides which cards a viewer may see."""

from django.utils import timezone

from games.models import Deal, Game
from players.models import Player
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_web.refusals import ForbiddenError


def visible_cards(playthrough: Playthrough) -> list[str | None]:
    """The deck as its player knows it."""
    deck = playthrough.position.layout.deck
    return [str(card) if index < playthrough.seen else None for index, card in enumerate(deck)]


def turned_up(layout: Layout, seen_before: int, seen_after: int) -> dict[str, str]:
    """The cards that a move showed for the first time, by deck index."""
    return {str(index): str(layout.deck[index]) for index in range(seen_before, seen_after)}


def is_public(deal: Deal) -> bool:
    """Whether the deal's seed, stock and line may be shown."""
    return deal.public_at is not None and deal.public_at <= timezone.now()


def public_seed(deal: Deal) -> str | None:
    return deal.seed if deal.seed and is_public(deal) else None


def may_see_record(viewer: Player | None, game: Game) -> bool:
    """A record holds the whole deck, so not even its own player has it while the deal is live."""
    if not is_public(game.deal):
        return False
    if game.is_over or (game.deadline is not None and game.deadline <= timezone.now()):
        return True
    is_own = viewer is not None and viewer.pk == game.player_id
    return is_own and game.mode != Game.Mode.GHOST


def require_record_access(viewer: Player | None, game: Game) -> None:
    if may_see_record(viewer, game):
        return
    if is_public(game.deal):
        raise ForbiddenError("game_in_play", "This game is still being played.")
    until = "the day closes, at 01:00 UTC" if game.daily_id else "the race ends"
    raise ForbiddenError("deal_is_live", f"This deal's cards stay hidden until {until}.")
