"""Settings that are each valid, but wrong together."""

from typing import Any

from django.conf import settings
from django.core import checks


def check_proxy(**_: Any) -> list[checks.CheckMessage]:
    if settings.PYRAMID_TRUST_PROXY and not settings.PYRAMID_ORIGINS:
        hint = "Set PYRAMID_ORIGINS to the address that players open."
        return [
            checks.Error("Behind a proxy the site must know its address.", hint, id="pyramid.E001")
        ]
    return []


def check_mail(**_: Any) -> list[checks.CheckMessage]:
    if settings.PYRAMID_SENDS_MAIL and settings.DEFAULT_FROM_EMAIL.endswith("@localhost>"):
        hint = "Set PYRAMID_MAIL_FROM to an address that your mail server may send from."
        return [checks.Warning("Mail is sent from localhost.", hint, id="pyramid.W001")]
    return []
