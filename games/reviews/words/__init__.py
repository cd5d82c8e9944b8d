"""A stored report, in the reader's language."""

from typing import TypedDict, cast

from games.reviews.words.coaching import WordedCoaching, coaching_in_words
from games.reviews.words.conclusion import conclusion_in_words
from games.reviews.words.moments import WordedMoment, grade_of, moment_in_words
from pyramid_engine.review.report import Outcome, Outlook, Report


class WordedReport(TypedDict):
    outcome: Outcome
    headline: str
    summary: str
    steps: list[Outlook]
    moments: list[WordedMoment]
    coaching: WordedCoaching | None


def report_in_words(stored: Report | WordedReport) -> WordedReport:
    """Version 0.1.0 stored reports in English, without the facts to word them again."""
    if "headline" in stored:
        worded = cast(WordedReport, stored)
        graded = [moment | {"grade": grade_of(moment)} for moment in worded["moments"]]
        return worded | {"moments": graded, "coaching": None}
    headline, summary = conclusion_in_words(stored)
    return WordedReport(
        outcome=stored["outcome"],
        headline=headline,
        summary=summary,
        steps=stored["steps"],
        moments=[moment_in_words(moment) for moment in stored["moments"]],
        coaching=coaching_in_words(stored["coaching"]) if "coaching" in stored else None,
    )
