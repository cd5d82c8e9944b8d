"""Looking at games, and ruling on clears that were held for their speed."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_POST

from games import contests, rulings
from games.models import Game
from games.timed_moves import log_of
from games.verdicts import Reason, Ruling, having
from pyramid_web.admin_lists import OfferedFiltersOnly
from pyramid_web.durations import format_duration


class ByVerdict(admin.SimpleListFilter):
    title = "verdict"
    parameter_name = "review"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(reason.value, reason.label) for reason in Reason]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        chosen = [reason for reason in Reason if reason == self.value()]
        return queryset.filter(having(chosen)) if chosen else queryset


@admin.register(Game)
class GameAdmin(OfferedFiltersOnly, admin.ModelAdmin[Game]):
    """Nothing can be edited, since a result follows from its log, and no card is shown."""

    list_display = ("id", "player", "mode", "played", "status", "verdict", "time", "moves", "pace")
    list_filter = (ByVerdict, "mode", "status", "ruling")
    search_fields = ("=id", "player__name")
    ordering = ("-created_at",)
    show_full_result_count = False
    actions = ("approve", "strike")
    fields = readonly_fields = (
        *("player", "mode", "played", "status", "verdict", "ruling"),
        *("started_at", "time", "moves", "pace", "move_times"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return contests.with_contests(super().get_queryset(request)).select_related("player")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return obj is None and self.has_rule_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.ruling_view)
        return [path("<game_id>/rule/", view, name="games_game_rule"), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        is_open = rulings.open_to_ruling().filter(pk=object_id).exists()
        context = {"may_rule": is_open and self.has_rule_permission(request)}
        return super().change_view(request, object_id, form_url, context)

    @method_decorator(require_POST)
    def ruling_view(self, request: HttpRequest, game_id: str) -> HttpResponse:
        if not self.has_rule_permission(request):
            raise PermissionDenied
        game = self.get_object(request, game_id)
        ruling = next((pressed for pressed in Ruling if pressed in request.POST), None)
        if game is None or ruling is None:
            raise Http404
        self._rule(request, [game], ruling)
        return redirect("admin:games_game_change", game.pk)

    @admin.action(description="Approve the selected clears", permissions=["rule"])
    def approve(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._rule(request, games, Ruling.APPROVED)

    @admin.action(description="Strike the selected clears", permissions=["rule"])
    def strike(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._rule(request, games, Ruling.STRUCK)

    def played(self, game: Game) -> str:
        return game.contest.title

    def verdict(self, game: Game) -> str:
        return ", ".join(reason.label for reason in game.verdict.reasons) or game.verdict.label

    @admin.display(ordering="time_ms")
    def time(self, game: Game) -> str | None:
        return None if game.claimed_ms is None else format_duration(game.claimed_ms, 3)

    @admin.display(ordering="move_count")
    def moves(self, game: Game) -> int:
        return game.move_count

    @admin.display(description="ms a move")
    def pace(self, game: Game) -> int | None:
        return None if game.claimed_ms is None else game.claimed_ms // game.move_count

    def move_times(self, game: Game) -> str:
        """While the deal is live the moves are a way to win it, so only their times are shown."""
        log = log_of(game)
        gaps = [after - before for before, after in pairwise([0, *(each.at_ms for each in log)])]
        context = {
            "game": game,
            "is_public": game.deal.is_public,
            "entries": list(zip(log, gaps, strict=True)),
            "shortest": min(gaps, default=0),
            "median": round(median(gaps or [0])),
            "longest": max(gaps, default=0),
            "limit": settings.PYRAMID_MIN_MS_PER_MOVE,
        }
        return render_to_string("admin/games/game/move_times.html", context)

    def _rule(self, request: HttpRequest, games: Iterable[Game], ruling: Ruling) -> None:
        ruled = skipped = 0
        for game in games:
            if rulings.rule(game.pk, ruling):
                self.log_change(request, game, f"{ruling.label}.")
                ruled += 1
            else:
                skipped += 1
        self.message_user(request, f"{ruling.label}: {ruled}.")
        if skipped:
            message = f"Left alone: {skipped}. Only an unassisted clear can be ruled on."
            self.message_user(request, message, messages.WARNING)
