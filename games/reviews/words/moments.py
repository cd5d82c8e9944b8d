"""A moment in words: what the move cost, why, and the other move."""

from collections.abc import Mapping
from typing import TypedDict

from django.utils.translation import gettext, ngettext

from games.reviews.words.cards import (
    card_and_place,
    card_name,
    cards_and_rows,
    cards_of_rank,
    rank_name,
)
from games.reviews.words.grounds import grounds_in_words
from pyramid_engine.cards import KING, parse_card
from pyramid_engine.messages import in_a_row
from pyramid_engine.moves import Action
from pyramid_engine.review.judgements import Grade
from pyramid_engine.review.moments import Moment
from pyramid_engine.review.reasons import Gain, PassedOver, Reason, TooFewPartners
from pyramid_engine.review.trials import POOR
from pyramid_engine.review.whereabouts import LocatedCard, LocatedMove

UNSEEN = "unseen"
"""In place of a grade: the move hung on unseen cards, and was not judged further."""


class WordedMoment(TypedDict):
    step: int
    cost: int | None
    is_proved: bool
    title: str
    played: str
    played_words: str
    better: str
    better_words: str
    reason: str
    grade: str
    foresight_words: str


def grade_of(moment: Mapping[str, object]) -> str:
    """Reports stored before moves had grades say only whether the better move could be seen."""
    if "grade" in moment:
        return str(moment["grade"])
    return {"visible": Grade.MISTAKE, "hidden": UNSEEN}.get(str(moment["foresight"]), Grade.UNCLEAR)


def moment_in_words(moment: Moment) -> WordedMoment:
    first, *following = moment["better"]
    better = [_first_move(first), *map(_following_move, following)]
    if moment["gain"]:
        better.append(_gain(moment["gain"]))
    return WordedMoment(
        step=moment["step"],
        cost=moment["cost"],
        is_proved=moment["is_proved"],
        title=moment_title(moment),
        played=moment["played"]["move"],
        played_words=_first_move(moment["played"]),
        better=first["move"],
        better_words=in_a_row(better),
        reason=reason_of(moment),
        grade=grade_of(moment),
        foresight_words=grounds_in_words(moment["grounds"], grade_of(moment)),
    )


def moment_title(moment: Moment) -> str:
    cost, precision, grade = moment["cost"], moment["precision"], grade_of(moment)
    if cost == 0 or grade == Grade.LUCKY:
        title = _risk_title(moment)
    elif cost is None and moment["was_undone"]:
        title = gettext("Move %(number)s lost the deal, but was taken back")
    elif cost is None:
        title = gettext("Move %(number)s lost the deal")
    elif grade in (Grade.UNLUCKY, Grade.UNCLEAR) or (grade == Grade.SLIP and cost >= POOR):
        title = _cost_title(cost, is_exact=precision == "exact")
    elif precision == "exact":
        title = ngettext(
            "Move %(number)s wasted %(count)s move", "Move %(number)s wasted %(count)s moves", cost
        )
    elif precision == "at_most":
        title = ngettext(
            "Move %(number)s wasted up to %(count)s move",
            "Move %(number)s wasted up to %(count)s moves",
            cost,
        )
    elif precision == "at_least":
        title = ngettext(
            "Move %(number)s wasted at least %(count)s move",
            "Move %(number)s wasted at least %(count)s moves",
            cost,
        )
    else:
        title = ngettext(
            "Move %(number)s wasted about %(count)s move",
            "Move %(number)s wasted about %(count)s moves",
            cost,
        )
    return title % {"number": moment["number"], "count": cost}


def _risk_title(moment: Moment) -> str:
    grounds = moment["grounds"]
    if grounds["code"] == "counting":
        return gettext("Move %(number)s would have lost in any order of the stock")
    if grounds["code"] == "odds" and grounds["risks_the_deal"]:
        return gettext("Move %(number)s risked the deal")
    return gettext("Move %(number)s risked a longer way")


def _cost_title(cost: int, *, is_exact: bool) -> str:
    if is_exact:
        return ngettext(
            "Move %(number)s turned out to cost %(count)s move",
            "Move %(number)s turned out to cost %(count)s moves",
            cost,
        )
    return ngettext(
        "Move %(number)s turned out to cost about %(count)s move",
        "Move %(number)s turned out to cost about %(count)s moves",
        cost,
    )


def reason_of(moment: Moment) -> str:
    """What had to be played is hindsight, and is not held against a sound move."""
    if moment.get("was_lost_already"):
        return gettext("As the stock lay, the deal was lost already.")
    reason = moment["reason"]
    return reason_in_words(reason) if reason and grade_of(moment) != Grade.UNLUCKY else ""


def reason_in_words(reason: Reason) -> str:
    if reason["code"] == "too_few_partners":
        return _too_few_partners(reason)
    return _passed_over(reason)


def _first_move(move: LocatedMove) -> str:
    if not move["cards"]:
        return gettext("Draw a card.") if move["move"] == Action.DRAW else gettext("Redeal.")
    return _one_or_two(
        move["cards"], gettext("Take %(card)s."), gettext("Take %(card)s with %(other)s.")
    )


def _following_move(move: LocatedMove) -> str:
    if not move["cards"]:
        return (
            gettext("Then draw a card.") if move["move"] == Action.DRAW else gettext("Then redeal.")
        )
    return _one_or_two(
        move["cards"], gettext("Then take %(card)s."), gettext("Then take %(card)s with %(other)s.")
    )


def _gain(gain: Gain) -> str:
    if gain["code"] == "needless_take":
        return gettext("Only the pyramid has to be cleared.")
    if gain["code"] == "pair_keeps":
        return gettext("The pair can wait until you know whether either card is needed more.")
    if gain["code"] == "keeps_card":
        sentence = gettext("That keeps %(card)s for %(other)s.")
    else:
        sentence = gettext("That keeps %(card)s, which is often needed for %(other)s.")
    return sentence % {"card": card_name(gain["card"]), "other": card_and_place(gain["partner"])}


def _too_few_partners(reason: TooFewPartners) -> str:
    cards, count = reason["cards"], reason["partners"]
    value = KING - parse_card(cards[0]["card"]).value
    values = {"rank": rank_name(value)}
    if len(cards) == 1:
        values["card"] = card_and_place(cards[0])
        sentence = gettext("That was the last %(rank)s that could take %(card)s.")
        aside = gettext("Any other %(rank)s covers it or lies under it.")
    else:
        values |= {"partners": cards_of_rank(count, value), "cards": cards_and_rows(cards)}
        sentence = ngettext(
            "That left only %(partners)s that could take %(cards)s.",
            "That left only %(partners)s that could take %(cards)s.",
            count,
        )
        aside = gettext("Any other %(rank)s covers them or lies under them.")
    sentences = [sentence, aside] if reason["has_useless_partners"] else [sentence]
    return in_a_row(each % values for each in sentences)


def _passed_over(reason: PassedOver) -> str:
    sentence = _one_or_two(
        reason["cards"],
        gettext("Here %(card)s had to be played first."),
        gettext("Here %(card)s or %(other)s had to be played first."),
    )
    if reason["is_last_pass"]:
        return in_a_row([sentence, gettext("No redeal was left to bring it back.")])
    return sentence


def _one_or_two(cards: list[LocatedCard], of_one: str, of_two: str) -> str:
    sentence = of_one if len(cards) == 1 else of_two
    return sentence % {"card": card_and_place(cards[0]), "other": card_and_place(cards[-1])}
