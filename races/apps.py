from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        for module in ("in_clubs", "rounds", "tidying"):  # They register chores and services.
            import_module(f"races.{module}")
