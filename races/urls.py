from django.urls import URLPattern, URLResolver, path

from races import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("races/", views.find_a_race, name="races"),
    path("races/open/", views.open_rooms),
    path("races/game/<slug:game_id>/", views.race_of_game, name="race-of-game"),
    path("race/<str:code>/", views.room, name="race"),
]
