"""Errors that are fit to show. Raise one anywhere: pages, the API and sockets each present it."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise


class RefusalError(Exception):
    status = 400
    title: StrOrPromise = gettext_lazy("That will not work")

    def __init__(
        self, code: str, message: StrOrPromise, actions: Sequence[tuple[StrOrPromise, str]] = ()
    ) -> None:
        """`actions` are the next steps that a page offers, each a label and an address."""
        super().__init__(message)
        self.code = code
        self.message = message
        self.actions = actions

    def to_json(self) -> dict[str, str]:
        return {"code": self.code, "message": str(self.message)}


class ForbiddenError(RefusalError):
    status = 403
    title: StrOrPromise = gettext_lazy("Not open to you")


class NotFoundError(RefusalError):
    status = 404
    title: StrOrPromise = gettext_lazy("Nothing here")


class ConflictError(RefusalError):
    status = 409
    title: StrOrPromise = gettext_lazy("Not right now")


class TooManyError(RefusalError):
    status = 429
    title: StrOrPromise = gettext_lazy("One moment")


class UnavailableError(RefusalError):
    status = 503
    title: StrOrPromise = gettext_lazy("Back in a moment")

    def __init__(self) -> None:
        super().__init__(
            "unavailable", gettext_lazy("The server cannot reach its database. Try again shortly.")
        )
