"""How many simulated scouts, and how many honest players, the queue of suspects flags in a week.

Each kind of player plays every deal once. A simulated week is one of those deals for each weekday.
"""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import accumulate, count, islice
from random import Random
from statistics import fmean

import click

from pyramid_engine.blind.autoplay import autoplay
from pyramid_engine.blind.levels import Level
from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.review.lines import Line
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal
from pyramid_engine.suspicion.signs import signs_of
from pyramid_engine.suspicion.weights import Clear, is_suspect, is_worth_weighing
from pyramid_engine.variants import VARIANTS, Variant
from pyramid_site.cli.manage import set_up_django

WEEKS = 10_000
WASTED = 4
CLASSMATES = 24
_MONDAY = date(2024, 1, 1)
_PACE_MS = 1500

Week = list[Clear | None]


@click.command(help=__doc__)
@click.option("--variant", type=click.Choice(list(VARIANTS)), default="classic", show_default=True)
@click.option("--weeks", type=click.IntRange(min=1), default=20, help="Of deals to play.")
@click.option("--first-seed", type=int, default=1)
def main(variant: str, weeks: int, first_seed: int) -> None:
    set_up_django()
    dice = Random(first_seed)
    dealt = list(islice(_dailies(VARIANTS[variant], first_seed), 7 * weeks))
    players: dict[str, Callable[[Layout, Line], Line]] = {
        **{level: lambda layout, _, level=level: autoplay(layout, level).moves for level in Level},
        "scout": lambda _, line: line,
        "wasteful scout": lambda layout, line: _with_detours(layout, line, dice),
    }
    click.echo(f"{variant}, {len(dealt)} deals | alone | in a class | beside one other | over par")
    for name, play in players.items():
        clears = [_clear(layout, play(layout, line), len(line), dice) for layout, line in dealt]
        _report(name, clears, dice)


def _report(name: str, clears: Week, dice: Random) -> None:
    weeks = [[dice.choice(clears[day::7]) for day in range(7)] for _ in range(WEEKS)]
    shares = (fmean(_is_flagged(week, n) for week in weeks) for n in (0, CLASSMATES, 1))
    over_par = fmean(each.over_par for each in clears if each)
    click.echo(" | ".join([name, *(f"{share:.1%}" for share in shares), f"{over_par:.1f}"]))


def _dailies(variant: Variant, first_seed: int) -> Iterator[tuple[Layout, Line]]:
    from dailies.schedule import difficulty_for

    seeds = map(str, count(first_seed))
    for day in count():
        difficulty, found = difficulty_for(variant, _MONDAY + timedelta(day)), None
        while not found:
            found = tasks.find_deal(variant, [next(seeds)], difficulty, 3, expert_must_clear=True)
        yield Layout.from_seed(variant, found[0]), found[1].solution.moves


def _with_detours(layout: Layout, line: Line, dice: Random) -> Line:
    """Worse moves that still win, each followed by a shortest line, until it is WASTED longer."""
    longest = len(line) + WASTED
    for at in sorted(dice.sample(range(len(line)), len(line) // 2)):
        position: Position = Playthrough.replay(layout, line[:at]).position
        others = [str(move) for move in position.legal_moves() if str(move) != line[at]]
        if others and len(line) < longest:
            move = dice.choice(others)
            rest = tasks.solve(position.play(parse_move(move)), Goal.SHORTEST, 0.3).moves
            if rest and len(line) < at + 1 + len(rest) <= longest:
                line = (*line[:at], move, *rest)
    return line


def _clear(layout: Layout, moves: Line, par: int, dice: Random) -> Clear | None:
    """Everyone pauses as a person would, so pace gives no scout away."""
    from races.rivals.pace import pause_ms

    game, pauses = Playthrough(layout), []
    for move in map(parse_move, moves):
        pauses.append(pause_ms(game, move, _PACE_MS, dice))
        game.play(move)
    if not game.position.won:
        return None
    times_ms = list(accumulate(pauses))
    signs = signs_of(layout, moves, times_ms) if is_worth_weighing(len(moves), par) else None
    return Clear(signs, len(moves) - par)


def _is_flagged(week: Week, neighbours: int) -> bool:
    """They are new on their first day, and come just after so many others on their network."""
    first, *rest = week
    clears = [each for each in (first and first._replace(neighbours=neighbours), *rest) if each]
    return any(is_suspect(clears[: at + 1]) for at in range(len(clears)))


if __name__ == "__main__":
    main()
