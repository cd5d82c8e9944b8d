from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Load the modules that register chores, and every app's contest."""
        for module in ("ending", "deals.spares"):
            import_module(f"games.{module}")
        autodiscover_modules("contest")
