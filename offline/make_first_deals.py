"""Writes `first_deals.jsonl` afresh: `python -m offline.make_first_deals`."""

import json
import secrets
from pathlib import Path

from pyramid_engine.layout import Layout
from pyramid_engine.solver import tasks
from pyramid_engine.variants import VARIANTS, Variant

DEALS_A_VARIANT = 40
_PAR_BUDGET_S = 3.0


def fresh_deal(variant: Variant) -> dict[str, object]:
    """The fields of a `ReserveDeal`."""
    found = None
    while found is None:
        found = tasks.find_deal(variant, [secrets.token_hex(16)], None, _PAR_BUDGET_S)
    seed, assessment = found
    return {
        "variant": variant.key,
        "cards": " ".join(Layout.from_seed(variant, seed).names()),
        "line": " ".join(assessment.solution.moves),
        "optimal": assessment.solution.optimal,
        "difficulty": assessment.difficulty,
    }


if __name__ == "__main__":
    deals = [fresh_deal(each) for _ in range(DEALS_A_VARIANT) for each in VARIANTS.values()]
    text = "".join(f"{json.dumps(deal)}\n" for deal in deals)
    Path(__file__).with_name("first_deals.jsonl").write_text(text, "utf-8")
