"""A tournament in a few words, wherever it is named."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pyramid_web.durations import format_duration
from pyramid_web.words import difficulty_name, variant_name
from tournaments.boards import TournamentBoard
from tournaments.models import Tournament

_WINNERS_NAMED = 3


def plan_in_words(tournament: Tournament) -> str:
    """`Pyramid · Easy · 5 rounds · 10:00 a round`"""
    count = tournament.round if tournament.finished_at else tournament.rounds
    labels = [
        variant_name(tournament.variant),
        difficulty_name(tournament.difficulty),
        ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count},
        _("Up to %(time)s a round") % {"time": format_duration(tournament.limit_s * 1000)},
    ]
    return " \N{MIDDLE DOT} ".join(filter(None, labels))


def progress_in_words(board: TournamentBoard) -> str:
    if board.tournament.finished_at:
        return _("Final standings")
    if not board.tournament.rounds_finished:
        return _("No round has finished yet")
    values = {"round": board.tournament.rounds_finished, "rounds": board.tournament.rounds}
    return _("After round %(round)d of %(rounds)d") % values


def winners_in_words(names: list[str]) -> str:
    count = len(names)
    if not count:
        return _("Nobody scored")
    if count == 1:
        return _("%(name)s wins") % {"name": names[0]}
    if count > _WINNERS_NAMED:
        text = ngettext(
            "%(count)d entrant shares first place", "%(count)d entrants share first place", count
        )
        return text % {"count": count}
    return _("%(names)s share first place") % {"names": get_text_list([*names], _("and"))}
