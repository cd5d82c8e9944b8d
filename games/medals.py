"""Medals, for moves against par. They need no field of rivals, so every mode has them."""

from enum import StrEnum

from django.utils.translation import pgettext

from games.models import Game


class Medal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"

    @property
    def label(self) -> str:
        return {
            Medal.GOLD: pgettext("medal", "Gold"),
            Medal.SILVER: pgettext("medal", "Silver"),
            Medal.BRONZE: pgettext("medal", "Bronze"),
        }[self]

    @property
    def rank(self) -> int:
        return list(Medal).index(self) + 1


_PERCENT_OVER_PAR = {Medal.GOLD: 10, Medal.SILVER: 30}


def most_moves_for(medal: Medal, par: int) -> int:
    """For gold and silver. Any other clear is bronze."""
    return par * (100 + _PERCENT_OVER_PAR[medal]) // 100


def medal_for(game: Game) -> Medal | None:
    """None unless it is an earned clear of a deal whose par, or best known, is at hand."""
    par = game.deal.fewest_moves
    if not (game.is_won and game.verdict.is_earned) or par is None:
        return None
    reached = (each for each in _PERCENT_OVER_PAR if game.move_count <= most_moves_for(each, par))
    return next(reached, Medal.BRONZE)
