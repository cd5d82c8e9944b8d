from importlib import import_module

from django.apps import AppConfig


class OfflineConfig(AppConfig):
    name = "offline"

    def ready(self) -> None:
        import_module("offline.reserve")  # It registers a chore.
