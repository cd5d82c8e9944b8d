from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        """Load the modules that register chores and receivers."""
        for module in ("finishing", "player_data", "tidying"):
            import_module(f"races.{module}")
