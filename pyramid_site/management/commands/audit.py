from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from games.models import Game
from pyramid_site.discovery import app_modules


class Command(BaseCommand):
    help = (
        "Replay every stored log through the engine, work all standings out again, and print a "
        "line for each difference. Changes nothing. The exit status is 1 if there is any."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        for line in chain.from_iterable(module.faults() for module in app_modules("audit")):
            self.stdout.write(line)
            found += 1
        if found:
            raise CommandError(f"{found} difference{pluralize(found)}.")
        games = Game.objects.count()
        self.stdout.write(f"No differences, in {games} game{pluralize(games)} and all standings.")
