from importlib import import_module

from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        for module in ("clockwork", "in_clubs", "lookup"):  # Each registers something.
            import_module(f"tournaments.{module}")
