"""What a ghost's maker is told of those who have raced it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.scoring import BY_PLACING
from games.models import Game
from games.result_words import result_in_words
from ghosts.board import ChallengeBoard
from ghosts.outcome import Outcome
from pyramid_engine.messages import in_a_row


def news_for_maker(board: ChallengeBoard) -> Outcome | None:
    """None until somebody else has finished an attempt."""
    challengers = board.challengers
    if not challengers:
        return None
    ranked = [game for game in challengers if game.verdict.is_ranked]
    best = (ranked or challengers)[0]
    name = {"name": best.player.shown_name}
    if not (ranked and board.challenge.can_be_beaten):
        return Outcome(_("%(name)s has raced your ghost") % name, _result_of(best))
    mark = BY_PLACING.score(board.challenge.game)
    winners = [game for game in ranked if game.cleared and BY_PLACING.score(game) < mark]
    if len(winners) > 1:
        others = len(winners) - 1
        title = ngettext(
            "%(name)s and %(count)d other beat your ghost",
            "%(name)s and %(count)d others beat your ghost",
            others,
        ) % (name | {"count": others})
    elif winners:
        title = _("%(name)s beat your ghost") % name
    elif BY_PLACING.score(best) == mark:
        title = _("%(name)s tied with your ghost") % name
    elif len(challengers) == 1 and BY_PLACING.score(best) > mark:
        title = _("Your ghost beat %(name)s") % name
    else:
        title = _("Your ghost is unbeaten")
    return Outcome(title, _result_of(best))


def _result_of(game: Game) -> str:
    values = {"name": game.player.shown_name, "result": result_in_words(game)}
    sentences = [_("%(name)s\N{RIGHT SINGLE QUOTATION MARK}s result: %(result)s.") % values]
    return in_a_row([*sentences, *(reason.explanation for reason in game.verdict.reasons)])
