import json
from pathlib import Path

import pytest

from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.records import Record
from pyramid_engine.variants import VARIANTS

DATA = Path(__file__).parent.parent / "data"
GAMES = [json.loads(line) for line in (DATA / "games.jsonl").read_text().splitlines()]
DEALS = [json.loads(line) for line in (DATA / "deals.jsonl").read_text().splitlines()]

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda g: f"{g['variant']}-{g['seed']}")


@each_game
def test_the_seed_gives_the_reference_deck(game):
    assert Layout.from_seed(VARIANTS[game["variant"]], game["seed"]).names() == game["deck"]


@each_game
def test_every_step_agrees(game):
    playthrough = Playthrough(Record.from_json(game).layout)
    for move, legal in zip(game["moves"], game["legal_before"], strict=True):
        assert [str(each) for each in playthrough.position.legal_moves()] == legal.split()
        playthrough.play(parse_move(move))
    assert playthrough.position.won == game["won"]
    assert playthrough.move_count == game["move_count"]


def count_sequences(position, depth):
    if depth == 0:
        return 1
    return sum(count_sequences(position.play(move), depth - 1) for move in position.legal_moves())


@each_game
def test_the_move_tree_has_the_reference_size(game):
    assert count_sequences(Position.dealt(Record.from_json(game).layout), 6) == game["perft_6"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_reference_line_wins(variant):
    deals = [deal for deal in DEALS if deal["variant"] == variant and deal["line"]]
    assert deals
    for deal in deals:
        layout = Layout.from_seed(VARIANTS[variant], deal["seed"])
        assert Playthrough.replay(layout, deal["line"].split()).position.won
