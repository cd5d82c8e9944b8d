"""How many positions from careless play are decided within a hint's one second."""

import random
import statistics
import time
from collections import Counter

import click

from pyramid_engine.layout import Layout
from pyramid_engine.moves import Take
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Status
from pyramid_engine.variants import CLASSIC, DOUBLE, Variant

BUDGET_S = 1.0


@click.command(help=__doc__)
@click.option("--positions", type=click.IntRange(min=2), default=2000, show_default=True)
def main(positions: int) -> None:
    tasks.warm_up()
    for variant in (CLASSIC, DOUBLE):
        verdicts: Counter[Status] = Counter()
        times_ms = []
        for seed in range(1, positions + 1):
            position = careless_position(variant, seed)
            started = time.perf_counter()
            status = tasks.solve(position, Goal.ANY, BUDGET_S).status
            seconds = time.perf_counter() - started
            verdicts[status if seconds <= BUDGET_S else Status.UNKNOWN] += 1
            times_ms.append(seconds * 1000)
        click.echo(
            f"{variant.key}: {1 - verdicts[Status.UNKNOWN] / positions:.2%} decided "
            f"({', '.join(f'{verdicts[status]} {status}' for status in Status)}); "
            f"median {statistics.median(times_ms):.1f} ms, "
            f"99th percentile {statistics.quantiles(times_ms, n=100)[-1]:.0f} ms"
        )


def careless_position(variant: Variant, seed: int) -> Position:
    """A random moment of a game in which four moves in five take cards if they can."""
    chance = random.Random(seed)
    position = Position.dealt(Layout.from_seed(variant, str(seed)))
    met = []
    while moves := position.legal_moves():
        met.append(position)
        takes = [move for move in moves if isinstance(move, Take)]
        position = position.play(chance.choice(takes if takes and chance.random() < 0.8 else moves))
    return chance.choice(met)


if __name__ == "__main__":
    main()
