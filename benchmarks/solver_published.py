"""Solve published decks under the `open` rules: check the lengths, and race a peer if given."""

import os
import resource
import shlex
import subprocess
import time
from pathlib import Path

import click

from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Status
from pyramid_engine.variants import OPEN

BUDGET_S = 60


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--decks", "count", type=click.IntRange(min=1), help="Only the first so many.")
@click.option("--peer", help="A command that reads a deck a line and prints each shortest length.")
def main(folder: Path, count: int | None, peer: str | None) -> None:
    decks = (folder / "decks.txt").read_text().splitlines()[:count]
    published = [int(word) for word in (folder / "lengths.txt").read_text().split()][:count]
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # The peer inherits this one core.

    started = time.perf_counter()
    tasks.warm_up()
    warm = time.perf_counter()
    lengths = [shortest_length(deck) for deck in decks]
    ended = time.perf_counter()
    agreed = report("Solver", lengths, published, ended - started, resource.RUSAGE_SELF)
    click.echo(
        f"  of which {warm - started:.2f} s to load or compile, {ended - warm:.2f} s to solve"
    )

    if peer:
        peer_started = time.perf_counter()
        output = subprocess.check_output(shlex.split(peer), input="\n".join(decks), text=True)
        peer_s = time.perf_counter() - peer_started
        peer_lengths = [int(word) for word in output.split()]
        agreed &= report("Peer", peer_lengths, published, peer_s, resource.RUSAGE_CHILDREN)
        click.echo(f"The peer takes {peer_s / (ended - started):.0f} times as long.")
    raise SystemExit(not agreed)


def shortest_length(deck: str) -> int:
    """0 if the deck is proved unwinnable, and -1 if nothing is proved."""
    position = Position.dealt(Layout.from_names(OPEN, deck.split()))
    solution = tasks.solve(position, Goal.SHORTEST, BUDGET_S)
    return len(solution.moves) if solution.optimal or solution.status is Status.UNWINNABLE else -1


def report(name: str, lengths: list[int], published: list[int], seconds: float, who: int) -> bool:
    equal = sum(ours == theirs for ours, theirs in zip(lengths, published, strict=True))
    peak_mb = resource.getrusage(who).ru_maxrss * 1024 / 1e6
    click.echo(f"{name}: {equal} of {len(published)} equal, {seconds:.2f} s, peak {peak_mb:.0f} MB")
    return equal == len(published)


if __name__ == "__main__":
    main()
