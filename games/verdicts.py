"""Whether a result counts, and why not. Nothing else reads the facts that decide it."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, TextChoices
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy


class Ruling(TextChoices):
    APPROVED = "approved"
    STRUCK = "struck"


class Reason(StrEnum):
    """Why a result does not count in full, the weightiest first."""

    STRUCK = "struck"
    HEAD_START = "head_start"
    ASSISTED = "assisted"
    HELD = "held"
    TOO_FAST = "too_fast"
    RETRY = "retry"
    KNEW_DEAL = "knew_deal"
    PRACTICE = "practice"

    @property
    def label(self) -> str:
        return str(_WORDS[self][0])

    @property
    def explanation(self) -> str:
        return str(_WORDS[self][1])


class Standing(StrEnum):
    """What kind of attempt a game is, for programs. Striking a clear does not change it."""

    RANKED = "ranked"
    RETRY = "retry"
    ASSISTED = "assisted"
    HELD = "held"
    PRACTICE = "practice"


# Plain values, so that one table serves both a game in hand and a query.
_FACTS_BEHIND: dict[Reason, dict[str, object]] = {
    Reason.STRUCK: {"ruling": Ruling.STRUCK},
    Reason.HEAD_START: {"head_start": True},
    Reason.ASSISTED: {"assisted": True, "head_start": False},
    Reason.HELD: {"too_fast": True, "assisted": False, "ruling": "", "competes": True},
    Reason.TOO_FAST: {"too_fast": True, "assisted": False, "ruling": "", "competes": False},
    Reason.RETRY: {"competes": True, "first_attempt": False},
    Reason.KNEW_DEAL: {"knew_deal": True},
    Reason.PRACTICE: {"competes": False},
}
FACTS = sorted({fact for facts in _FACTS_BEHIND.values() for fact in facts})
"""The fields of a game that a verdict needs."""

UNEARNED = frozenset({Reason.STRUCK, Reason.HEAD_START, Reason.ASSISTED})
"""A clear with any of these is not the player's own work: it is no win, and has no medal."""

_WORDS = {
    Reason.STRUCK: (
        pgettext_lazy("verdict", "Struck"),
        gettext_lazy("An admin struck this clear, so it does not count."),
    ),
    Reason.HEAD_START: (
        pgettext_lazy("verdict", "Head start"),
        gettext_lazy("This game had a head start from a review, so it has no time and no medal."),
    ),
    Reason.ASSISTED: (
        pgettext_lazy("verdict", "Assisted"),
        gettext_lazy(
            "This game had hints or followed a review, so it is not ranked and earns no medal."
        ),
    ),
    Reason.HELD: (
        pgettext_lazy("verdict", "Held"),
        gettext_lazy(
            "This clear was faster than people usually play, so it is held until an admin has "
            "checked it."
        ),
    ),
    Reason.TOO_FAST: (
        pgettext_lazy("verdict", "Too fast"),
        gettext_lazy("This clear was faster than people usually play."),
    ),
    Reason.RETRY: (
        pgettext_lazy("verdict", "Retry"),
        gettext_lazy("This was a retry. Only a first attempt is ranked."),
    ),
    Reason.KNEW_DEAL: (
        pgettext_lazy("verdict", "Knew the deal"),
        gettext_lazy("Its player had seen these cards in another game, so it is not ranked."),
    ),
    Reason.PRACTICE: (
        pgettext_lazy("verdict", "Practice"),
        gettext_lazy("This was played as practice, so it is not ranked."),
    ),
}


@dataclass(frozen=True)
class Verdict:
    reasons: tuple[Reason, ...] = ()

    @property
    def code(self) -> str:
        return self.reasons[0].value if self.reasons else "ranked"

    @property
    def label(self) -> str:
        return self.reasons[0].label if self.reasons else pgettext("verdict", "Ranked")

    @property
    def is_ranked(self) -> bool:
        return not self.reasons

    @property
    def is_comparable(self) -> bool:
        """Whether it may stand on a board of best attempts."""
        return set(self.reasons) <= {Reason.RETRY}

    @property
    def is_earned(self) -> bool:
        return UNEARNED.isdisjoint(self.reasons)

    @property
    def is_timed(self) -> bool:
        """Whether its time and move count are of a whole game, and so mean anything."""
        return Reason.HEAD_START not in self.reasons

    def without(self, reason: Reason) -> "Verdict":
        return Verdict(tuple(each for each in self.reasons if each is not reason))

    def plus(self, reason: Reason) -> "Verdict":
        return Verdict(tuple(each for each in Reason if each is reason or each in self.reasons))


def verdict_of(game: Any) -> Verdict:
    """For a game, or any row that has the `FACTS`."""
    return Verdict(
        tuple(
            reason
            for reason, facts in _FACTS_BEHIND.items()
            if all(getattr(game, fact) == value for fact, value in facts.items())
        )
    )


def having(reasons: Collection[Reason], *, via: str = "") -> Q:
    """Games whose verdict has any of these reasons. `via` is the path to them, as in `game__`."""
    return reduce(
        or_,
        (
            Q(**{via + fact: value for fact, value in _FACTS_BEHIND[reason].items()})
            for reason in sorted(reasons)
        ),
    )


def standing_of(game: Any, *, places_held_clears: bool) -> Standing:
    if not game.competes:
        return Standing.PRACTICE
    if game.assisted:
        return Standing.ASSISTED
    if not game.first_attempt:
        return Standing.RETRY
    if game.knew_deal:
        return Standing.PRACTICE
    is_held = game.too_fast and game.ruling != Ruling.APPROVED and not places_held_clears
    return Standing.HELD if is_held else Standing.RANKED
