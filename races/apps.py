from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        import_module("races.tidying")  # It registers a chore.
