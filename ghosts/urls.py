from django.urls import include, path

from ghosts import views

_pages = [
    path("games/<str:game_id>/ghost/", views.make_challenge, name="make"),
    path("ghost/attempt/<str:game_id>/", views.attempt_page, name="attempt"),
    path("ghost/attempt/<str:game_id>/trail/", views.trail_window, name="trail"),
    path("ghost/attempt/<str:game_id>/outcome/", views.outcome_fragment, name="outcome"),
    path("ghost/<str:code>/", views.challenge_page, name="challenge"),
    path("ghost/<str:code>/start/", views.start_attempt, name="start"),
]
urlpatterns = [path("", include((_pages, "ghosts")))]
