from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        """Load the modules that register chores and receivers."""
        for module in ("reports", "suspects.networks", "suspects.weighing"):
            import_module(f"moderation.{module}")
