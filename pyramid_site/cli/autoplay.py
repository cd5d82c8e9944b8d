import json
from collections.abc import Iterator
from typing import BinaryIO

import click

from pyramid_engine.blind import autoplay as games
from pyramid_engine.blind.levels import Level
from pyramid_engine.decks import as_text
from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_site.cli.batches import print_each, print_reports
from pyramid_site.cli.narration import counted, steps
from pyramid_site.cli.reading import read_decks, variant_option


@click.command()
@variant_option
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level]),
    default=Level.EXPERT.value,
    show_default=True,
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each deck.")
@click.argument("file", type=click.File("rb"))
def autoplay(variant: str, level: str, as_json: bool, file: BinaryIO) -> None:
    """Play the decks or records in FILE ('-' for standard input) without seeing the stock.

    Each is played once from the deal, with no undo. A record names its own variant,
    and its moves are not played. Exits with 1, before playing any, if a record is illegal.
    """
    decks, player = read_decks(variant, file), Level(level)
    if as_json:
        print_each(decks, "Playing", lambda deck: _as_json(deck.position.layout, player))
    else:
        print_reports(decks, "Playing", lambda deck: _report(deck.position.layout, player))


def _as_json(layout: Layout, level: Level) -> str:
    played = games.autoplay(layout, level)
    return json.dumps({"won": played.won, "moves": played.moves})


def _report(layout: Layout, level: Level) -> Iterator[str]:
    played = games.autoplay(layout, level)
    moves = counted(len(played.moves), "move")
    if played.won:
        yield f"The {level} player cleared it in {moves}."
    else:
        left = Playthrough.replay(layout, played.moves).position.pyramid.bit_count()
        yield f"The {level} player was stuck after {moves}, with {counted(left, 'card')} left."
    yield f"\n{as_text(layout)}\n"
    yield from steps(Position.dealt(layout), played.moves)
