from importlib import import_module

from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "games.reviews"

    def ready(self) -> None:
        import_module("games.reviews.runner")
