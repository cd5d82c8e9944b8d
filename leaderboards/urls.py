from django.urls import URLPattern, URLResolver, path

from leaderboards.pages import archive, daily, overall

urlpatterns: list[URLPattern | URLResolver] = [
    path("leaderboards/", daily.todays_board, name="boards"),
    path("leaderboards/daily/<variant>/<date>/", daily.daily_board, name="daily-board"),
    path("leaderboards/points/<period>/", overall.points_board, name="points-board"),
    path("leaderboards/streaks/", overall.streak_board, name="streak-board"),
    path("leaderboards/ratings/<variant>/", overall.rating_board, name="rating-board"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<variant>/<month>/", archive.archive, name="archive-month"),
    path("archive/<variant>/<date>/line/", archive.winning_line, name="winning-line"),
]
