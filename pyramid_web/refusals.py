"""Errors that are fit to show. Raise one anywhere: pages, the API and sockets each present it."""

from collections.abc import Sequence


class RefusalError(Exception):
    status = 400
    title = "That will not work"

    def __init__(self, code: str, message: str, actions: Sequence[tuple[str, str]] = ()) -> None:
        """`actions` are the next steps that a page offers, each a label and an address."""
        super().__init__(message)
        self.code = code
        self.message = message
        self.actions = actions

    def to_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}


class ForbiddenError(RefusalError):
    status = 403
    title = "Not open to you"


class NotFoundError(RefusalError):
    status = 404
    title = "Nothing here"


class ConflictError(RefusalError):
    status = 409
    title = "Not right now"


class TooManyError(RefusalError):
    status = 429
    title = "One moment"


class UnavailableError(RefusalError):
    status = 503
    title = "Back in a moment"

    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot reach its database. Try again shortly.")
