"""Finds what each of the site's apps serves, so that a new app is named only in the settings."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.conf import settings


def app_modules(name: str) -> list[ModuleType]:
    """The module of this name, such as `urls`, in each app that has one."""
    paths = (f"{app}.{name}" for app in settings.PYRAMID_APPS)
    return [import_module(path) for path in paths if find_spec(path)]
