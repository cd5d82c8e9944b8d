"""The one place that decides which games, and which cards, a viewer may see."""

from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import contests
from games.models import Game
from players.models import Player
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_web.refusals import ForbiddenError


def games_seen_by(viewer: Player | None) -> QuerySet[Any]:
    """The games whose results the viewer may see: their own, and others' once they are over.

    Each has `has_record`: whether its cards and moves are open too. A record holds the whole deck,
    so not even its own player has it while the deal is live.
    """
    now, kinds = timezone.now(), contests.kinds()
    is_own = Q(player=viewer.pk if viewer else 0)
    has_ended = ~Q(status=Game.Status.ACTIVE) | Q(deadline__isnull=False, deadline__lte=now)
    is_open = reduce(or_, (Q(mode=kind.mode) & kind.open_to(viewer) for kind in kinds))
    shows_deck = Q(mode__in=[kind.mode for kind in kinds if kind.shows_deck_in_play])
    is_public = Q(deal__public_at__isnull=False, deal__public_at__lte=now)
    seen = Game.objects.filter(is_own | (has_ended & is_open))
    return seen.annotate(has_record=is_public & (has_ended | shows_deck))


def may_see_record(viewer: Player | None, game: Game) -> bool:
    return games_seen_by(viewer).filter(pk=game.pk, has_record=True).exists()


def require_record_access(viewer: Player | None, game: Game) -> None:
    if may_see_record(viewer, game):
        return
    if not game.deal.is_public:
        raise ForbiddenError("deal_is_live", str(game.contest.sealed_notice))
    if not game.is_over:
        raise ForbiddenError("game_in_play", _("This game is still being played."))
    raise ForbiddenError("not_yours", _("This game is open only to those in its contest."))


def require_own(viewer: Player | None, game: Game) -> None:
    if viewer is None or viewer.pk != game.player_id:
        raise ForbiddenError(
            "not_yours",
            _(
                "This game belongs to another player. If it is yours, sign in, or open it in the "
                "browser that you began it in."
            ),
        )


def visible_cards(playthrough: Playthrough) -> list[str | None]:
    """The deck as its player knows it."""
    deck = playthrough.position.layout.deck
    return [str(card) if index < playthrough.seen else None for index, card in enumerate(deck)]


def turned_up(layout: Layout, seen_before: int, seen_after: int) -> dict[str, str]:
    """The cards that a move showed for the first time, by deck index."""
    return {str(index): str(layout.deck[index]) for index in range(seen_before, seen_after)}
