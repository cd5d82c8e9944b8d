"""Contests: what a game is part of. Each app registers its kind in its `contest.py`."""

import datetime as dt
from collections.abc import Collection, Sequence
from typing import ClassVar, TypeVar

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from pydantic import BaseModel

from games.models import PRACTICE, Game
from games.offers import Offers
from players.models import Player
from pyramid_web.api import VariantKey
from pyramid_web.words import variant_name


class NewGame(BaseModel):
    """The body of `POST games`. A contest that can be begun there adds its own optional fields."""

    variant: VariantKey

    def start(self, request: HttpRequest) -> Game:
        raise NotImplementedError


class Contest:
    """The class is a kind of contest, and an instance, `game.contest`, is one game's part in it."""

    mode: ClassVar[str]
    """Its code in `Game.mode` and in the API."""
    label: ClassVar[StrOrPromise]
    offers: ClassVar[Offers] = Offers()
    template: ClassVar[str] = "games/play.html"
    """The page at `/games/ID/`."""
    new_game: ClassVar[type[NewGame] | None] = None
    related: ClassVar[tuple[str, ...]] = ()
    """What a list of games should `select_related` for this kind."""

    finishes_together: ClassVar[bool] = False
    """Whether it can take many endings in one transaction, and still keep the order of locks."""
    has_board: ClassVar[bool] = True
    places_held_clears: ClassVar[bool] = False
    """Whether a clear keeps its place while it waits for a ruling."""
    places_by_cards: ClassVar[bool] = False
    """Whether an attempt that ends without a clear has a place too."""
    keeps_spare_deals: ClassVar[bool] = False
    """Whether winnable deals are made ahead for it, with its mode as their purpose."""
    can_be_passed_on: ClassVar[bool] = False
    """Whether a finished game may be offered to others to play against."""
    shows_deck_in_play: ClassVar[bool] = False
    """Whether a player may have their record before the end, if the deal is public."""
    early_review_warning: ClassVar[StrOrPromise] = ""
    """With one, a player may open their own review while the deal is live. It says the cost."""
    sealed_notice: ClassVar[StrOrPromise] = gettext_lazy(
        "This deal\N{RIGHT SINGLE QUOTATION MARK}s cards stay hidden while it is being played."
    )

    def __init__(self, game: Game) -> None:
        self.game = game

    @classmethod
    def games(cls) -> QuerySet[Game]:
        return Game.objects.filter(mode=cls.mode)

    @classmethod
    def open_to(cls, viewer: Player | None) -> Q:
        """Which of other players' games of this kind the viewer may know of: by default, all."""
        return Q()

    @property
    def date(self) -> dt.date | None:
        """For a contest that belongs to a day."""
        return None

    @property
    def kind_label(self) -> str:
        """What a list of games calls this one."""
        return str(self.label)

    @property
    def title(self) -> str:
        """Names what was played, to anyone who may see the game."""
        return variant_name(self.game.deal.rules)

    @property
    def caption(self) -> str:
        """A few words under the table's heading."""
        return self.kind_label

    @property
    def place(self) -> int | None:
        """The game's final place, where the contest stores one."""
        return None

    def url_for(self, viewer: Player | None) -> str | None:
        """The contest's own page, if this viewer may be led there."""
        return None

    @property
    def table_url(self) -> str | None:
        """Where the game is played until it ends, if not at `/games/ID/`."""
        return None

    @property
    def invitation_url(self) -> str | None:
        """Where others who follow the game's link go while they may not see it."""
        return None

    @property
    def share_url(self) -> str:
        deal = self.game.deal
        if deal.public_seed:
            return reverse("deal", args=[deal.variant, deal.public_seed])
        return reverse("replay", args=[self.game.pk]) if deal.is_public else "/"

    @property
    def again(self) -> dict[str, str] | None:
        """The body of the `POST games` that deals these cards again, if that is allowed."""
        deal = self.game.deal
        if not deal.is_public:
            return None
        cards = {"seed": deal.seed} if deal.seed else {"deck": deal.cards}
        return {"mode": PRACTICE, "variant": deal.variant, **cards}

    def on_begun(self) -> None:
        """In the transaction in which `games.attempts` makes the game."""

    def on_finished(self) -> None:
        """The game was won, resigned or expired.

        It runs after the result has committed, in a transaction of its own that holds the game's
        row. If it fails, that is rolled back and it runs again later, so each game counts once.
        """

    @classmethod
    def on_finished_together(cls, games: Sequence[Game]) -> None:
        for game in games:
            cls(game).on_finished()

    def on_ruled(self) -> None:
        """In the transaction that approves or strikes the clear, and holds the game's row."""


C = TypeVar("C", bound=type[Contest])

_kinds: dict[str, type[Contest]] = {}


def register(kind: C) -> C:
    _kinds[kind.mode] = kind
    return kind


def kinds() -> Collection[type[Contest]]:
    return _kinds.values()


def kind_named(mode: str) -> type[Contest]:
    return _kinds[mode]


def with_contests(games: QuerySet[Game]) -> QuerySet[Game]:
    """For a list, so that asking each game's contest costs no query."""
    return games.select_related("deal", *(path for kind in kinds() for path in kind.related))
