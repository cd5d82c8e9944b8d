from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        """Load the modules that register chores and receivers, and every app's holding."""
        for module in ("devices.codes", "sessions", "sockets", "tidying"):
            import_module(f"players.{module}")
        autodiscover_modules("player_data")
