"""A game's result as every page and share text says it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.verdicts import Reason, Verdict
from pyramid_web.durations import format_duration


def result_in_words(game: Game) -> str:
    if game.claimed_ms is not None:
        text = ngettext("%(time)s, %(count)d move", "%(time)s, %(count)d moves", game.move_count)
        return text % {"time": format_duration(game.claimed_ms, 1), "count": game.move_count}
    if game.is_won:
        return _("Pyramid cleared")
    size = game.deal.rules.pyramid_size
    text = ngettext(
        "%(cleared)d of %(size)d card cleared", "%(cleared)d of %(size)d cards cleared", size
    )
    return text % {"cleared": game.cleared, "size": size}


def marks_of(game: Game) -> Verdict:
    """What is worth saying of its verdict: where nothing is ever ranked, that goes unsaid."""
    return game.verdict if game.contest.has_board else game.verdict.without(Reason.PRACTICE)
