"""Working through many decks, with a progress bar for whoever is watching."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from pyramid_engine.decks import ReadDeck


def print_each(decks: list[ReadDeck], doing: str, answer: Callable[[ReadDeck], str]) -> None:
    for deck in _with_progress(decks, doing):
        # Not click.echo, which would write past the progress bar's hold on standard output.
        print(answer(deck), flush=True)


def print_reports(
    decks: list[ReadDeck], doing: str, report: Callable[[ReadDeck], Iterable[str]]
) -> None:
    """Several lines for each deck, numbered if there is more than one."""
    numbers = count(1)

    def headed(deck: ReadDeck) -> str:
        number = next(numbers)
        heading = f"Deck {number}: " if len(decks) > 1 else ""
        return ("\n" if number > 1 else "") + heading + "\n".join(report(deck))

    print_each(decks, doing, headed)


def _with_progress(decks: list[ReadDeck], doing: str) -> Iterator[ReadDeck]:
    if len(decks) == 1 or not sys.stderr.isatty():
        yield from decks
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        yield from progress.track(decks, description=doing)
