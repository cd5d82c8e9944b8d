"""The queue and the history. Like the rest of the admin, they are in English."""

from moderation.admin import history, pages

__all__ = ["history", "pages"]
