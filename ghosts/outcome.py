"""How a finished attempt compares with the ghost, in words."""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.scoring import BY_PLACING
from games.models import Game
from games.verdicts import Reason
from ghosts.models import Challenge
from pyramid_web.durations import format_duration


class Outcome(NamedTuple):
    title: str
    margin: str


def outcome_of(game: Game, challenge: Challenge) -> Outcome:
    ghost = challenge.game
    if not challenge.can_be_beaten:
        title = _("Pyramid cleared!") if game.is_won else _("Game over")
        return Outcome(title, _("This ghost sets no mark to beat."))
    if Reason.STRUCK in game.verdict.reasons:
        return Outcome(_("The ghost wins"), "")
    own, ghosts = BY_PLACING.score(game), BY_PLACING.score(ghost)
    if own == ghosts:
        return Outcome(_("A dead heat"), _("Nothing separates you from the ghost."))
    if own < ghosts:
        return Outcome(_("You beat the ghost!"), _margin(game, ghost, is_yours=True))
    return Outcome(_("The ghost wins"), _margin(ghost, game, is_yours=False))


def _margin(winner: Game, loser: Game, *, is_yours: bool) -> str:
    count = loser.move_count - winner.move_count
    if loser.time_ms is not None and (lead_ms := loser.time_ms - (winner.time_ms or 0)):
        text = _("You finished %(lead)s ahead.") if is_yours else _("It finished %(lead)s ahead.")
        return text % {"lead": _lead(lead_ms)}
    if winner.cleared > loser.cleared:
        count = winner.cleared - loser.cleared
        yours = ngettext(
            "You cleared %(count)d more card.", "You cleared %(count)d more cards.", count
        )
        its = ngettext("It cleared %(count)d more card.", "It cleared %(count)d more cards.", count)
    elif winner.is_won:
        yours = ngettext(
            "You finished in the same time, with %(count)d move fewer.",
            "You finished in the same time, with %(count)d moves fewer.",
            count,
        )
        its = ngettext(
            "It finished in the same time, with %(count)d move fewer.",
            "It finished in the same time, with %(count)d moves fewer.",
            count,
        )
    else:
        yours = ngettext(
            "You cleared as many cards, in %(count)d move fewer.",
            "You cleared as many cards, in %(count)d moves fewer.",
            count,
        )
        its = ngettext(
            "It cleared as many cards, in %(count)d move fewer.",
            "It cleared as many cards, in %(count)d moves fewer.",
            count,
        )
    return (yours if is_yours else its) % {"count": count}


def _lead(ms: int) -> str:
    if ms >= 60_000:
        return format_duration(ms)
    if ms < 1000:
        return _("%(count)d ms") % {"count": ms}
    return _("%(count)s seconds") % {"count": number_format(ms // 100 / 10, 1)}
