from typing import Any

from django.core.management.base import BaseCommand

from leaderboards.storage import rebuilding


class Command(BaseCommand):
    help = (
        "Work all boards, points, streaks and ratings out again from the stored games. "
        "With -v 2, print each row that was wrong."
    )

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        corrected = 0
        for line in rebuilding.differences(repair=True):
            if verbosity > 1:
                self.stdout.write(line)
            corrected += 1
        self.stdout.write(f"All standings are rebuilt. Rows corrected: {corrected}.")
