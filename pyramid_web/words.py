"""What the engine's codes are called, in the reader's language."""

from django.utils.translation import gettext, pgettext_lazy

from pyramid_engine.solver.verdicts import Difficulty
from pyramid_engine.variants import Variant

_DIFFICULTIES = {
    Difficulty.GENTLE: pgettext_lazy("difficulty", "Gentle"),
    Difficulty.EASY: pgettext_lazy("difficulty", "Easy"),
    Difficulty.MEDIUM: pgettext_lazy("difficulty", "Medium"),
    Difficulty.TRICKY: pgettext_lazy("difficulty", "Tricky"),
    Difficulty.HARD: pgettext_lazy("difficulty", "Hard"),
}


def variant_name(variant: Variant) -> str:
    return gettext(variant.name)


def difficulty_name(difficulty: str) -> str:
    return str(_DIFFICULTIES[Difficulty(difficulty)])
