from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        # They register chores and services.
        for module in ("in_clubs", "rivals.driver", "rounds", "tidying"):
            import_module(f"races.{module}")
