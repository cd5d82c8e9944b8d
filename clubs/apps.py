from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        """Load the modules that register chores, receivers and highlights."""
        for module in ("changes", "highlights", "succession", "tables"):
            import_module(f"clubs.{module}")
