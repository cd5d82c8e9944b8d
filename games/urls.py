from django.urls import path

from games.pages import play, replay, summary

urlpatterns = [
    path("games/<str:game_id>/", play.game_page, name="game"),
    path("games/<str:game_id>/facts/", play.facts),
    path("games/<str:game_id>/summary/", summary.game_summary),
    path("games/<str:game_id>/replay/", replay.replay_page, name="replay"),
]
