"""What the engine refuses. Every message is fit to show to a player."""

import reprlib

from pyramid_engine.messages import Message


class EngineError(ValueError):
    """Input or a move that the rules do not allow. `str()` says why, in English."""

    def __init__(self, *sentences: Message | str) -> None:
        super().__init__(" ".join(map(str, sentences)))
        self.sentences = sentences


class UnreadableError(EngineError):
    """Text that is not a card, deck, seed, variant, move or record."""


class IllegalMoveError(EngineError):
    """A well-formed move that cannot be played from this position."""


def quoted(value: object) -> str:
    """Quote untrusted input for a message: short, and with control characters escaped."""
    return reprlib.repr(value)
