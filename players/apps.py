from importlib import import_module

from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        """Load the modules that register chores and receivers."""
        for module in ("players.sessions", "players.sockets", "players.tidying"):
            import_module(module)
        import_module("games.players_games")
