"""`GET /metrics`, for Prometheus: the sum of all the processes of one `serve`."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import REGISTRY, CollectorRegistry, multiprocess
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.PYRAMID_METRICS_TOKEN
    if not token:
        raise Http404
    scheme, _, sent = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(sent, token):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(_registry()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


@contextmanager
def shared_by_children() -> Iterator[None]:
    """Processes started within this keep their figures in files, which any of them can read."""
    with tempfile.TemporaryDirectory(prefix="pyramid-metrics-") as folder:
        if settings.PYRAMID_METRICS_TOKEN:
            os.environ[_FOLDER] = folder
        yield


def _registry() -> CollectorRegistry:
    if _FOLDER not in os.environ:
        return REGISTRY
    for file in Path(os.environ[_FOLDER]).glob("gauge_live*.db"):
        pid = int(file.stem.rpartition("_")[2])
        if not psutil.pid_exists(pid):  # Its sockets went with it. Its counts still stand.
            multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry
