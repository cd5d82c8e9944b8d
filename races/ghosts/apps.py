from importlib import import_module

from django.apps import AppConfig


class GhostsConfig(AppConfig):
    name = "races.ghosts"
    label = "ghosts"

    def ready(self) -> None:
        import_module("races.ghosts.receivers")
