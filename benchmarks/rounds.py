"""What the load benchmarks share: running simulated players, and summing up what they saw."""

import asyncio
import gc
import resource
import statistics
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

_TIME_LIMIT_S = 300


def allow_many_sockets() -> None:
    most_files = min(20_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


def run(measure: Callable[[], Awaitable[T]]) -> T:
    async def bounded() -> T:
        return await asyncio.wait_for(measure(), _TIME_LIMIT_S)

    # A pause of the players' own collector would be counted against the server.
    gc.disable()
    try:
        return asyncio.run(bounded())
    finally:
        gc.enable()


def median_ratio(ratios: Iterable[float]) -> str:
    """A shared machine's speed drifts, so each round should measure both sides of its ratio."""
    each = sorted(ratios)
    return f"{statistics.median(each):.2f} times ({each[0]:.2f} to {each[-1]:.2f})"


def centile_ms(waits_s: list[float], centile: int) -> float:
    return 1000 * statistics.quantiles(waits_s, n=100, method="inclusive")[centile - 1]


def spread(waits_s: list[float]) -> str:
    median, p95, p99 = (centile_ms(waits_s, centile) for centile in (50, 95, 99))
    worst = 1000 * max(waits_s)
    return f"median {median:.0f} ms, p95 {p95:.0f} ms, p99 {p99:.0f} ms, worst {worst:.0f} ms"
