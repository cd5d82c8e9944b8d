from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Load the modules that register chores and receivers."""
        for module in ("ending", "player_data", "deals.spares"):
            import_module(f"games.{module}")
