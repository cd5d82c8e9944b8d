"""How a game went, as a headline and a summary."""

from django.utils.translation import gettext, ngettext

from games.reviews.words.moments import grade_of, moment_title, reason_of
from pyramid_engine.messages import in_a_row
from pyramid_engine.review.judgements import Grade
from pyramid_engine.review.moments import Moment
from pyramid_engine.review.report import Outlook, Report


def conclusion_in_words(report: Report) -> tuple[str, str]:
    match report["outcome"]:
        case "won":
            return _won(report)
        case "never_winnable":
            return gettext("This deal could not be won"), gettext("No sequence of moves clears it.")
        case "still_winnable":
            return gettext("It could still be won"), _moves_left(report["steps"][-1])
        case "thrown_away":
            return _thrown_away(report["moments"][0])
        case "lost":
            return _lost_at_some_point(report)
        case "undecided":
            sentences = [_last_known_win(report), gettext("The last position may be winnable.")]
            return gettext("The end is undecided"), in_a_row(sentences)


def _won(report: Report) -> tuple[str, str]:
    deal, played = report["steps"][0], report["steps"][-1]["move_count"]
    fewest = deal["needed"] or played
    over = played - fewest
    if not over:
        return _won_in_fewest(played, is_par=deal["optimal"])
    if deal["optimal"]:
        headline = ngettext(
            "Cleared, %(count)s move over par", "Cleared, %(count)s moves over par", over
        )
    else:
        headline = ngettext(
            "Cleared, %(count)s move over the best known",
            "Cleared, %(count)s moves over the best known",
            over,
        )
    return headline % {"count": over}, _extra_moves(played, fewest, report["undone"])


def _won_in_fewest(played: int, *, is_par: bool) -> tuple[str, str]:
    if is_par:
        headline = gettext("Cleared in par")
        summary = ngettext(
            "No line is shorter than this %(count)s move.",
            "No line is shorter than these %(count)s moves.",
            played,
        )
    else:
        headline = gettext("Cleared in the fewest moves known")
        summary = ngettext(
            "The solver found no line under %(count)s move.",
            "The solver found no line under %(count)s moves.",
            played,
        )
    return headline, summary % {"count": played}


def _extra_moves(played: int, fewest: int, undone: int) -> str:
    detours = played - fewest - undone
    if undone and detours:
        sentence = ngettext(
            "%(count)s move against %(fewest)s, with %(undone)s taken back and "
            "%(detours)s spent on a longer way.",
            "%(count)s moves against %(fewest)s, with %(undone)s taken back and "
            "%(detours)s spent on a longer way.",
            played,
        )
    elif undone:
        sentence = ngettext(
            "%(count)s move against %(fewest)s, with %(undone)s taken back.",
            "%(count)s moves against %(fewest)s, with %(undone)s taken back.",
            played,
        )
    else:
        sentence = ngettext(
            "%(count)s move against %(fewest)s, with %(detours)s spent on a longer way.",
            "%(count)s moves against %(fewest)s, with %(detours)s spent on a longer way.",
            played,
        )
    return sentence % {"count": played, "fewest": fewest, "undone": undone, "detours": detours}


def _moves_left(end: Outlook) -> str:
    count = end["needed"] or 0
    if end["optimal"]:
        sentence = ngettext(
            "From where the game ended, the pyramid could be cleared in %(count)s move.",
            "From where the game ended, the pyramid could be cleared in %(count)s moves.",
            count,
        )
    else:
        sentence = ngettext(
            "From where the game ended, the pyramid could be cleared in at most %(count)s move.",
            "From where the game ended, the pyramid could be cleared in at most %(count)s moves.",
            count,
        )
    return sentence % {"count": count}


def _thrown_away(fatal: Moment) -> tuple[str, str]:
    if grade_of(fatal) == Grade.UNLUCKY:
        return gettext("Bad luck at move %(number)s") % {"number": fatal["number"]}, gettext(
            "The move was sound. But as the stock lay, the pyramid could not be cleared after it."
        )
    if grade_of(fatal) == Grade.SLIP:
        return moment_title(fatal), gettext("It was only a small slip. The rest was bad luck.")
    until = gettext("Until that move, the pyramid could be cleared.")
    return moment_title(fatal), reason_of(fatal) or until


def _lost_at_some_point(report: Report) -> tuple[str, str]:
    values = {"number": report["lost_by"]}
    sentences = [_last_known_win(report)]
    if report["winnable_until"] is not None:
        sentences.append(
            gettext("The positions between then and move %(number)s are undecided.") % values
        )
    return gettext("The game was lost by move %(number)s") % values, in_a_row(sentences)


def _last_known_win(report: Report) -> str:
    number = report["winnable_until"]
    if number is None:
        return gettext("The solver could not decide whether the deal can be won.")
    if number == 0:
        return gettext("It could be won as it was dealt.")
    return gettext("It could be won after move %(number)s.") % {"number": number}
