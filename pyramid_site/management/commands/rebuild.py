from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.boards.differences import UnsettledError
from pyramid_site.discovery import app_modules


class Command(BaseCommand):
    help = (
        "Work all boards, points, streaks and ratings out again from the stored games. "
        "With -v 2, print each row that was wrong."
    )

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        corrected = 0
        try:
            for line in chain.from_iterable(module.repairs() for module in app_modules("rebuild")):
                if verbosity > 1:
                    self.stdout.write(line)
                corrected += 1
        except UnsettledError:
            raise CommandError("Rows keep changing. Is another rebuild running?") from None
        self.stdout.write(f"All standings are rebuilt. Rows corrected: {corrected}.")
