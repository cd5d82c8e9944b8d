"""How a finished attempt compares with the ghost, in words."""

from dataclasses import dataclass

from games.models import Game
from games.ranking import race_score
from pyramid_web.durations import format_duration


@dataclass(frozen=True)
class Outcome:
    title: str
    margin: str


def outcome_of(game: Game, ghost: Game) -> Outcome:
    if race_score(game) == race_score(ghost):
        return Outcome("A dead heat", "Nothing separates you from the ghost.")
    if race_score(game) < race_score(ghost):
        return Outcome("You beat the ghost!", f"You {_margin(game, ghost)}.")
    return Outcome("The ghost wins", f"It {_margin(ghost, game)}.")


def _margin(winner: Game, loser: Game) -> str:
    moves = counted(loser.move_count - winner.move_count, "move")
    if winner.time_ms is None or loser.time_ms is None:
        if cards := winner.cleared - loser.cleared:
            return f"cleared {counted(cards, 'more card')}"
        return f"cleared as many cards, in {moves} fewer"
    if lead_ms := loser.time_ms - winner.time_ms:
        return f"finished {_lead(lead_ms)} ahead"
    return f"finished in the same time, with {moves} fewer"


def _lead(ms: int) -> str:
    if ms >= 60_000:
        return format_duration(ms)
    return f"{ms} ms" if ms < 1000 else f"{ms // 100 / 10} seconds"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
