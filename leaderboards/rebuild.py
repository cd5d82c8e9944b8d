from collections.abc import Iterator

from leaderboards.storage import rebuilding


def repairs() -> Iterator[str]:
    return rebuilding.differences(repair=True)
