from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.core import checks

from pyramid_site.checks import check_mail, check_proxy, check_sqlite


class SiteConfig(AppConfig):
    name = "pyramid_site"
    default = True

    def ready(self) -> None:
        checks.register(check_proxy, "pyramid")
        checks.register(check_mail, "pyramid")
        checks.register(check_sqlite, "pyramid")


class SiteAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "pyramid_site.admin_site.SiteAdmin"
