"""The players who cannot see the stock, one try each on the first winnable numbered deals.

With --review, each game is reviewed too.
"""

import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

import click

from pyramid_engine.blind.autoplay import autoplay
from pyramid_engine.blind.levels import Level
from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.review.analysis import Analysis, Subject
from pyramid_engine.review.judgements import POOR_GRADES, Judgement
from pyramid_engine.review.moments import faults_by_tip, total_regret
from pyramid_engine.review.scores import accuracy_of, luck_of
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Solution
from pyramid_engine.variants import VARIANTS, Variant


@click.command(help=__doc__)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="classic", show_default=True)
@click.option("--deals", type=click.IntRange(min=1), default=1000, show_default=True)
@click.option("--budget", type=float, default=1, show_default=True, help="Seconds for each par.")
@click.option("--level", "only", type=click.Choice([*map(str, Level)]), help="All, if left out.")
@click.option("--review", is_flag=True)
def main(variant: str, deals: int, budget: float, only: str | None, review: bool) -> None:
    dealt = list(islice(_winnable(VARIANTS[variant], budget), deals))
    click.echo(f"{variant}: {deals} winnable deals among seeds 1 to {dealt[-1][0]}")
    autoplay(dealt[0][1], Level.EXPERT)  # Compiles it.
    for level in [Level(only)] if only else Level:
        games, seconds, ratios = [], [], []
        for _, layout, best in dealt:
            began = time.process_time()
            played = autoplay(layout, level)
            seconds.append(time.process_time() - began)
            games.append(Subject(layout, played.moves, best))
            if played.won:
                ratios.append(len(played.moves) / len(best.moves))
        click.echo(
            f"{level}: cleared {len(ratios) / deals:.1%}, in {fmean(ratios or [0]):.3f} times the "
            f"fewest moves known; {fmean(seconds):.2f} s a game, at most {max(seconds):.2f}"
        )
        if review:
            _sum_up([_judge(game) for game in games])


def _winnable(variant: Variant, budget_s: float) -> Iterator[tuple[int, Layout, Solution]]:
    for seed in count(1):
        layout = Layout.from_seed(variant, str(seed))
        best = tasks.solve(Position.dealt(layout), Goal.SHORTEST, budget_s)
        if best.moves:
            yield seed, layout, best


def _judge(game: Subject) -> list[Judgement]:
    analysis = Analysis(game, {})
    while analysis.work():
        pass
    return analysis.judge()


def _sum_up(games: list[list[Judgement]]) -> None:
    choices = [each for game in games for each in game if each.regret is not None]
    poor = sum(each.grade in POOR_GRADES for each in choices)
    accuracy, luck = (
        fmean(score for game in games if (score := score_of(game)) is not None)
        for score_of in (accuracy_of, luck_of)
    )
    click.echo(
        f"  accuracy {accuracy:.0f}, luck {luck:.0f}; {poor / len(games):.2f} poor choices a game, "
        f"{poor / len(choices):.1%} of all"
    )
    faults = faults_by_tip(choices)
    by_tip = (f"{tip} {total_regret(faults[tip]) / len(games):.1f}" for tip in faults)
    click.echo("  regret a game, by tip: " + ", ".join(by_tip))


if __name__ == "__main__":
    main()
