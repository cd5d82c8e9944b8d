"""The browser's copy of the rules, against the engine's reference data."""

import json
from pathlib import Path

from pyramid_engine.layout import Layout
from pyramid_engine.variants import VARIANTS

DATA = Path(__file__).parent.parent / "data"

REPLAY = """async (games) => {
  const { Playthrough } = await import("/static/games/rules.js");
  const tree = (position, depth) => depth === 0 ? 1 :
    position.legalMoves().reduce((sum, move) => sum + tree(position.after(move), depth - 1), 0);
  return games.map(({ variant, deck, moves, perft_6 }) => {
    const playthrough = new Playthrough(variant, deck);
    const perft = perft_6 && tree(playthrough.position, 6);
    const legal = [], accepted = [];
    for (const move of moves) {
      legal.push(playthrough.position.legalMoves().join(" "));
      accepted.push(playthrough.play(move));
    }
    const { position, moveCount } = playthrough;
    return { legal, accepted, perft, won: position.won, moveCount };
  });
}"""


def reference(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def replay(page, games):
    page.goto("/deal/classic/1/")
    return page.evaluate(REPLAY, games)


def test_every_step_of_the_reference_games_agrees(page):
    games = reference("games.jsonl")
    assert {game["variant"] for game in games} == set(VARIANTS)
    for game, found in zip(games, replay(page, games), strict=True):
        assert found == {
            "legal": game["legal_before"],
            "accepted": [True] * len(game["moves"]),
            "perft": game["perft_6"],
            "won": game["won"],
            "moveCount": game["move_count"],
        }


def test_every_reference_line_wins(page):
    games = [
        {
            "variant": deal["variant"],
            "deck": Layout.from_seed(VARIANTS[deal["variant"]], deal["seed"]).names(),
            "moves": deal["line"].split(),
        }
        for deal in reference("deals.jsonl")
        if deal["line"]
    ]
    assert [found["won"] for found in replay(page, games)] == [True] * len(games)


def test_illegal_moves_are_refused_and_cost_nothing(page):
    deck = Layout.from_seed(VARIANTS["classic"], "1").names()
    illegal = ["u", "r", "w", "s", "4", "21", "21+22", "23+23", "0+10", "99", "nonsense"]
    moves = [*illegal, "x", "27+23", "x", "u"]
    [found] = replay(page, [{"variant": "classic", "deck": deck, "moves": moves}])
    assert found["accepted"] == [False] * len(illegal) + [True, True, True, False]
    assert found["moveCount"] == 1
