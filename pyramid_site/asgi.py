"""The ASGI application."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pyramid_site.settings")
django.setup()

from pyramid_site.routing import build_application  # noqa: E402  Models need Django set up.

application = build_application()
