from django.urls import URLPattern, URLResolver, path

from tournaments import screen, views

urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/", views.host_or_find, name="tournaments"),
    path("tournaments/public/", views.public_tournament, name="public-tournament"),
    path("tournament/<str:tournament_code>/", views.event, name="tournament"),
    path("tournament/<str:tournament_code>/round/<int:number>/", views.round_results, name="round"),
    path("tournament/<str:tournament_code>/screen/", screen.screen),
    path("tournament/<str:tournament_code>/standings.csv", views.standings_csv),
    path("tournament/<str:tournament_code>/calendar.ics", views.calendar_file),
]
