import json

import pytest
from click.testing import CliRunner

from pyramid_engine.layout import Layout, seed_sha256
from pyramid_engine.variants import CLASSIC
from pyramid_site.cli import main
from tests.support.factories import winnable

SEED, LINE = winnable()
DECK = Layout.from_seed(CLASSIC, SEED).names()


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)


def record(**changes):
    return json.dumps({"variant": "classic", "deck": DECK, "moves": [], "note": "mine"} | changes)


def test_deal_prints_a_triangle_and_a_stock():
    lines = run("deal", "--variant", "classic", "--seed", SEED).stdout.splitlines()
    assert [len(line.split()) for line in lines] == [1, 2, 3, 4, 5, 6, 7, 0, 25]
    assert " ".join(lines).replace("Stock:", "").split() == DECK


def test_deal_prints_a_record_that_verify_reads():
    printed = run("deal", "--variant", "double", "--seed", SEED, "--json").stdout
    assert len(json.loads(printed)["deck"]) == 104
    assert json.loads(run("verify", "--json", "-", stdin=printed).stdout)["legal"]


def test_deal_checks_a_published_hash():
    assert run("deal", "--seed", SEED, "--sha256", seed_sha256(SEED)).exit_code == 0
    assert run("deal", "--seed", SEED, "--sha256", seed_sha256("other")).exit_code == 1


def test_verify_answers_for_each_record():
    records = [record(moves=LINE), record(moves=["d", "u"]), record(moves=["d", "0"])]
    result = run("verify", "--json", "-", stdin="\r\n\r\n".join(records))
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"legal": True, "won": True, "move_count": len(LINE), "legal_moves": []},
        {
            "legal": True,
            "won": False,
            "move_count": 1,
            "legal_moves": ["24", "21+27", "25+26", "d"],
        },
        {"legal": False, "at": 1, "error": "There is no free card at 0."},
    ]
    assert result.exit_code == 1


def test_verify_reads_an_indented_record_and_answers_in_words():
    result = run("verify", "-", stdin=json.dumps(json.loads(record(moves=LINE)), indent=2))
    assert result.stdout == f"Record 1: legal, and won in {len(LINE)} moves.\n"


def test_verify_reads_records_as_data_tools_write_them():
    text = f"[{record(format=1.0, moves=['d'], times_ms=[120.0])}, {record()}]"
    verdicts = run("verify", "--json", "-", stdin=text).stdout.splitlines()
    assert [json.loads(verdict)["move_count"] for verdict in verdicts] == [1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no record"),
        (record() + "\n{", "Line 2 is not JSON"),
        ("[" * 100_000, "too deep"),
        ("7", "JSON object"),
        (record(format=2), "Format 2 is unknown"),
        (record(variant="spider"), "not a variant"),
        (record(deck=DECK[1:]), f"Missing: {DECK[0]}"),
        (record(deck=[DECK[1], *DECK[1:]]), f"Too many: {DECK[1]}"),
        (record(deck=["1x", *DECK[1:]]), "'1x' is not a card"),
        (record(moves="d d"), "list of strings"),
        (record(times_ms=[1]), "1 times for 0 moves"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_records_exit_with_2_and_the_cause(text, cause):
    result = run("verify", "--json", "-", stdin=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [("deal", "--seed", "no good"), ("deal", "--variant", "x", "--seed", "1"), ("verify", "gone")],
)
def test_unreadable_options_exit_with_2(arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Error" in result.stderr
