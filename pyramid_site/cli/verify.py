import json
from typing import Any, BinaryIO

import click

from pyramid_engine.records import IllegalRecordError, Record, read_records
from pyramid_site.cli.reading import read_text, reporting_unreadable


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each record.")
@click.argument("file", type=click.File("rb"))
def verify(as_json: bool, file: BinaryIO) -> None:
    """Replay the records in FILE ('-' for standard input). Exits with 1 if one is illegal."""
    with reporting_unreadable():
        records = read_records(read_text(file))
    all_legal = True
    for number, record in enumerate(records, start=1):
        verdict = _verdict(record)
        all_legal &= verdict["legal"]
        click.echo(json.dumps(verdict) if as_json else f"Record {number}: {_in_words(verdict)}")
    if not all_legal:
        raise SystemExit(1)


def _verdict(record: Record) -> dict[str, Any]:
    try:
        playthrough = record.replay()
    except IllegalRecordError as error:
        return {"legal": False, "at": error.at, "error": str(error)}
    return {
        "legal": True,
        "won": playthrough.position.won,
        "move_count": playthrough.move_count,
        "legal_moves": [str(move) for move in playthrough.position.legal_moves()],
    }


def _in_words(verdict: dict[str, Any]) -> str:
    if not verdict["legal"]:
        return f"illegal at move {verdict['at'] + 1}. {verdict['error']}"
    if verdict["won"]:
        return f"legal, and won in {verdict['move_count']} moves."
    options = " ".join(verdict["legal_moves"]) or "none"
    return f"legal, not won. Move count: {verdict['move_count']}. Legal moves: {options}."
