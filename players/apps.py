from importlib import import_module

from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        """Load the modules that register chores and receivers."""
        for module in ("sessions", "sockets", "tidying"):
            import_module(f"players.{module}")
