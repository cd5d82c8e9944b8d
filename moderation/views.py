"""The form that sends a report. Its subject must be one that the viewer can see."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from clubs import membership
from clubs.access import get_club
from games import visibility
from games.lookup import get_game
from games.models import Game
from games.result_words import result_in_words
from moderation import reports
from moderation.models import MAX_NOTE_LENGTH, Report, Subject
from players.banning import refuse_if_banned
from players.guests import ensure_player, viewer
from players.lookup import get_player
from players.models import Player
from pyramid_web import limits
from pyramid_web.refusals import NotFoundError
from tournaments.lookup import get_tournament


class ReportForm(forms.Form):
    reason = forms.ChoiceField(choices=Report.Reason.choices)
    note = forms.CharField(
        label=gettext_lazy("What should the moderator know? (optional)"),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )

    def __init__(self, request: HttpRequest, subject: Subject) -> None:
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="")
        reasons = list(Report.Reason)
        if not isinstance(subject, Player | Game):
            reasons.remove(Report.Reason.CHEATING)
        self.reasons = reasons


def report_player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_player(player_id)
    return _report(request, player, player.shown_name, player.get_absolute_url())


def report_result(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    if not visibility.games_seen_by(viewer(request)).filter(pk=game.pk).exists():
        raise NotFoundError("no_game", _("That result is not open to you."))
    title = " · ".join([game.player.shown_name, game.contest.title, result_in_words(game)])
    return _report(
        request, game, title, game.player.get_absolute_url() if game.player.is_active else "/"
    )


def report_club(request: HttpRequest, club_id: str) -> HttpResponse:
    club = get_club(viewer(request), club_id)
    return _report(request, club, club.name, club.get_absolute_url())


def report_invitation(request: HttpRequest, invite: str) -> HttpResponse:
    club = membership.invited_to(invite, viewer(request))
    return _report(request, club, club.name, reverse("club-invitation", args=[invite]))


def report_tournament(request: HttpRequest, tournament_code: str) -> HttpResponse:
    tournament = get_tournament(request, tournament_code)
    return _report(request, tournament, tournament.title, tournament.get_absolute_url())


@never_cache
def _report(request: HttpRequest, subject: Subject, title: str, back: str) -> HttpResponse:
    refuse_if_banned(request)
    form = ReportForm(request, subject)
    if form.is_valid():
        reports.FROM_AN_ADDRESS.spend(limits.address_of(request))
        reports.send(ensure_player(request), subject, **form.cleaned_data)
        return redirect(f"{request.path}?sent")
    context = {"form": form, "subject": title, "back": back, "is_sent": "sent" in request.GET}
    return render(request, "moderation/report.html", context)
