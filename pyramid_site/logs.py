"""The log's format, which keeps secrets out of it."""

import logging
import re

_SECRETS = [
    (re.compile(r"(://[^:/@\s]*:)[^@\s]+@"), r"\1***@"),
    (re.compile(r"(/(?:password/reset/key|confirm-email)/)[^/\s]+"), r"\1***"),
    # A sign-in code follows a #, unless an app escaped that or a person typed the link.
    (re.compile(r"(/move)(?!/confirm/)[/?%#]\S+"), r"\1/***"),
    # PostgreSQL quotes the values of a refused row, which could be a live deal's.
    (re.compile(r"^(DETAIL: ).*$", re.MULTILINE), r"\1***"),
]


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret, replacement in _SECRETS:
            line = secret.sub(replacement, line)
        return line
