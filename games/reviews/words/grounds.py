"""Why a move got its grade."""

from typing import Literal, TypedDict

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from games.reviews.words.cards import unseen_cards
from pyramid_engine.review.judgements import FAULTS
from pyramid_engine.review.moments import PlainGrounds
from pyramid_engine.review.trials import Odds


class Score(TypedDict):
    """The grounds in reports stored before moves had grades."""

    code: Literal["trials"]
    unseen: int
    telling: int
    ahead: int
    behind: int


def grounds_in_words(grounds: Odds | PlainGrounds | Score, grade: str = "") -> str:
    cards = unseen_cards(grounds["unseen"])
    if grounds["code"] == "odds":
        if grade in FAULTS:
            return _odds(grounds, cards)
        return gettext("Tried with %(cards)s in other orders, no move did clearly better.") % {
            "cards": cards
        }
    if grounds["code"] == "trials":
        return _score(grounds, cards)
    if grounds["code"] == "counting":
        return gettext("Counting the cards shows it, whatever the order of the stock.")
    if grounds["code"] == "too_few_trials":
        return gettext("It may have hung on %(cards)s.") % {"cards": cards}
    if grounds["unseen"] > 1:
        return gettext("The cards not yet turned up were all of one rank.")
    if grounds["unseen"]:
        return gettext("Every card but one had been turned up by then.")
    return gettext("Every card had been turned up by then.")


def _odds(odds: Odds, cards: str) -> str:
    if odds["risks_the_deal"]:
        return gettext(
            "Tried with %(cards)s in other orders, it lost the deal %(played)s times in 100, "
            "against %(other)s for the better move."
        ) % {
            "cards": cards,
            "played": round(100 * odds["played_loses"] / odds["orders"]),
            "other": round(100 * odds["other_loses"] / odds["orders"]),
        }
    return gettext("Tried with %(cards)s in other orders, it cost %(moves)s moves on average.") % {
        "cards": cards,
        "moves": number_format(odds["extra_moves"], 1),
    }


def _score(grounds: Score, cards: str) -> str:
    count, ahead, behind = grounds["telling"], grounds["ahead"], grounds["behind"]
    if ahead and behind:
        sentence = ngettext(
            "With %(cards)s in %(count)s other order, the better move came out ahead in "
            "%(ahead)s and behind in %(behind)s.",
            "With %(cards)s in %(count)s other orders, the better move came out ahead in "
            "%(ahead)s and behind in %(behind)s.",
            count,
        )
    elif ahead:
        sentence = ngettext(
            "With %(cards)s in %(count)s other order, the better move came out ahead in %(ahead)s.",
            "With %(cards)s in %(count)s other orders, the better move came out ahead in "
            "%(ahead)s.",
            count,
        )
    elif behind:
        sentence = ngettext(
            "With %(cards)s in %(count)s other order, the better move came out ahead in "
            "none and behind in %(behind)s.",
            "With %(cards)s in %(count)s other orders, the better move came out ahead in "
            "none and behind in %(behind)s.",
            count,
        )
    else:
        sentence = ngettext(
            "With %(cards)s in %(count)s other order, the better move came out ahead in none.",
            "With %(cards)s in %(count)s other orders, the better move came out ahead in none.",
            count,
        )
    return sentence % {"cards": cards, "count": count, "ahead": ahead, "behind": behind}
