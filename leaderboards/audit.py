from collections.abc import Iterator

from leaderboards.storage import rebuilding


def faults() -> Iterator[str]:
    return rebuilding.differences(repair=False)
