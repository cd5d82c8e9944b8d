from django.urls import URLPattern, URLResolver, path

from races import screen, views

urlpatterns: list[URLPattern | URLResolver] = [
    path("races/", views.find_a_race, name="races"),
    path("races/open/", views.open_rooms),
    path("races/club/<slug:club_id>/", views.new_in_club, name="new-club-race"),
    path("races/game/<slug:game_id>/", views.race_of_game, name="race-of-game"),
    path("race/<str:code>/", views.room, name="race"),
    path("race/<str:code>/practice/<slug:game_id>/", views.practising),
    path("race/<str:code>/screen/", screen.screen, name="race-screen"),
    path("race/<str:code>/standings.csv", views.standings_csv, name="race-csv"),
]
