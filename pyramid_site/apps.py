from django.apps import AppConfig
from django.core import checks

from pyramid_site.checks import check_mail, check_proxy, check_sqlite


class SiteConfig(AppConfig):
    name = "pyramid_site"

    def ready(self) -> None:
        checks.register(check_proxy, "pyramid")
        checks.register(check_mail, "pyramid")
        checks.register(check_sqlite, "pyramid")
