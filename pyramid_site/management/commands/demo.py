from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from dashboard.models import Day
from games import solver_pool
from pyramid_site.demo import bots, clubs, filling, moderation, tournaments
from races.models import MIN_RACERS


class Command(BaseCommand):
    help = (
        "Fill the site with bots, marked as such, that play today's dailies, some past ones and a "
        "few races. They leave alone any closed daily that exists already."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bots", type=int, default=24, help="How many (default: 24).")
        parser.add_argument("--days", type=int, default=10, help="Past days (default: 10).")
        parser.add_argument("--races", type=int, default=12, help="How many (default: 12).")

    def handle(self, *args: Any, **options: Any) -> None:
        for name, least, most in (("bots", MIN_RACERS, 1000), ("days", 0, 366), ("races", 0, 50)):
            if not least <= options[name] <= most:
                raise CommandError(f"--{name} takes {least} to {most}.", returncode=2)
        call_command("migrate", verbosity=0)
        dice = Random()
        try:
            cast = bots.gather(options["bots"])
            for line in filling.play_dailies(cast, options["days"], dice):
                self.stdout.write(line)
            self.stdout.write(clubs.make_club(cast))
            for line in filling.play_races(cast, options["races"], dice):
                self.stdout.write(line)
            self.stdout.write(tournaments.play_tournament(cast, dice))
            self.stdout.write(moderation.fill_queue(cast, dice))
            Day.objects.all().delete()  # Past days have new games, and must be counted again.
        finally:
            solver_pool.close()
        self.stdout.write("The demo is ready: see /leaderboards/.")
