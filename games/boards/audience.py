"""Whom a board shows."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from players.following import followed_ids
from players.models import Player


class Among(StrEnum):
    EVERYONE = "everyone"
    ACCOUNTS = "accounts"
    FOLLOWING = "following"


@dataclass(frozen=True)
class Scope:
    viewer: Player | None = None
    among: Among = Among.EVERYONE

    @property
    def accounts_only(self) -> bool:
        return self.among is Among.ACCOUNTS or bool(settings.PYRAMID_ACCOUNTS_ONLY_BOARDS)

    def narrow(self, entries: QuerySet[Any]) -> QuerySet[Any]:
        if self.accounts_only:
            entries = entries.filter(is_account=True)
        if self.among is not Among.FOLLOWING:
            return entries
        return entries.filter(player__in=self._circle)

    @cached_property
    def _circle(self) -> set[int]:
        return followed_ids(self.viewer) | ({self.viewer.pk} if self.viewer else set())
