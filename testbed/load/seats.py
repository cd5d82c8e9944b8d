"""What a simulated player is handed."""

from dataclasses import dataclass

RACERS = 4
LOOK_THROUGH_THE_STOCK = ["d"] * 24 + ["x"]


@dataclass(frozen=True)
class Seat:
    cookie: str
    game_id: str
    race_code: str | None
    moves: list[str]
    """All of the game's, from the deal."""
