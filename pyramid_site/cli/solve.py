import json
import math
import time
from collections.abc import Iterator
from typing import BinaryIO

import click

from pyramid_engine.decks import ReadDeck, as_text
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Solution, Status
from pyramid_engine.variants import OPEN, Variant
from pyramid_site.cli.batches import print_each, print_reports
from pyramid_site.cli.narration import counted, steps
from pyramid_site.cli.reading import read_decks, variant_option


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
    decks = read_decks(variant, file)
    if as_json:
        print_each(decks, "Solving", lambda deck: _as_json(deck.position, Goal(goal), budget))
    else:
        print_reports(decks, "Solving", lambda deck: _report(deck, Goal(goal), budget))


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
        yield from steps(position, solution.moves)


def _verdict(solution: Solution, goal: Goal, variant: Variant) -> str:
    rules = f"under the rules of {_rules(variant)}"
    if solution.status is Status.UNWINNABLE:
        return f"Unwinnable {rules}: no way of playing clears the pyramid."
    if solution.status is Status.UNKNOWN:
        return f"Undecided {rules}: time or memory ran out. A larger --budget may settle it."
    if not solution.moves:
        return "Already won."
    length = f"Winnable in {counted(len(solution.moves), 'move')} {rules}"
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
        yield f"{rules} it is winnable in {counted(len(solution.moves), 'move')}."
    elif solution.status is Status.UNWINNABLE:
        yield f"{rules} it is unwinnable too."
    else:
        yield f"{rules} it may be winnable: the budget did not settle that."
