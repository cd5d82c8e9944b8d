from enum import StrEnum


class Level(StrEnum):
    """How well a computer player plays, from the weakest up."""

    NOVICE = "novice"
    CAREFUL = "careful"
    EXPERT = "expert"
