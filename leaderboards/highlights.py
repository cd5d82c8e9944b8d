"""What the boards add to the summary of an attempt at a daily."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from dailies.attempts import daily_played_for
from games.models import Game
from games.summary import Highlight, highlights_from
from leaderboards.boards.audiences import site_audience
from leaderboards.boards.daily import board_of
from leaderboards.storage import streaks


@highlights_from
def rank_and_streak(game: Game) -> Iterator[Highlight]:
    daily = daily_played_for(game)
    if daily is None:
        return
    board = board_of(daily, site_audience(game.player))
    if board.own and board.own.entry.game_id == game.pk:
        place = {"rank": intcomma(board.own.rank), "total": intcomma(board.total)}
        yield Highlight(
            "trophy",
            _("Rank %(rank)s of %(total)s by time") % place,
            _("Rank %(rank)s of %(total)s") % place,
        )
    if days := streaks.length_on(game.player_id, daily.date):
        text = ngettext("%(days)d-day streak", "%(days)d-day streak", days) % {"days": days}
        yield Highlight("flame", text, f"\N{FIRE} {text}")
