import gc
import os

import click
import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from pyramid_site.cli.reading import UnreadableInputError


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pyramid_site.settings")
    # Collections slow the start, and a full one stops a server, so make them rare.
    gc.set_threshold(20_000, 10, 10)
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise UnreadableInputError(str(error)) from error


@click.command(
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False},
)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's management commands."""
    set_up_django()
    execute_from_command_line(["pyramid-arena manage", *arguments])
