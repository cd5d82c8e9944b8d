"""What `/metrics` reports. docs/hosting.md says what each means, and which to alert on."""

import asyncio
from collections.abc import Callable

from prometheus_client import Counter, Gauge, Histogram

from pyramid_web import background

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_SAMPLE_EVERY_S = 1

MOVES = Counter("pyramid_moves", "Moves committed.")
ACK_TIME = Histogram("pyramid_ack_seconds", "From a move's arrival to its ack.", buckets=_SECONDS)
COMMIT_SIZE = Histogram(
    "pyramid_commit_moves", "Moves in one commit.", buckets=(1, 2, 5, 10, 25, 50, 100, 250)
)
REQUEST_WAIT = Histogram(
    "pyramid_request_wait_seconds", "How long a request waited for a slot.", buckets=_SECONDS
)


def _gauge(name: str, documentation: str, *labels: str) -> Gauge:
    return Gauge(name, documentation, labels, multiprocess_mode="livesum")


SOCKETS = _gauge("pyramid_sockets", "Open websockets.", "kind")
BOARDS_BACKLOG = _gauge("pyramid_boards_backlog", "Wins that wait to be put on their boards.")
SOLVER_QUEUE = _gauge("pyramid_solver_queue", "Jobs that wait for the solver.", "priority")

_samplers: list[Callable[[], None]] = []


def sampler(sample: Callable[[], None]) -> Callable[[], None]:
    """Register a quick function that sets gauges. Another process may be the one that is asked."""
    _samplers.append(sample)
    return sample


@background.service
async def _keep_sampling() -> None:
    while True:
        for sample in _samplers:
            sample()
        await asyncio.sleep(_SAMPLE_EVERY_S)
