"""What the boards read. All of it follows from the games, and `manage rebuild` makes it anew.

The keys to players and games carry no database constraint: checking one would lock that row, and
could deadlock with a rename or a merge that is waiting for a lock of the boards.
"""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q

from dailies.models import Daily
from games.models import Game


class BoardRow(models.Model):
    """A player's line on some board. Only active players have any."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="%(class)ss",
        db_constraint=False,
        db_index=False,
    )
    is_account = models.BooleanField()

    class Meta:
        abstract = True


def _board_index(flag: str, *score: str) -> models.Index:
    return models.Index(
        fields=["daily", *score, "player", "is_account"],
        condition=Q(**{flag: True}),
        name=f"{flag.removeprefix('is_')}_by_{score[0]}",
    )


class Result(BoardRow):
    """An attempt at a daily that some board shows or counts."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, db_constraint=False)
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="results", db_constraint=False)
    is_first = models.BooleanField(
        help_text="Cleared or not, it counts its player as having tried."
    )
    is_ranked = models.BooleanField(help_text="On the boards of first attempts.")
    is_fastest = models.BooleanField(help_text="Its player's best attempt by time.")
    is_shortest = models.BooleanField(help_text="Its player's best attempt by moves.")
    time_ms = models.BigIntegerField(null=True)
    move_count = models.PositiveIntegerField(null=True)
    points = models.PositiveSmallIntegerField(default=0, help_text="As counted in the totals.")
    version = models.BigIntegerField(
        default=0, help_text="Its daily's `changes`, when its player's results there last changed."
    )

    class Meta:
        indexes = [
            models.Index(fields=["player", "daily"], name="results_of_a_player"),
            models.Index(fields=["daily", "version"], name="results_since"),
            _board_index("is_ranked", "time_ms", "move_count"),
            _board_index("is_ranked", "move_count", "time_ms"),
            _board_index("is_fastest", "time_ms", "move_count"),
            _board_index("is_shortest", "move_count", "time_ms"),
        ]


class Total(BoardRow):
    """A player's points in a week, in a month or of all time."""

    period = models.CharField(max_length=8)
    points = models.IntegerField(default=0)
    clears = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "period"], name="one_total_a_period")
        ]
        indexes = [
            models.Index(fields=["period", "-points", "player", "is_account"], name="by_points")
        ]


class Streak(BoardRow):
    last_date = models.DateField()
    length = models.PositiveIntegerField(help_text="Of the run that ends on the last date.")
    best = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player"], name="one_streak_a_player")]
        indexes = [
            models.Index(fields=["-length", "player", "last_date", "is_account"], name="by_streak"),
            models.Index(fields=["-best", "player", "is_account"], name="by_best_streak"),
        ]


class Tally(models.Model):
    """How many of a board's entries fall in one bucket of scores.

    A total, a rank or a histogram is then a sum of a few hundred rows, however long the board is.
    """

    pk = models.CompositePrimaryKey("board", "bucket")
    board = models.CharField(max_length=40)
    bucket = models.BigIntegerField()
    everyone = models.IntegerField()
    accounts = models.IntegerField()


class DailyState(models.Model):
    """Counters that say when a daily's board in memory, or its points, have fallen behind.

    The row is also the daily's lock.
    """

    daily = models.OneToOneField(Daily, models.CASCADE, primary_key=True, related_name="state")
    changes = models.BigIntegerField(default=0, help_text="To any of its clears.")
    edition = models.UUIDField(default=uuid4, help_text="A new one tells readers to start again.")
    ranking = models.BigIntegerField(default=0, help_text="Changes that can move points.")
    scoring = models.BigIntegerField(default=0, help_text="The ranking last taken up for points.")
    scored = models.BigIntegerField(default=0, help_text="The ranking that the points reflect.")
    scored_accounts_only = models.BooleanField(default=False)
    rests_until = models.DateTimeField(null=True, help_text="A long board is scored less often.")
