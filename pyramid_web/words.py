"""What the engine's codes are called, in the reader's language."""

from typing import Protocol

from django.utils.translation import pgettext, pgettext_lazy

from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import CLASSIC, DOUBLE, OPEN, SINGLE, Variant

_VARIANTS = {
    CLASSIC.key: pgettext_lazy("variant", "Pyramid"),
    DOUBLE.key: pgettext_lazy("variant", "Double Pyramid"),
    SINGLE.key: pgettext_lazy("variant", "One-Pass Pyramid"),
    OPEN.key: pgettext_lazy("variant", "Open-Stock Pyramid"),
}
_DIFFICULTIES = {
    Difficulty.GENTLE: pgettext_lazy("difficulty", "Gentle"),
    Difficulty.EASY: pgettext_lazy("difficulty", "Easy"),
    Difficulty.MEDIUM: pgettext_lazy("difficulty", "Medium"),
    Difficulty.TRICKY: pgettext_lazy("difficulty", "Tricky"),
    Difficulty.HARD: pgettext_lazy("difficulty", "Hard"),
}
_ORDINALS = {
    0: pgettext_lazy("place: 4, 11, 12, 13…", "%(place)sth"),
    1: pgettext_lazy("place: 1, 21…", "%(place)sst"),
    2: pgettext_lazy("place: 2, 22…", "%(place)snd"),
    3: pgettext_lazy("place: 3, 23…", "%(place)srd"),
}


class SolvedDeal(Protocol):
    @property
    def fewest_moves(self) -> int | None: ...

    @property
    def optimal(self) -> bool: ...


def variant_name(variant: Variant | str) -> str:
    """Of a variant, or of its key."""
    return str(_VARIANTS[variant if isinstance(variant, str) else variant.key])


def difficulty_name(difficulty: str) -> str:
    """Empty for a deal that has no difficulty yet."""
    return str(_DIFFICULTIES[Difficulty(difficulty)]) if difficulty else ""


def nth_place(place: int) -> str:
    """A place in a ranking. Django's `ordinal` has the wrong word for one in Japanese."""
    last = 0 if 11 <= place % 100 <= 13 else place % 10
    return str(_ORDINALS.get(last, _ORDINALS[0])) % {"place": place}


def par(deal: SolvedDeal) -> str:
    """`Par 55`, or `Best known 101` where it is not proved. Empty where no win is known."""
    if not deal.fewest_moves:
        return ""
    values = {"moves": deal.fewest_moves}
    if deal.optimal:
        return pgettext("fewest moves", "Par %(moves)s") % values
    return pgettext("fewest moves", "Best known %(moves)s") % values


def par_label(deal: SolvedDeal) -> str:
    """The heading over a deal's fewest moves, where the number stands apart."""
    if deal.optimal:
        return pgettext("fewest moves", "Par")
    return pgettext("fewest moves", "Best known")
