import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from pyramid_engine.layout import Layout
from pyramid_engine.playthrough import Playthrough
from pyramid_engine.records import Record
from pyramid_engine.variants import CLASSIC, DOUBLE, OPEN, SINGLE
from pyramid_site.cli import main
from tests.engine.typed_decks import CASES

LOST, WINNABLE = Layout.from_seed(CLASSIC, "1"), Layout.from_seed(CLASSIC, "3")
LINE = (
    "24 25+26 d d d d d d d d 18+w d d d d d 22+w d 21+w d d d d d 23+w 17 12+w w d d 19+w d d d r "
    "d 13+27 20+w d d 16+w 8+11 7+14 4+w d 9+w 5+15 d d d 2+w d 10+w d d 6+w d d d d d 3+w 1+w 0+w"
).split()
CLASSIC_RULES = "under the rules of Pyramid (classic: 3 passes, stock face down)"


def solve(text, *options):
    return CliRunner().invoke(main, ["solve", *options, "-"], input=text)


def answers(text, *options):
    result = solve(text, "--json", "--budget", "100", *options)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def decks(*layouts):
    return "".join(" ".join(layout.names()) + "\n" for layout in layouts)


def record(layout, moves=()):
    return json.dumps(Record(layout, tuple(moves)).to_json()) + "\n"


def test_each_deck_gets_a_json_line():
    lost, won = answers(decks(LOST, WINNABLE))
    assert (lost["status"], lost["moves"], lost["optimal"]) == ("unwinnable", [], False)
    assert (won["status"], len(won["moves"]), won["optimal"]) == ("winnable", 64, True)
    assert Playthrough.replay(WINNABLE, won["moves"]).position.won


def test_variant_goal_and_budget_are_heeded():
    double = Layout.from_seed(DOUBLE, "1")
    [answer] = answers(decks(double), "--variant", "double", "--goal", "any")
    assert Playthrough.replay(double, answer["moves"]).position.won
    assert not answer["optimal"]
    assert answers(decks(WINNABLE), "--budget", "0")[0]["status"] == "unknown"


def test_records_are_solved_after_their_moves_in_their_own_variant():
    text = record(WINNABLE, [*LINE[:11], "u"]) + record(WINNABLE, LINE)
    text += record(Layout.from_seed(OPEN, "18"))
    assert [len(answer["moves"]) for answer in answers(text)] == [54, 0, 38]


def test_what_deal_prints_can_be_solved_in_any_encoding():
    triangle = CliRunner().invoke(main, ["deal", "--seed", "3"]).stdout
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert len(answers(triangle.encode(encoding))[0]["moves"]) == 64


def test_steps_are_put_in_words():
    verdict, *_, steps = solve(record(WINNABLE, LINE[:-8])).stdout.split("\n\n")
    assert verdict == f"Winnable in 8 moves {CLASSIC_RULES}, and no win is shorter."
    assert steps.splitlines() == [
        "      1-5  Draw 5 cards, leaving Ts on the waste.",
        "        6  Take 3d (row 3, card 1) and Ts (waste).",
        "        7  Take 6c (row 2, card 1) and 7d (waste).",
        "        8  Take Td (row 1, card 1) and 3h (waste).",
    ]
    assert "Redeal, to begin pass 2." in solve(decks(WINNABLE), "--budget", "100").stdout


def test_verdicts_are_put_in_words():
    lines = solve(record(LOST) + record(WINNABLE, LINE)).stdout.splitlines()
    assert [line for line in lines if line.startswith("Deck")] == [
        f"Deck 1: Unwinnable {CLASSIC_RULES}: no way of playing clears the pyramid.",
        "Deck 2: Already won.",
    ]
    assert solve(decks(WINNABLE), "--budget", "0").stdout.startswith("Undecided")


def test_a_lost_deck_is_tried_under_the_open_rules_too():
    text = (CASES / "winnable-only-in-open.txt").read_text()
    for variant in (CLASSIC, SINGLE):
        verdict, advice, *_ = solve(text, "--variant", variant.key).stdout.splitlines()
        assert verdict.startswith(f"Unwinnable under the rules of {variant.name} ({variant.key}")
        assert advice.startswith("With --variant open")
        assert advice.endswith("it is winnable in 50 moves.")
    spent = record(Layout.from_names(CLASSIC, text.split()), (["d"] * 24 + ["r"]) * 2 + ["d"] * 24)
    assert "it is unwinnable too." in solve(spent).stdout
    assert "--variant" not in solve(spent.replace("classic", "open")).stdout


def test_what_was_read_is_shown_with_the_card_that_is_drawn_first():
    text = (CASES / "stock-bottom-first.txt").read_text()
    shown = solve(text, "--budget", "0").stdout
    assert " ".join(text.split()) in " ".join(shown.split())
    assert "drawn from the left: Kh first." in shown
    assert "beginning with the card that is drawn first" in " ".join(solve("", "-h").stdout.split())


def test_an_illegal_record_exits_with_1():
    result = solve(record(WINNABLE) + record(WINNABLE, ["d", "r"]), "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Record 2 is illegal at move 2. A redeal needs an empty stock." in result.stderr


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" ".join(WINNABLE.names()[1:]), [], WINNABLE.names()[0]),
        ("", [], "no cards"),
        ('{"variant": "classic"', [], "not JSON"),
        (b"\xff\x00\xfe", [], "no cards"),
        (decks(WINNABLE), ["--budget", "-1"], "--budget"),
        (decks(WINNABLE), ["--budget", "nan"], "--budget"),
        (decks(WINNABLE), ["--goal", "longest"], "--goal"),
    ],
    ids=["short", "empty", "json", "binary", "negative", "nan", "goal"],
)
def test_what_cannot_be_read_exits_with_2(text, options, cause):
    result = solve(text, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_terminal_shows_progress_and_piped_answers_stay_clean(tmp_path):
    (tmp_path / "decks").write_text(decks(LOST, LOST, LOST))
    terminal, its_far_end = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "pyramid_site", "solve", "--json", tmp_path / "decks"],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=its_far_end,
    ) as process:
        os.close(its_far_end)
        shown = b""
        with suppress(OSError):  # Linux reports the end of a terminal as an error.
            while chunk := os.read(terminal, 4096):
                shown += chunk
        os.close(terminal)
        assert [json.loads(line)["status"] for line in process.stdout] == ["unwinnable"] * 3
    assert b"3/3" in shown
