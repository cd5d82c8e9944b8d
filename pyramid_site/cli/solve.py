import json
import math
import re
import sys
from collections.abc import Iterator
from itertools import groupby
from typing import BinaryIO

import click

from pyramid_engine.decktext import read_decks
from pyramid_engine.moves import Action, Move, Pile, Place, Take, parse_move
from pyramid_engine.position import Position
from pyramid_engine.records import IllegalRecordError, read_records
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Solution, Status
from pyramid_engine.variants import VARIANTS, Variant
from pyramid_site.cli.reading import read_text, reporting_unreadable, variant_option

_JSON_OPENING = re.compile(r"[\s\[]*\{")


@click.command()
@variant_option
@click.option(
    "--goal",
    type=click.Choice([goal.value for goal in Goal]),
    default=Goal.SHORTEST.value,
    show_default=True,
    help="Look for the shortest win, or stop at the first.",
)
@click.option(
    "--budget",
    type=click.FloatRange(min=0),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="The longest to spend on each deck.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each deck.")
@click.argument("file", type=click.File("rb"))
def solve(variant: str, goal: str, budget: float, as_json: bool, file: BinaryIO) -> None:
    """Solve the decks or records in FILE ('-' for standard input).

    A record names its own variant, and is solved from the position after its moves.
    Exits with 1, before solving any, if a record is illegal.
    """
    if math.isnan(budget):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="'--budget'")
    with reporting_unreadable():
        positions = _read_positions(VARIANTS[variant], read_text(file))
    for number, position in enumerate(_with_progress(positions), start=1):
        solution = tasks.solve(position, Goal(goal), budget)
        if as_json:
            report = _as_json(solution)
        else:
            heading = f"Deck {number}: " if len(positions) > 1 else ""
            steps = _steps(position, solution)
            report = "\n".join([heading + _verdict(solution, Goal(goal)), *steps])
        # Not click.echo, which would write past the progress bar's hold on standard output.
        print(report, flush=True)


def _read_positions(variant: Variant, text: str) -> list[Position]:
    if not _JSON_OPENING.match(text):
        return [Position.dealt(layout) for layout in read_decks(variant, text)]
    positions = []
    for number, record in enumerate(read_records(text), start=1):
        try:
            positions.append(record.replay().position)
        except IllegalRecordError as error:
            raise click.ClickException(
                f"Record {number} is illegal at move {error.at + 1}. {error}"
            ) from error
    return positions


def _with_progress(positions: list[Position]) -> Iterator[Position]:
    if len(positions) == 1 or not sys.stderr.isatty():
        yield from positions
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
        yield from progress.track(positions, description="Solving")


def _as_json(solution: Solution) -> str:
    return json.dumps(
        {"status": solution.status, "moves": solution.moves, "optimal": solution.optimal}
    )


def _verdict(solution: Solution, goal: Goal) -> str:
    if solution.status is Status.UNWINNABLE:
        return "Unwinnable: no way of playing clears the pyramid."
    if solution.status is Status.UNKNOWN:
        return "Undecided: time or memory ran out. A larger --budget may settle it."
    if not solution.moves:
        return "Already won."
    length = f"Winnable in {_counted(len(solution.moves), 'move')}"
    if solution.optimal:
        return f"{length}, and no win is shorter."
    return f"{length}." if goal is Goal.ANY else f"{length}, the best found within the budget."


def _steps(position: Position, solution: Solution) -> Iterator[str]:
    """A line for each move, numbered as the table counts them. A run of draws is one line."""
    played = 0
    for move, run in groupby(map(parse_move, solution.moves)):
        repeats = len(list(run))
        for count in [repeats] if move is Action.DRAW else [1] * repeats:
            before = position
            for _ in range(count):
                position = position.play(move)
            numbers = f"{played + 1}-{played + count}" if count > 1 else str(played + 1)
            played += count
            yield f"{numbers:>9}  {_in_words(move, before, position)}"


def _in_words(move: Move, before: Position, after: Position) -> str:
    if isinstance(move, Take):
        cards = before.free_cards()
        named = (f"{cards[place]} ({_whereabouts(before, place)})" for place in move.places)
        return f"Take {' and '.join(named)}."
    if move is Action.REDEAL:
        return f"Redeal, to begin pass {after.pass_number}."
    drawn = _counted(after.drawn - before.drawn, "card")
    return f"Draw {drawn}, leaving {after.free_cards()[Pile.WASTE]} on the waste."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _whereabouts(position: Position, place: Place) -> str:
    if isinstance(place, Pile):
        return place.name.lower()
    variant = position.layout.variant
    row = next(row for row in range(variant.rows) if place in variant.row_places(row))
    return f"row {row + 1}, card {variant.row_places(row).index(place) + 1}"
