from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.review import advice
from pyramid_engine.review.advice import Advice, Question
from pyramid_engine.solver import tasks
from pyramid_engine.solver.verdicts import Solution, Status
from pyramid_engine.variants import CLASSIC
from tests.support.coaching import play_carelessly
from tests.support.factories import winnable

SEED, LINE = winnable()
LAYOUT = Layout.from_seed(CLASSIC, SEED)


def test_a_known_line_is_recalled_however_its_position_was_reached():
    swapped = (LINE[1], LINE[0])
    found = advice.recall(Question(LAYOUT, swapped, wins=(tuple(LINE),)))
    assert found == Advice(Status.WINNABLE, LINE[2], win=(*swapped, *LINE[2:]))
    assert advice.recall(Question(LAYOUT, ("d",) * 20, wins=(tuple(LINE),))) is None


def test_the_shorter_of_two_known_lines_is_kept_to():
    wins = (tuple(play_carelessly(LAYOUT)), tuple(LINE))
    for order in (wins, wins[::-1]):
        assert len(advice.recall(Question(LAYOUT, (), order)).win) == len(LINE)


def test_a_line_that_does_not_win_is_no_hint():
    assert advice.recall(Question(LAYOUT, (), wins=(tuple(LINE[:-1]),))) is None


def test_what_the_solver_cannot_decide_is_not_called_lost(monkeypatch):
    monkeypatch.setattr(tasks, "solve", lambda *_: Solution(Status.UNKNOWN))
    assert advice.search(Question(LAYOUT, ("d",))) == Advice(Status.UNKNOWN)


def test_the_way_back_passes_over_undecided_positions(monkeypatch):
    moves = (LINE[0], *"d" * 20)
    end = Playthrough.replay(LAYOUT, moves).position

    def decide_only_the_end(position, *_):
        return Solution(Status.UNWINNABLE if position == end else Status.UNKNOWN)

    monkeypatch.setattr(tasks, "solve", decide_only_the_end)
    assert advice.search(Question(LAYOUT, moves, wins=(tuple(LINE),))).undos == 20
    assert advice.search(Question(LAYOUT, moves)).undos is None
