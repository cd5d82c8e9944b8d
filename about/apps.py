from importlib import import_module

from django.apps import AppConfig


class AboutConfig(AppConfig):
    name = "about"
    verbose_name = "site"

    def ready(self) -> None:
        import_module("about.details")
