import json
import math
import sys
import time
from collections.abc import Iterator
from itertools import groupby
from typing import BinaryIO

import click

from pyramid_engine.decks import ReadDeck, as_text, read_any
from pyramid_engine.layout import Layout
from pyramid_engine.moves import Action, Move, Pile, Place, Take, parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.records import IllegalRecordError
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Solution, Status
from pyramid_engine.variants import OPEN, VARIANTS, Variant
from pyramid_site.cli.reading import read_text, reporting_unreadable, variant_option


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

    A deck lists the pyramid from its apex, row by row, and then the stock, beginning
    with the card that is drawn first. For the rules of Microsoft Solitaire
    Collection, where the top of the stock is in play, give --variant open.

    A record names its own variant, and is solved from the position after its moves.
    Exits with 1, before solving any, if a record is illegal.
    """
    if math.isnan(budget):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="'--budget'")
    with reporting_unreadable():
        try:
            decks = read_any(VARIANTS[variant], read_text(file))
        except IllegalRecordError as error:
            raise click.ClickException(str(error)) from error
    for number, deck in enumerate(_with_progress(decks), start=1):
        if as_json:
            report = _as_json(deck.position, Goal(goal), budget)
        else:
            heading = f"Deck {number}: " if len(decks) > 1 else ""
            gap = "\n" if number > 1 else ""
            report = gap + heading + "\n".join(_report(deck, Goal(goal), budget))
        # Not click.echo, which would write past the progress bar's hold on standard output.
        print(report, flush=True)


def _with_progress(decks: list[ReadDeck]) -> Iterator[ReadDeck]:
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
        yield from progress.track(decks, description="Solving")


def _as_json(position: Position, goal: Goal, budget_s: float) -> str:
    solution, layout = tasks.solve(position, goal, budget_s), position.layout
    verdict = {"status": solution.status, "moves": solution.moves, "optimal": solution.optimal}
    read = {"variant": layout.variant.key, "pyramid": layout.rows(), "stock": layout.stock()}
    return json.dumps(verdict | read)


def _report(deck: ReadDeck, goal: Goal, budget_s: float) -> Iterator[str]:
    position, layout = deck.position, deck.position.layout
    tasks.solve(position, goal, 0)  # Compiles the search, which is no part of the budget.
    deadline = time.monotonic() + budget_s
    solution = tasks.solve(position, goal, budget_s)
    yield _verdict(solution, goal, layout.variant)
    if solution.status is Status.UNWINNABLE:
        yield from _under_open_rules(deck, goal, max(deadline - time.monotonic(), 0))
    yield f"\n{as_text(layout)}\nThe stock is drawn from the left: {layout.stock()[0]} first."
    if solution.moves:
        yield ""
        yield from _steps(position, solution)


def _verdict(solution: Solution, goal: Goal, variant: Variant) -> str:
    rules = f"under the rules of {_rules(variant)}"
    if solution.status is Status.UNWINNABLE:
        return f"Unwinnable {rules}: no way of playing clears the pyramid."
    if solution.status is Status.UNKNOWN:
        return f"Undecided {rules}: time or memory ran out. A larger --budget may settle it."
    if not solution.moves:
        return "Already won."
    length = f"Winnable in {_counted(len(solution.moves), 'move')} {rules}"
    if solution.optimal:
        return f"{length}, and no win is shorter."
    return f"{length}." if goal is Goal.ANY else f"{length}, the best found within the budget."


def _rules(variant: Variant) -> str:
    passes = "1 pass" if variant.passes == 1 else f"{variant.passes} passes"
    stock = "top of the stock in play" if variant.open_stock else "stock face down"
    return f"{variant.name} ({variant.key}: {passes}, {stock})"


def _under_open_rules(deck: ReadDeck, goal: Goal, budget_s: float) -> Iterator[str]:
    """Decks that are published as winnable are mostly meant for these rules."""
    layout = deck.position.layout
    if layout.variant is OPEN or layout.variant.deck_size != OPEN.deck_size:
        return
    position = Playthrough.replay(Layout(OPEN, layout.deck), deck.moves).position
    solution = tasks.solve(position, goal, budget_s)
    rules = "With --variant open, the rules of Microsoft Solitaire Collection,"
    if solution.status is Status.WINNABLE:
        yield f"{rules} it is winnable in {_counted(len(solution.moves), 'move')}."
    elif solution.status is Status.UNWINNABLE:
        yield f"{rules} it is unwinnable too."
    else:
        yield f"{rules} it may be winnable: the budget did not settle that."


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
