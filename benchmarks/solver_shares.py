"""The share of numbered deals that are winnable, and at each level of difficulty."""

import math
from collections import Counter

import click

from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.difficulty import FAIR_WIN_RATE, GAMES, difficulty_of
from pyramid_engine.solver.playouts import count_wins
from pyramid_engine.solver.verdicts import Difficulty, Goal, Status
from pyramid_engine.variants import VARIANTS


@click.command(help=__doc__)
@click.option("--seeds", type=click.IntRange(min=1), default=10_000, show_default=True)
@click.option("--budget", type=float, default=10, show_default=True, help="Seconds for each deal.")
def main(seeds: int, budget: float) -> None:
    for variant in VARIANTS.values():
        verdicts: Counter[Status] = Counter()
        levels: Counter[str] = Counter()
        for seed in range(1, seeds + 1):
            layout = Layout.from_seed(variant, str(seed))
            status = tasks.solve(Position.dealt(layout), Goal.ANY, budget).status
            verdicts[status] += 1
            win_rate = count_wins(layout, GAMES) / GAMES
            if status is Status.WINNABLE:
                levels[difficulty_of(win_rate) if win_rate >= FAIR_WIN_RATE else "lucky"] += 1
            elif status is Status.UNWINNABLE and win_rate:
                raise click.ClickException(f"{variant.key} {seed} is called lost, but was won.")
        won, undecided = verdicts[Status.WINNABLE], verdicts[Status.UNKNOWN]
        # The interval allows for every undecided deal going either way.
        low, high = wilson(won, seeds)[0], wilson(won + undecided, seeds)[1]
        click.echo(
            f"{variant.key}: {won / seeds:.2%} winnable (95% interval {low:.1%} to {high:.1%}), "
            f"{undecided / seeds:.2%} undecided\n  "
            + ", ".join(f"{level} {levels[level] / seeds:.1%}" for level in (*Difficulty, "lucky"))
        )


def wilson(successes: int, trials: int, z: float = 1.96) -> tuple[float, float]:
    centre = successes + z * z / 2
    spread = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    return (centre - spread) / (trials + z * z), (centre + spread) / (trials + z * z)


if __name__ == "__main__":
    main()
