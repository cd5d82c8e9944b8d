from importlib import import_module

from django.apps import AppConfig


class GhostsConfig(AppConfig):
    name = "ghosts"

    def ready(self) -> None:
        import_module("ghosts.receivers")
