"""The sentences that the sample games of the other review tests do not reach."""

import pytest

from games.reviews.words.cards import card_and_place, card_name, cards_and_rows
from games.reviews.words.conclusion import conclusion_in_words
from games.reviews.words.grounds import grounds_in_words
from games.reviews.words.moments import moment_in_words, moment_title
from pyramid_engine.cards import PACK

DRAW = {"move": "d", "cards": []}


def at(card, where):
    return {"card": card, "where": where}


def moment(**facts):
    return {
        "step": 6,
        "number": 7,
        "cost": 1,
        "precision": "exact",
        "is_proved": True,
        "was_undone": False,
        "played": DRAW,
        "better": [DRAW],
        "gain": None,
        "reason": None,
        "foresight": "visible",
        "grounds": {"code": "counting", "unseen": 9},
    } | facts


def test_every_card_has_its_name():
    ranks = ["Ace", *range(2, 11), "Jack", "Queen", "King"]
    suits = ["clubs", "diamonds", "hearts", "spades"]
    names = [f"the {rank} of {suit}" for suit in suits for rank in ranks]
    assert [card_name(str(card)) for card in PACK] == names


@pytest.mark.parametrize(
    ("where", "words"),
    [
        (1, "at the apex"),
        (9, "in row nine"),
        ("waste_top", "on the waste"),
        ("stock_top", "on the stock"),
        ("waste", "in the waste"),
        ("stock", "in the stock"),
    ],
)
def test_a_card_is_named_with_its_place(where, words):
    assert card_and_place(at("Th", where)) == f"the 10 of hearts {words}"


def test_several_cards_are_named_with_their_rows():
    assert cards_and_rows([at("Ac", 4), at("Ad", 4)]) == "the two Aces in row four"
    assert cards_and_rows([at("Jc", 1), at("Jd", 2), at("Jh", 5)]) == (
        "the three Jacks in rows one, two and five"
    )


@pytest.mark.parametrize(
    ("precision", "cost", "wasted"),
    [
        ("exact", 1, "1 move"),
        ("at_most", 5, "up to 5 moves"),
        ("at_least", 1, "at least 1 move"),
        ("about", 4, "about 4 moves"),
    ],
)
def test_a_waste_is_hedged_as_far_as_it_is_unproved(precision, cost, wasted):
    assert moment_title(moment(precision=precision, cost=cost)) == f"Move 7 wasted {wasted}"


def test_a_better_line_is_a_sentence_for_each_move_and_one_for_its_gain():
    king = {"move": "21", "cards": [at("Kc", 7)]}
    pair = {"move": "22+w", "cards": [at("5h", 7), at("8s", "waste_top")]}
    gain = {"code": "keeps_card", "card": "2d", "partner": at("Jd", 3)}
    worded = moment_in_words(moment(better=[king, pair, DRAW], gain=gain))
    assert (worded["played_words"], worded["better"]) == ("Draw a card.", "21")
    assert worded["better_words"] == (
        "Take the King of clubs in row seven. "
        "Then take the 5 of hearts in row seven with the 8 of spades on the waste. "
        "Then draw a card. That keeps the 2 of diamonds for the Jack of diamonds in row three."
    )


def test_an_open_stock_offers_two_cards_to_pass_over():
    cards = [at("5h", "waste_top"), at("Qs", "stock_top")]
    reason = {"code": "passed_over", "cards": cards, "is_last_pass": False}
    assert moment_in_words(moment(cost=None, reason=reason))["reason"] == (
        "Here the 5 of hearts on the waste or the Queen of spades on the stock "
        "had to be played first."
    )


@pytest.mark.parametrize(
    ("ahead", "behind", "score"), [(3, 0, "3"), (0, 0, "none"), (0, 2, "none and behind in 2")]
)
def test_the_score_of_the_trials(ahead, behind, score):
    grounds = {"code": "trials", "unseen": 9, "telling": 4, "ahead": ahead, "behind": behind}
    assert grounds_in_words(grounds) == (
        "With the 9 cards not yet turned up in 4 other orders, "
        f"the better move came out ahead in {score}."
    )


@pytest.mark.parametrize(
    ("outcome", "winnable_until", "summary"),
    [
        ("undecided", 9, "It could be won after move 9. The last position may be winnable."),
        ("undecided", 0, "It could be won as it was dealt. The last position may be winnable."),
        ("lost", None, "The solver could not decide whether the deal can be won."),
        (
            "lost",
            9,
            "It could be won after move 9. The positions between then and move 15 are undecided.",
        ),
    ],
)
def test_an_unclear_end_says_what_is_known(outcome, winnable_until, summary):
    report = {"outcome": outcome, "winnable_until": winnable_until, "lost_by": 15}
    assert conclusion_in_words(report)[1] == summary


@pytest.mark.parametrize(
    ("foresight", "grade"), [("visible", "mistake"), ("hidden", "unseen"), ("unclear", "unclear")]
)
def test_a_moment_stored_without_a_grade_blames_only_what_could_be_seen(foresight, grade):
    assert moment_in_words(moment(foresight=foresight))["grade"] == grade
