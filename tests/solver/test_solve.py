import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import pyramid_engine
from pyramid_engine.errors import IllegalMoveError
from pyramid_engine.layout import Layout
from pyramid_engine.moves import parse_move
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.position import Position
from pyramid_engine.solver import lines, search, sweep, tasks
from pyramid_engine.solver.shapes import shapes_of
from pyramid_engine.solver.verdicts import Goal, Solution, Status
from pyramid_engine.variants import CLASSIC, DOUBLE, OPEN, SINGLE, VARIANTS

DEALS = Path(__file__).parents[1] / "data" / "deals.jsonl"
AMPLE_S = 100


def reference_deals(variant):
    for deal in map(json.loads, DEALS.read_text().splitlines()):
        if deal["variant"] == variant.key:
            yield Layout.from_seed(variant, deal["seed"]), deal["status"], deal["line"].split()


def dealt(variant, seed):
    return Position.dealt(Layout.from_seed(variant, seed))


def wins(layout, moves):
    return Playthrough.replay(layout, moves).position.won


def test_play_leaves_a_catalan_number_of_shapes():
    assert [len(shapes_of(variant).masks) for variant in (CLASSIC, DOUBLE)] == [1430, 16796]


@pytest.mark.parametrize("variant", [CLASSIC, SINGLE, OPEN], ids=lambda variant: variant.key)
def test_reference_deals_have_the_same_verdict_and_par(variant):
    for layout, status, line in reference_deals(variant):
        solution = tasks.solve(Position.dealt(layout), Goal.SHORTEST, AMPLE_S)
        assert (solution.status, len(solution.moves)) == (status, len(line))
        assert solution.optimal == wins(layout, solution.moves) == (status == "winnable")


@pytest.mark.parametrize("variant", [CLASSIC, OPEN], ids=lambda variant: variant.key)
def test_each_move_of_a_shortest_line_leaves_one_fewer(variant):
    won = [(layout, line) for layout, _, line in reference_deals(variant) if line]
    for layout, line in won[:4]:
        for played in range(len(line) + 1):
            position = Playthrough.replay(layout, line[:played]).position
            solution = tasks.solve(position, Goal.SHORTEST, AMPLE_S)
            assert (len(solution.moves), solution.optimal) == (len(line) - played, True)


def test_every_winnable_double_reference_deal_is_won():
    for layout, status, _ in reference_deals(DOUBLE):
        if status == "winnable":
            solution = tasks.solve(Position.dealt(layout), Goal.ANY, AMPLE_S)
            assert wins(layout, solution.moves)
            assert not solution.optimal


def test_double_lines_are_short_but_not_called_optimal_when_memory_runs_out(monkeypatch):
    monkeypatch.setattr(sweep, "MOST_KEPT", 20_000)
    ours = theirs = 0
    for layout, _, line in itertools.islice(reference_deals(DOUBLE), 10):
        solution = tasks.solve(Position.dealt(layout), Goal.SHORTEST, AMPLE_S)
        assert wins(layout, solution.moves)
        assert not solution.optimal
        ours, theirs = ours + len(solution.moves), theirs + len(line)
    assert ours <= theirs


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_following_the_first_move_of_each_answer_wins(variant):
    position = next(Position.dealt(layout) for layout, _, line in reference_deals(variant) if line)
    while not position.won:
        position = position.play(parse_move(tasks.solve(position, Goal.ANY, AMPLE_S).moves[0]))
    assert tasks.solve(position, Goal.ANY, AMPLE_S) == Solution(Status.WINNABLE, (), optimal=True)


def test_wherever_time_runs_out_nothing_false_is_claimed(monkeypatch):
    tasks.warm_up()
    clock = SimpleNamespace(monotonic=itertools.count().__next__)
    monkeypatch.setattr(search, "time", clock)
    monkeypatch.setattr(sweep, "time", clock)
    outcomes = set()
    for ticks in [*range(0, 300, 3), 10**9]:
        solution = tasks.solve(dealt(CLASSIC, "3"), Goal.SHORTEST, ticks)
        assert not solution.optimal or len(solution.moves) == 64
        outcomes.add((solution.status, solution.optimal))
    assert outcomes == {(Status.UNKNOWN, False), (Status.WINNABLE, False), (Status.WINNABLE, True)}


def test_a_layer_that_overflows_proves_nothing(monkeypatch):
    monkeypatch.setattr(sweep, "MOST_CHILDREN", 256)
    solution = tasks.solve(dealt(CLASSIC, "3"), Goal.SHORTEST, AMPLE_S)
    assert solution.status is not Status.UNWINNABLE
    assert not solution.optimal


def test_a_false_line_does_not_get_past_the_engine():
    position = dealt(CLASSIC, "3")
    with pytest.raises(RuntimeError, match="does not clear"):
        lines.play_out(position, [], [])
    with pytest.raises(IllegalMoveError):
        lines.play_out(position, [lines.Step((0, 1), 1)], [])


def run_python(code, **options):
    return subprocess.check_output([sys.executable, "-c", code], text=True, **options).strip()


def test_nothing_is_left_to_compile_within_a_budget():
    code = """
from pyramid_engine.layout import Layout
from pyramid_engine.solver import tasks
from pyramid_engine.variants import VARIANTS
import gc, numba

def compiled():
    kernels = [each for each in gc.get_objects() if type(each) is numba.core.registry.CPUDispatcher]
    return sum(len(kernel.signatures) for kernel in kernels)

tasks.warm_up()
before = compiled()
for variant in VARIANTS.values():
    tasks.assess(Layout.from_seed(variant, "3"), 0.2)
print(before > 0, compiled() - before)
"""
    assert run_python(code, cwd=Path(pyramid_engine.__file__).parents[1]) == "True 0"


def test_kernels_run_where_no_cache_can_be_written(tmp_path):
    package = Path(pyramid_engine.__file__).parent
    copy = tmp_path / package.name
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in a folder's place stops root too, as permissions would not.
    blocked = copy / "solver" / "__pycache__"
    blocked.touch()
    code = """
from pyramid_engine.layout import Layout
from pyramid_engine.solver.playouts import count_wins
from pyramid_engine.variants import CLASSIC
print(count_wins(Layout.from_seed(CLASSIC, "3"), 1000))
"""
    environment = os.environ | dict.fromkeys(
        ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked)
    )
    assert run_python(code, cwd=tmp_path, env=environment) == "801"
    assert not list(tmp_path.rglob("*.nbi"))
