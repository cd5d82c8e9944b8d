"""Options and input that the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import click

from pyramid_engine.decks import ReadDeck, read_any
from pyramid_engine.decktext import decode
from pyramid_engine.errors import UnreadableError
from pyramid_engine.records import IllegalRecordError
from pyramid_engine.variants import VARIANTS

MAX_FILE_BYTES = 64 * 1024 * 1024

variant_option = click.option(
    "--variant", type=click.Choice(list(VARIANTS)), default="classic", show_default=True
)


class UnreadableInputError(click.ClickException):
    exit_code = 2


@contextmanager
def reporting_unreadable() -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise UnreadableInputError(str(error)) from error


def read_text(file: BinaryIO) -> str:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableError(f"The input is larger than {MAX_FILE_BYTES >> 20} MiB.")
    return decode(data)


def read_decks(variant: str, file: BinaryIO) -> list[ReadDeck]:
    """Deck text or records. Exits with 2 if they cannot be read, and with 1 if one is illegal."""
    with reporting_unreadable():
        try:
            return read_any(VARIANTS[variant], read_text(file))
        except IllegalRecordError as error:
            raise click.ClickException(str(error)) from error
