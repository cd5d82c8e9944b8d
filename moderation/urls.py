from django.urls import path

from moderation import views

urlpatterns = [
    path("report/player/<int:player_id>/", views.report_player, name="report-player"),
    path("report/result/<slug:game_id>/", views.report_result, name="report-result"),
    path("report/club/<slug:club_id>/", views.report_club, name="report-club"),
    path("report/invitation/<slug:invite>/", views.report_invitation, name="report-invitation"),
    path(
        "report/tournament/<str:tournament_code>/",
        views.report_tournament,
        name="report-tournament",
    ),
]
