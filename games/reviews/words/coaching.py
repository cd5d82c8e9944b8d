"""A game's lessons, and the expert's result on its deal."""

from typing import TypedDict

from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from pyramid_engine.review.moments import Lesson
from pyramid_engine.review.report import Coaching, ExpertGame
from pyramid_engine.review.tips import Tip

TIPS = {
    Tip.COUNT_PARTNERS: gettext_lazy(
        "Count before you pair. Keep a card that another in the pyramid cannot do without."
    ),
    Tip.PYRAMID_FIRST: gettext_lazy(
        "When a card has a partner in the pyramid and one on the waste, take the one in the "
        "pyramid. The waste's card is then kept for later."
    ),
    Tip.CHOOSE_PARTNER: gettext_lazy(
        "When a card has two partners, look at what each one covers before you choose."
    ),
    Tip.LET_IT_WAIT: gettext_lazy(
        "Not every pair should go at once. Leave one whose card is needed more elsewhere in the "
        "pyramid."
    ),
    Tip.ONLY_THE_PYRAMID: gettext_lazy(
        "Only the pyramid has to be cleared. Taking other cards costs a move, so have a reason."
    ),
    Tip.USE_THE_WASTE: gettext_lazy(
        "Look at the waste before you draw. A card that you cover may not be back until the next "
        "pass."
    ),
    Tip.UNCOVER_FIRST: gettext_lazy(
        "Take what is free in the pyramid before you draw. It may uncover a partner for the "
        "waste's card."
    ),
}


class WordedLesson(TypedDict):
    tip: str
    where: str


class WordedCoaching(TypedDict):
    accuracy: int | None
    luck: int | None
    lessons: list[WordedLesson]
    expert: str


def coaching_in_words(coaching: Coaching) -> WordedCoaching:
    return WordedCoaching(
        accuracy=coaching["accuracy"],
        luck=coaching["luck"],
        lessons=[_lesson(each) for each in coaching["lessons"]],
        expert=expert_result(coaching["expert"]),
    )


def expert_result(game: ExpertGame) -> str:
    if not game["won"]:
        return gettext("The expert, who cannot see the stock either, did not clear this deal.")
    count = len(game["moves"])
    return ngettext(
        "The expert, who cannot see the stock either, cleared this deal in %(count)s move.",
        "The expert, who cannot see the stock either, cleared this deal in %(count)s moves.",
        count,
    ) % {"count": count}


def _lesson(lesson: Lesson) -> WordedLesson:
    numbers = pgettext("between the items of a list", ", ").join(map(str, lesson["numbers"]))
    where = ngettext("See move %(numbers)s.", "See moves %(numbers)s.", len(lesson["numbers"]))
    return WordedLesson(tip=str(TIPS[Tip(lesson["tip"])]), where=where % {"numbers": numbers})
