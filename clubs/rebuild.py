from collections.abc import Iterator

from clubs import rebuilding


def repairs() -> Iterator[str]:
    return rebuilding.differences(repair=True)
