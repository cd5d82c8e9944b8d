"""The players who cannot see the stock."""

import json
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from pyramid_engine.blind.autoplay import autoplay, choose, play_further
from pyramid_engine.blind.levels import Level
from pyramid_engine.blind.view import View
from pyramid_engine.counting import find_shortage
from pyramid_engine.decks import as_text
from pyramid_engine.layout import Layout
from pyramid_engine.moves import Take, parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.solver import tasks
from pyramid_engine.solver.estimates import Estimator
from pyramid_engine.solver.nodes import NEVER
from pyramid_engine.solver.verdicts import Goal
from pyramid_engine.variants import CLASSIC, DOUBLE, OPEN, SINGLE, VARIANTS
from pyramid_site.cli import main
from tests.support.factories import winnable


def stages(layout, moves):
    """The game before each move, and after the last."""
    game = Playthrough(layout)
    for move in moves:
        yield game
        game.play(parse_move(move))
    yield game


def opening(layout, level, seen):
    """The moves that a level chooses while it has seen no more than so many cards."""
    game = Playthrough(layout)
    while game.seen <= seen and game.position.legal_moves():
        for move in choose(View.of(game.position, game.seen), level):
            game.play(move)
    return game.log


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@settings(max_examples=3)
@given(seed=st.integers(1, 10**9), turned=st.integers(1, 12))
def test_changing_the_unseen_cards_changes_no_choice(variant, level, seed, turned):
    layout = Layout.from_seed(variant, str(seed))
    seen = variant.pyramid_size + (turned if variant is not DOUBLE else 1 + turned // 4)
    unseen = Random(seed).sample(layout.deck[seen:], variant.deck_size - seen)
    other = Layout(variant, (*layout.deck[:seen], *unseen))
    assert other != layout
    chosen = opening(layout, level, seen)
    assert chosen
    assert opening(other, level, seen) == chosen


def test_a_view_holds_no_unseen_card():
    layout = Layout.from_seed(OPEN, "5")
    game = Playthrough.replay(layout, ["d", "d", "u"])
    view = View.of(game.position, game.seen)
    assert view.seen == layout.deck[:31]
    assert sorted(view.unseen) == sorted(layout.deck[31:])
    assert view.imagined.layout.deck[31:] != layout.deck[31:]


@pytest.mark.parametrize("level", Level)
def test_a_game_is_legal_has_no_undo_and_is_the_same_in_pieces(level):
    layout = Layout.from_seed(CLASSIC, "3")
    whole = autoplay(layout, level)
    game = Playthrough.replay(layout, whole.moves)
    assert (game.position.won, game.position.legal_moves()) == (whole.won, [])
    assert game.move_count == len(whole.moves)
    pieces = [play_further(layout, level, (), 0)]
    while not pieces[-1].is_over:
        pieces.append(play_further(layout, level, pieces[-1].moves, 0))
    assert len(pieces) > 20
    assert pieces[-1] == whole


def test_the_levels_clear_more_in_their_order():
    layouts = [Layout.from_seed(CLASSIC, winnable(index=index)[0]) for index in range(16)]
    novice, careful, expert = (
        sum(autoplay(each, level).won for each in layouts) for level in Level
    )
    assert novice < careful < expert
    assert expert >= 14


def test_the_careful_player_never_spends_a_partner_that_counting_needs():
    spent = dict.fromkeys((Level.NOVICE, Level.CAREFUL), 0)
    for level in spent:
        for seed in range(30):
            layout = Layout.from_seed(CLASSIC, str(seed))
            last = Playthrough.replay(layout, autoplay(layout, level).moves).position
            spent[level] += bool(find_shortage(last) and not find_shortage(Position.dealt(layout)))
    assert spent[Level.CAREFUL] == 0 < spent[Level.NOVICE]


@pytest.mark.parametrize("variant", [CLASSIC, SINGLE, OPEN], ids=lambda variant: variant.key)
def test_wide_estimates_are_the_solvers_own_figures(variant):
    seed, line = winnable(variant.key, 1)
    layout = Layout.from_seed(variant, seed)
    compared = 0
    for game in stages(layout, line[:-1]):
        position = game.position
        if position.pyramid.bit_count() > 14:
            continue
        followers = [position.play(move) for move in position.legal_moves()]
        talon = np.array([[layout.deck[at].value for at in position.talon]])
        guessed = Estimator(position, 4096).moves_needed(talon, followers)[0].tolist()
        solved = [tasks.solve(each, Goal.SHORTEST, 60) for each in followers]
        assert guessed == [len(s.moves) if s.status == "winnable" else NEVER for s in solved]
        compared += len(followers)
    assert compared > 15


def test_a_dead_end_is_known_once_the_stock_is_and_no_sooner():
    ends = 0
    for seed in range(12):
        layout = Layout.from_seed(CLASSIC, str(seed))
        played = autoplay(layout, Level.NOVICE)
        for number, game in enumerate(stages(layout, played.moves)):
            takes_more = any(isinstance(parse_move(m), Take) for m in played.moves[number:])
            expected = not played.won and not takes_more and game.seen == len(layout.deck)
            assert View.of(game.position, game.seen).is_dead_end == expected
            ends += expected
    assert ends > 50


def test_the_command_plays_decks_and_records_from_the_deal():
    layouts = [Layout.from_seed(OPEN, seed) for seed in "12"]
    decks = "\n\n".join(map(as_text, layouts))
    records = "\n".join(
        json.dumps({"variant": "open", "deck": each.names(), "moves": ["d"]}) for each in layouts
    )
    games = [autoplay(each, Level.CAREFUL) for each in layouts]
    for options, text in (["--variant", "open"], decks), ([], records):
        command = ["autoplay", "--level", "careful", "--json", *options, "-"]
        lines = CliRunner().invoke(main, command, text).output.splitlines()
        assert list(map(json.loads, lines)) == [{"won": g.won, "moves": [*g.moves]} for g in games]


def test_the_command_is_the_expert_unless_told_and_says_what_it_played():
    layout = Layout.from_seed(CLASSIC, "3")
    said = CliRunner().invoke(main, ["autoplay", "-"], as_text(layout)).output
    count = len(autoplay(layout, Level.EXPERT).moves)
    assert said.startswith(f"The expert player cleared it in {count} moves.")
    assert "1  Take Ks (row 7, card 4)." in said


@pytest.mark.parametrize(
    ("options", "text", "status", "cause"),
    [
        ([], "As 2d", 2, "52"),
        (["--level", "master"], "", 2, "master"),
        (
            [],
            json.dumps(
                {
                    "variant": "classic",
                    "deck": Layout.from_seed(CLASSIC, "3").names(),
                    "moves": ["r"],
                }
            ),
            1,
            "illegal at move 1",
        ),
    ],
    ids=["deck", "level", "record"],
)
def test_the_command_refuses_what_it_cannot_play(options, text, status, cause):
    result = CliRunner().invoke(main, ["autoplay", *options, "-"], text)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr
