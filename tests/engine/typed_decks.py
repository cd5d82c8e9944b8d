"""Decks as people type them."""

from pathlib import Path

from pyramid_engine.variants import CLASSIC

CASES = Path(__file__).parents[1] / "data" / "decks"
SUITS = {"c": "cC♣♧", "d": "dD♦♢", "h": "hH♥♡❤", "s": "sS♠♤"}
SEPARATORS = ["", " ", ",", ", ", ";", "\t", "\n", "-", "|", "/", ":", '","', "\u00a0", "_", "、"]
TITLES = ["", "Deal 42", "As played on the 4th", "# Ah well", "Open-Stock Pyramid", "2026-03-01"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def rows_of(names, variant=CLASSIC):
    return [" ".join(names[at] for at in variant.row_places(row)) for row in range(variant.rows)]


def triangle(names):
    return "\n".join([*rows_of(names), f"Stock: {' '.join(names[28:])}"])


def type_card(name, rng):
    rank = rng.choice(["T", "t", "10"] if name[0] == "T" else [name[0], name[0].lower()])
    suit = rng.choice(SUITS[name[1]])
    return rank + suit + ("" if suit.isascii() else rng.choice(["", "\ufe0f", "\ufe0e"]))


def type_deck(layout, rng):
    variant, separator = layout.variant, rng.choice(SEPARATORS)
    cards = [type_card(name, rng) for name in layout.names()]
    rows = [cards[: variant.pyramid_size]]
    if rng.random() < 0.5:
        rows = [[cards[at] for at in variant.row_places(row)] for row in range(variant.rows)]
    label = rng.choice(["", "Stock: ", "STOCK\n", "stock (24 cards):", "\n\n", "Talon:\t"])
    lines = [rng.choice(TITLES), *(" " * rng.randrange(9) + separator.join(row) for row in rows)]
    stock = label + separator.join(cards[variant.pyramid_size :])
    return "\n".join(lines) + rng.choice(["\n", " "]) + stock
