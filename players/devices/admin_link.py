"""The admin's page that lets a player who has lost every key back in."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from players.devices import codes
from players.models import Player

_KIND = codes.Kind.ADMIN_LINK


def obstacle_to_link(player: Player) -> str:
    if player.runs_the_site:
        return "Staff get no link, as it would open the admin. Set a new password instead."
    return "A banned player gets no link. Lift the ban first." if player.is_banned else ""


def link_page(
    request: HttpRequest, player: Player, players: admin.ModelAdmin[Player]
) -> HttpResponse:
    context: dict[str, Any] = players.admin_site.each_context(request) | {
        "title": "Recovery link",
        "player": player,
        "obstacle": obstacle_to_link(player),
        "life": codes.LIVES[_KIND],
    }
    if "withdraw" in request.POST:
        codes.withdraw(player, _KIND)
        players.log_change(request, player, "Withdrew a recovery link.")
        messages.success(request, "The link no longer works.")
        return redirect(request.path)
    if request.method == "POST" and not context["obstacle"]:
        try:
            code = codes.replace(player, _KIND, request.POST.get("seen", ""))
        except codes.ReplacedError:
            messages.warning(request, "That form was out of date, so no new link was issued.")
            return redirect(request.path)
        players.log_change(request, player, "Issued a recovery link.")
        context["link"] = code.link(request)
    context["present"] = codes.current(player, _KIND)
    return render(request, "admin/players/recovery_link.html", context)
