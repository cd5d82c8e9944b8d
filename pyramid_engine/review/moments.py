"""The few choices that a review shows, and the lessons that they teach."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypedDict

from pyramid_engine.review import reasons
from pyramid_engine.review.judgements import FAULTS, POOR_GRADES, Grade, Judgement
from pyramid_engine.review.reasons import Gain, Reason
from pyramid_engine.review.tips import Tip
from pyramid_engine.review.trials import POOR, Odds
from pyramid_engine.review.whereabouts import LocatedMove, locate_moves

MOST_LESSONS = 3
MOST_MOMENTS = 6
MOST_POOR = 4
MOST_UNDONE_LOSSES = 2
MOST_WASTEFUL = 3

Precision = Literal["exact", "at_most", "at_least", "about"]

_PRECISIONS: dict[tuple[bool, bool], Precision] = {
    (True, True): "exact",
    (True, False): "at_most",
    (False, True): "at_least",
    (False, False): "about",
}
"""By whether the figures before and after a move are proved."""


class PlainGrounds(TypedDict):
    code: Literal["stock_known", "counting", "too_few_trials"]
    unseen: int


class Moment(TypedDict):
    step: int
    number: int
    grade: str
    cost: int | None
    """In hindsight: the moves wasted, or None if the deal was lost."""
    precision: Precision
    """Of the cost, if there is one."""
    is_proved: bool
    was_undone: bool
    was_lost_already: bool
    played: LocatedMove
    better: list[LocatedMove]
    """For a move that was no fault, better only in hindsight."""
    gain: Gain | None
    reason: Reason | None
    grounds: Odds | PlainGrounds


class Lesson(TypedDict):
    tip: str
    numbers: list[int]
    """Of the moves shown that teach it."""


def faults_by_tip(judgements: Sequence[Judgement]) -> dict[Tip, list[Judgement]]:
    """The costliest tip first, and within each the costliest move."""
    groups = defaultdict(list)
    for each in sorted(judgements, key=lambda each: -total_regret([each])):
        if each.grade in FAULTS:
            groups[each.tip].append(each)
    return dict(sorted(groups.items(), key=lambda group: -total_regret(group[1])))


def total_regret(judgements: Sequence[Judgement]) -> float:
    return sum(each.regret or 0 for each in judgements)


def setbacks(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The move that lost the deal, then losses that were taken back, then the most wasteful."""
    costly = sorted((each for each in judgements if each.cost), key=lambda each: -each.cost)
    in_force = [each for each in costly if not each.choice.was_undone]
    undone = [each for each in costly if each.choice.was_undone and each.lost_the_deal]
    return [
        *(each for each in in_force if each.lost_the_deal),
        *undone[:MOST_UNDONE_LOSSES],
        *[each for each in in_force if not each.lost_the_deal][:MOST_WASTEFUL],
    ]


def moments_and_lessons(judgements: Sequence[Judgement]) -> tuple[list[Moment], list[Lesson]]:
    """The move that lost the deal comes first, and the others in the order of play."""
    groups = [each for each in faults_by_tip(judgements).values() if total_regret(each) >= POOR]
    taught, costly = groups[:MOST_LESSONS], setbacks(judgements)
    poor = [each for each in judgements if each.grade in POOR_GRADES]
    by_weight = [
        *(each for each in costly if each.lost_the_deal),
        *(group[0] for group in taught),
        *sorted(poor, key=lambda each: -total_regret([each]))[:MOST_POOR],
        *(each for each in costly if each.grade in FAULTS or each.cost >= POOR),
    ]
    shown = [*{each.choice: each for each in by_weight}.values()][:MOST_MOMENTS]
    shown.sort(key=lambda each: (not is_fatal(each), each.choice.play.step))
    lessons = [
        Lesson(
            tip=group[0].tip.value,
            numbers=sorted(each.choice.play.number for each in group if each in shown),
        )
        for group in taught
        if group[0] in shown
    ]
    return [_moment(each) for each in shown], lessons


def is_fatal(judgement: Judgement) -> bool:
    return judgement.lost_the_deal and not judgement.choice.was_undone


def _moment(judgement: Judgement) -> Moment:
    choice, hindsight = judgement.choice, judgement.hindsight
    play, position = choice.play, choice.position
    before, after = judgement.ledger[play.before], judgement.ledger[play.after]
    line, told = judgement.other_way
    waste = hindsight.waste if hindsight else 0
    return Moment(
        step=play.step,
        number=play.number,
        grade=judgement.grade.value,
        cost=None if judgement.lost_the_deal else waste,
        precision=_PRECISIONS[before.optimal, after.optimal],
        is_proved=not waste or (before.optimal and after.optimal),
        was_undone=choice.was_undone,
        was_lost_already=before.is_lost,
        played=locate_moves(position, [play.move])[0],
        better=locate_moves(position, line[:told]),
        gain=_gain(judgement),
        reason=reasons.why_lost(choice, lost_the_deal=judgement.lost_the_deal),
        grounds=_grounds(judgement),
    )


def _gain(judgement: Judgement) -> Gain | None:
    line, told = judgement.other_way
    if judgement.is_told_in_hindsight:
        return reasons.what_win_gains(judgement.choice, line, told)
    if judgement.choice.shortage:
        return None  # Its reason names the card.
    return reasons.what_wins_often_gain(judgement.choice, line[:told])


def _grounds(judgement: Judgement) -> Odds | PlainGrounds:
    choice = judgement.choice
    unseen = len(choice.view.unseen)
    if choice.shortage:
        return PlainGrounds(code="counting", unseen=unseen)
    if choice.view.knows_stock:
        return PlainGrounds(code="stock_known", unseen=unseen)
    if judgement.grade is Grade.UNCLEAR:
        return PlainGrounds(code="too_few_trials", unseen=unseen)
    return judgement.trials.closer.odds(unseen)
