from importlib import import_module

from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"

    def ready(self) -> None:
        """Load the modules that register chores, receivers and highlights."""
        for module in ("highlights", "storage.points", "storage.receivers"):
            import_module(f"leaderboards.{module}")
