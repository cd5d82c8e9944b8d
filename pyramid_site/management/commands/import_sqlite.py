from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from players.models import Player
from pyramid_site.environment import sqlite_database

SOURCE = "sqlite_source"
ROWS_AT_A_TIME = 2000


class Command(BaseCommand):
    """Django's dumpdata would cut times to milliseconds, and load a row at a time."""

    help = "Copy a whole SQLite site into the PostgreSQL of DATABASE_URL, which has no players yet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        _open_source(file)
        call_command("migrate", verbosity=0)
        if Player.objects.exists():
            raise CommandError("The PostgreSQL database has players already. Nothing was copied.")
        models = apps.get_models(include_auto_created=True)
        tables = [model._meta.db_table for model in models]
        with transaction.atomic(), transaction.atomic(SOURCE), connection.cursor() as cursor:
            for statement in connection.ops.sql_flush(no_style(), tables):
                cursor.execute(statement)
            copied = sum(_copy(model) for model in models if not model._meta.proxy)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        self.stdout.write(f"Copied {copied} rows from {file}.")


def _open_source(file: Path) -> None:
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    configured = connections.configure_settings({"default": sqlite_database(file)})
    connections.settings[SOURCE] = configured["default"]
    try:
        executor = MigrationExecutor(connections[SOURCE])
    except DatabaseError as error:
        raise CommandError(f"{file} cannot be read: {error}.") from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(f"{file} is of an older release: run `manage migrate` on it first.")


def _copy(model: type[Model]) -> int:
    fields = model._meta.local_concrete_fields
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {connection.ops.quote_name(model._meta.db_table)} ({columns}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    rows = (
        [f.get_db_prep_save(value, connection) for f, value in zip(fields, row, strict=True)]
        for row in stored.iterator(ROWS_AT_A_TIME)
    )
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_A_TIME)):
            cursor.executemany(insert, batch)
            count += len(batch)
    return count
