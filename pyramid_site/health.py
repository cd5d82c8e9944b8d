from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games import storing
from games.models import Deal
from pyramid_web import bus


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 while games can be played. They can without Redis, so its absence is only reported."""
    report = {"status": "ok", "database": "ok"}
    if settings.REDIS_URL:
        report["redis"] = "ok" if bus.layer_is_up() else "down"
        report["status"] = "ok" if bus.layer_is_up() else "degraded"
    try:
        Deal.objects.exists()
    except (DatabaseError, InterfaceError):
        return JsonResponse(report | {"status": "down", "database": "down"}, status=503)
    if not storing.can_store_moves():
        return JsonResponse(report | {"status": "down", "database": "unwritable"}, status=503)
    return JsonResponse(report)
