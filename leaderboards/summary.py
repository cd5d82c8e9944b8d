"""What a finished game came to, and a text to share that gives no card away."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse
from django.utils import dateformat

from games import visibility
from games.boards.audience import Scope
from games.medals import Medal, medal_for, most_moves_for
from games.models import Game
from leaderboards.boards.daily import DailyBoard
from leaderboards.storage.streaks import streak_of
from pyramid_web.durations import format_duration

_MEDAL_SIGNS = {
    Medal.GOLD: "\N{FIRST PLACE MEDAL}",
    Medal.SILVER: "\N{SECOND PLACE MEDAL}",
    Medal.BRONZE: "\N{THIRD PLACE MEDAL}",
}


@dataclass(frozen=True)
class Summary:
    game: Game

    @cached_property
    def medal(self) -> Medal | None:
        return medal_for(self.game)

    @property
    def next_medal(self) -> tuple[Medal, int] | None:
        """The next better medal, and the most moves that earn it."""
        par = self.game.deal.fewest_moves
        if self.medal in (None, Medal.GOLD) or par is None:
            return None
        better = Medal.GOLD if self.medal is Medal.SILVER else Medal.SILVER
        return better, most_moves_for(better, par)

    @property
    def against_par(self) -> str:
        deal = self.game.deal
        if self.game.status != Game.Status.WON or deal.fewest_moves is None:
            return ""
        mark = "par" if deal.optimal else "the best known"
        over = self.game.move_count - deal.fewest_moves
        if not over:
            return f"level with {mark}"
        return f"{abs(over)} {'over' if over > 0 else 'under'} {mark}"

    @cached_property
    def board(self) -> DailyBoard | None:
        """The daily's board, if this very game is on it."""
        if self.game.daily is None:
            return None
        board = DailyBoard(self.game.daily, Scope(self.game.player))
        return board if board.own and board.own.entry.pk == self.game.pk else None

    @cached_property
    def streak(self) -> int:
        if self.game.daily is None or self.game.standing == Game.Standing.PRACTICE:
            return 0
        return streak_of(self.game.player).current

    @property
    def share_url(self) -> str:
        deal, daily = self.game.deal, self.game.daily
        if daily:
            return reverse("daily-board", args=[daily.variant, daily.date])
        seed = visibility.public_seed(deal)
        return reverse("deal", args=[deal.variant, seed]) if seed else "/"

    @property
    def share_text(self) -> str:
        lines = [self._title(), self._outcome(), self._standing()]
        return "\n".join(line for line in lines if line)

    def _title(self) -> str:
        daily = self.game.daily
        when = f", {dateformat.format(daily.date, 'j M Y')}" if daily else ""
        return f"Pyramid Arena: {self.game.deal.rules.name}{when}"

    def _outcome(self) -> str:
        game = self.game
        if game.time_ms is None:
            return f"{game.cleared} of {game.deal.rules.pyramid_size} cards cleared"
        sign = f"{_MEDAL_SIGNS[self.medal]} " if self.medal else ""
        against = f" ({self.against_par})" if self.against_par else ""
        return f"{sign}{format_duration(game.time_ms, 1)}, {game.move_count} moves{against}"

    def _standing(self) -> str:
        parts = []
        if self.board and self.board.own:
            parts.append(f"Rank {self.board.own.rank:,} of {self.board.total:,}")
        elif self.game.assisted:
            parts.append("With help")
        elif self.game.daily and self.game.standing != Game.Standing.RANKED:
            parts.append(self.game.get_standing_display())
        if self.streak:
            parts.append(f"\N{FIRE} {self.streak}-day streak")
        return " \N{MIDDLE DOT} ".join(parts)
