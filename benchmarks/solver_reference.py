"""Solve the reference deals, and compare verdicts and lengths. `double` gets one second a deal."""

import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

import click

from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Goal, Status
from pyramid_engine.variants import DOUBLE, VARIANTS, Variant

DEALS = Path(__file__).parents[1] / "tests" / "data" / "deals.jsonl"


@click.command(help=__doc__)
def main() -> None:
    deals = [json.loads(line) for line in DEALS.read_text().splitlines()]
    tasks.warm_up()
    met = [
        compare(variant, [deal for deal in deals if deal["variant"] == variant.key])
        for variant in VARIANTS.values()
    ]
    raise SystemExit(not all(met))


def compare(variant: Variant, deals: list[dict[str, Any]]) -> bool:
    tally: Counter[str] = Counter()
    slowest = 0.0
    for deal in deals:
        position = Position.dealt(Layout.from_seed(variant, deal["seed"]))
        started = time.perf_counter()
        solution = tasks.solve(position, Goal.SHORTEST, 1 if variant is DOUBLE else 60)
        slowest = max(slowest, time.perf_counter() - started)
        if deal["status"] == Status.UNKNOWN:
            click.echo(f"{variant.key} {deal['seed']}, undecided there, is {solution.status} here")
            continue
        ours, theirs = len(solution.moves), len(deal["line"].split())
        same_par = not deal["optimal"] or (solution.optimal and ours == theirs)
        tally.update(
            decided=1,
            equal=int(solution.status == deal["status"] and same_par),
            proved=int(solution.optimal),
            longer=int(ours > theirs),
            ours=ours,
            theirs=theirs,
        )
    click.echo(
        f"{variant.key}: {tally['equal']} of {tally['decided']} equal; "
        f"{tally['ours']} moves against {tally['theirs']}, {tally['longer']} lines longer, "
        f"{tally['proved']} proved shortest; slowest {slowest:.2f} s"
    )
    return tally["equal"] == tally["decided"] and tally["ours"] <= tally["theirs"]


if __name__ == "__main__":
    main()
