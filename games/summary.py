"""What a finished game came to, and a text to share that gives no card away."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from about import details
from games.medals import Medal, medal_for, most_moves_for
from games.models import Game
from games.result_words import marks_of, result_in_words

_MEDAL_SIGNS = {
    Medal.GOLD: "\N{FIRST PLACE MEDAL}",
    Medal.SILVER: "\N{SECOND PLACE MEDAL}",
    Medal.BRONZE: "\N{THIRD PLACE MEDAL}",
}


class Prominence(IntEnum):
    FIRST = auto()
    """Above the medal."""
    USUAL = auto()
    ASIDE = auto()
    """It is no achievement, and is shown quietly at the end."""


class Highlight(NamedTuple):
    """Something that a board makes of a game, such as its rank."""

    icon: str
    text: str
    share_text: str = ""
    """Empty for what is the player's own business: only they are shown a summary."""
    url: str = ""
    detail: str = ""
    prominence: Prominence = Prominence.USUAL


Highlighter = Callable[[Game], Iterable[Highlight]]

_highlighters: list[Highlighter] = []


def highlights_from(highlighter: Highlighter) -> Highlighter:
    """Register what an app above adds to a summary."""
    _highlighters.append(highlighter)
    return highlighter


@dataclass(frozen=True)
class Summary:
    game: Game

    @cached_property
    def medal(self) -> Medal | None:
        return medal_for(self.game)

    @property
    def next_medal(self) -> str:
        """What the next better medal takes."""
        par = self.game.deal.fewest_moves
        if self.medal in (None, Medal.GOLD) or par is None:
            return ""
        if self.medal is Medal.SILVER:
            count = most_moves_for(Medal.GOLD, par)
            text = ngettext("Gold is %(count)d move", "Gold is %(count)d moves or fewer", count)
        else:
            count = most_moves_for(Medal.SILVER, par)
            text = ngettext("Silver is %(count)d move", "Silver is %(count)d moves or fewer", count)
        return text % {"count": count}

    @property
    def against_par(self) -> str:
        deal = self.game.deal
        if self.game.claimed_ms is None or deal.fewest_moves is None:
            return ""
        over = self.game.move_count - deal.fewest_moves
        if not over:
            return _("Level with par") if deal.optimal else _("Level with the best known")
        if deal.optimal:
            text = _("%(count)d over par")
        elif over > 0:
            text = _("%(count)d over the best known")
        else:
            text = _("%(count)d under the best known")
        return text % {"count": abs(over)}

    @cached_property
    def highlights(self) -> list[Highlight]:
        found = (each for highlighter in _highlighters for each in highlighter(self.game))
        return sorted(found, key=lambda each: each.prominence)

    @property
    def share_text(self) -> str:
        sign = f"{_MEDAL_SIGNS[self.medal]} " if self.medal else ""
        lines = [
            [
                _("%(site)s: %(title)s")
                % {"site": details.current().name, "title": self.game.contest.title}
            ],
            [sign + result_in_words(self.game), self.against_par],
            [
                *(reason.label for reason in marks_of(self.game).reasons),
                *(highlight.share_text for highlight in self.highlights),
            ],
        ]
        return "\n".join(" \N{MIDDLE DOT} ".join(filter(None, line)) for line in lines if any(line))
